"""Where each phrase begins and ends: the parser's noun phrases, put right where names and lists mislead it."""

from collections.abc import Iterator
from typing import NamedTuple

from coref.parsing import phrases
from coref.resolvers.rules.passages import Passage
from coref.resolvers.rules.words import PRONOUNS, word_list
from coref.thread import Range

_TITLES = word_list("titles")
_FOCUS_WORDS = word_list("focus_words")
_NAME_JOINTS = ("of", "for", "in", "and", "&", "on", "to")
_MAX_WORDS = 60
_MAX_NAME_WORDS = 8


class Extent(NamedTuple):
    head: int
    first: int
    last: int
    coordination: bool = False
    sides: tuple["Extent", ...] = ()  # of an apposition


def find_extents(passage: Passage) -> list[Extent]:
    """In reading order, outer before inner."""
    parsed: dict[int, list[Range]] = {}
    for head, first, last in phrases(passage.sentence):
        parsed.setdefault(head, []).append((first, last))
    found = [
        *_lone_names(passage, parsed),
        *_noun_phrases(passage, parsed),
        *(Extent(n, n, n) for n in range(len(passage.words)) if is_pronoun(passage, n)),
    ]
    distinct = {(e.first, -e.last): e for e in found if _is_sound(passage, e)}
    return [distinct[place] for place in sorted(distinct)]


def is_pronoun(passage: Passage, n: int) -> bool:
    word, tag = passage.lower[n], passage.sentence.tags[n]
    if word not in PRONOUNS or passage.words[n] in ("US", "IT"):
        return False
    return tag.startswith("PRP") or word in ("he", "she", "his", "you", "they") or passage.word(n + 1) in ("'m", "’m")


def _is_sound(passage: Passage, extent: Extent) -> bool:
    """Not a runaway parse, and not a piece of a name, as "England" is in "the Bank of England"."""
    head, first, last = extent[:3]
    names = passage.sentence.names
    if not first <= head <= last < first + _MAX_WORDS:
        return False
    return not (passage.proper[head] and names[first][0] == "I" and passage.word(first - 1) in _NAME_JOINTS)


def name_start(passage: Passage, last: int) -> int:
    """The first word of the name that ends here."""
    start = last
    while start > 0 and last - start < _MAX_NAME_WORDS:
        if _continues_name(passage, start):
            start -= 1
        elif start > 1 and passage.lower[start - 1] in ("-", "&") and passage.proper[start - 2]:
            start -= 2
        else:
            break
    return start


def _continues_name(passage: Passage, n: int) -> bool:
    if not (0 < n < len(passage.words) and passage.proper[n] and passage.proper[n - 1]) or passage.words[n][0] == "@":
        return False
    names = passage.sentence.names
    return not (names[n] == "B-PERSON" and names[n - 1] != "O")


def _noun_phrases(passage: Passage, parsed: dict[int, list[Range]]) -> Iterator[Extent]:
    apposed = set()
    for head, ((first, last), *shorter) in parsed.items():
        own = shorter[0] if shorter else (first, last)
        if head in apposed or _continues_name(passage, head + 1):
            continue
        conjuncts = passage.dependents(head, "conj")
        if conjuncts and _is_one_name(passage, head, conjuncts[-1]):
            own = first, last
        elif conjuncts and passage.sentence.deps[head] != "conj" and {"and", "or", "&"} & {*passage.lower[head:last]}:
            yield Extent(head, first, last, coordination=True)
        if is_pronoun(passage, head):
            continue
        extent = _trimmed(passage, Extent(head, *own))
        other = next((n for n in passage.dependents(head, "appos") if n in parsed and n > own[1]), None)
        if other and _is_apposition(passage, extent, side := Extent(other, *parsed[other][0])):
            apposed.add(other)
            end = side.last + (passage.word(side.first - 1) == "(" and passage.word(side.last + 1) == ")")
            extent = Extent(head, extent.first, end, sides=(extent, side))
        elif passage.proper[head] and (region := _region_after(passage, extent.last)):
            extent = extent._replace(last=region)
        yield extent


def _is_one_name(passage: Passage, first: int, last: int) -> bool:
    return first < last and all(label[0] == "I" for label in passage.sentence.names[first + 1 : last + 1])


def _region_after(passage: Passage, last: int) -> int | None:
    """The end of "Oregon" in "Portland, Oregon"."""
    sentence = passage.sentence
    if passage.word(last + 1) == "," and passage.word(last + 2) and sentence.names[last + 2] == "B-GPE":
        end = last + 2 + (sentence.names[last + 3 : last + 4] == ["I-GPE"])
        if sentence.names[last].endswith("GPE") and not passage.dependents(end, "conj", "cc"):
            return end
    return None


def _is_apposition(passage: Passage, left: Extent, right: Extent) -> bool:
    between = passage.lower[left.last + 1 : right.first]
    if between == ["("]:
        return passage.word(right.last + 1) == ")" and passage.sentence.tags[right.head] != "CD"
    if passage.proper[left.head] and passage.proper[right.head]:
        return between == [","] and passage.sentence.tags[right.first] in ("DT", "PRP$")  # else a list of names
    if passage.sentence.tags[right.head] == "CD" and between:
        return False
    return between in ([","], ['"'], ["“"]) or (not between and len(passage.words[right.head]) > 1)


def _trimmed(passage: Passage, extent: Extent) -> Extent:
    """A bare name needs nothing after it to say who is meant, so what the parser hangs there is mostly not its own."""
    head, first, last = extent[:3]
    tags, names = passage.sentence.tags, passage.sentence.names
    if passage.word(last).endswith(("self", "selves")) and last > head and passage.sentence.heads[last] == head:
        last -= 1
    while first < head and passage.lower[first] in _FOCUS_WORDS:
        first += 1
    if not passage.proper[head]:
        return Extent(head, first, last)
    start = name_start(passage, head)
    first = min(first, start)
    while first < start and tags[first] in ("RB", "UH", "CC", "IN"):
        first += 1
    end = head
    while end + 1 < len(tags) and (names[end + 1][0] == "I" or tags[end + 1] == "POS") and tags[end] != "POS":
        end += 1
    has_clause = passage.word(end + 1) in ("of", "who") or passage.word(end + 2) in ("who", "which", "whose", "where")
    if has_clause or (tags[first] == "DT" and names[head] == "O"):
        return Extent(head, first, max(last, end))
    return Extent(head, first, end + (end < last and tags[end + 1] in ("CD", "''")))


def _lone_names(passage: Passage, parsed: dict[int, list[Range]]) -> Iterator[Extent]:
    """Names that head no noun phrase, such as "Harbury" in "the Harbury council"."""
    names = [*passage.sentence.names, "O"]
    for n, word in enumerate(passage.lower):
        ends_name = passage.proper[n] and names[n + 1][0] != "I" and not _continues_name(passage, n + 1)
        # "US" in "US law" counts as an adjective, as "French" does.
        is_adjective = names[n] == "B-NORP" or (names[n] == "B-GPE" and passage.words[n].isupper())
        if ends_name and n not in parsed and word not in _TITLES and not is_adjective and passage.word(n + 1) != "-":
            yield Extent(n, name_start(passage, n), n)
