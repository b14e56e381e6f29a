"""The phrases that may be mentions, with what the sieves need to know about each."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from operator import itemgetter

from coref.document import Span
from coref.resolvers.chains import Form
from coref.resolvers.rules.extents import Extent, find_extents, is_pronoun, name_start
from coref.resolvers.rules.passages import Passage
from coref.resolvers.rules.referring import is_referring
from coref.resolvers.rules.words import (
    FIRST_NAMES,
    GENDERS,
    KINDS,
    PRONOUN_TRAITS,
    PRONOUNS,
    Traits,
    singular,
    word_list,
)
from coref.thread import Range

_TITLES = word_list("titles")
_NAME_SUFFIXES = word_list("name_suffixes")
_QUANTIFIERS = word_list("quantifiers")
_YEAR = re.compile(r"\d{4}")
_PERSON_ENDINGS = ("er", "or", "ist", "ian", "ant", "man")  # of nouns that may mean one
_DEMONSTRATIVES = ("this", "that", "these", "those")
_ARTICLES = ("the", "a", "an", *_DEMONSTRATIVES)


@dataclass(eq=False, slots=True)
class Phrase:
    passage: Passage
    head: int
    first: int
    last: int
    form: Form = "nominal"
    pronoun: str | None = None  # its subject form
    determiner: str = ""  # "the", "this", "a", "possessive", "quantifier" or nothing
    words: tuple[str, ...] = ()  # in lower case, without article and possessive ending
    name: tuple[str, ...] = ()  # the words of its name, without titles
    modifiers: frozenset[str] = frozenset()
    kind: str | None = None
    traits: Traits = field(default_factory=Traits)
    coordination: bool = False
    sides: tuple["Phrase", ...] = ()  # of an apposition
    order: int = 0  # in the document
    given: Span | None = None  # its span, where that was not found in the parse

    @property
    def post(self) -> str:
        return self.passage.post.id

    @property
    def noun(self) -> str:
        return self.passage.lower[self.head]

    @property
    def role(self) -> str:
        return self.passage.sentence.deps[self.head]

    @property
    def governor(self) -> int:
        return self.passage.sentence.heads[self.head]

    @property
    def span(self) -> Span:
        tokens = self.passage.sentence.tokens
        return self.given or Span(self.post, ((tokens[self.first][0], tokens[self.last][1]),))

    @property
    def head_range(self) -> Range:
        return self.passage.sentence.tokens[self.head]

    def contains(self, other: "Phrase") -> bool:
        return self.passage is other.passage and self.first <= other.first and other.last <= self.last


def find_phrases(passage: Passage) -> list[Phrase]:
    """In reading order, outer before inner."""
    return [_phrase(passage, extent) for extent in find_extents(passage) if is_referring(passage, extent.head)]


def given_phrases(passages: Mapping[str, list[Passage]], spans: Iterable[Span]) -> dict[str, list[Phrase]]:
    """By post, in reading order. A span that crosses sentences is described by its words in the first."""
    found: dict[str, list[Phrase]] = {post: [] for post in passages}
    extents: dict[Passage, dict[Range, Extent]] = {}
    for span in sorted(set(spans), key=lambda span: (span.start, -span.end, span)):
        n = bisect_right(passages[span.post], span.start, key=lambda passage: passage.sentence.tokens[-1][1])
        if n == len(passages[span.post]):
            continue
        passage = passages[span.post][n]
        first = bisect_right(passage.sentence.tokens, span.start, key=itemgetter(1))
        last = max(bisect_left(passage.sentence.tokens, span.end, key=itemgetter(0)) - 1, first)
        if passage not in extents:
            extents[passage] = {(extent.first, extent.last): extent for extent in find_extents(passage)}
        extent = extents[passage].get((first, last)) or Extent(_head(passage, first, last), first, last)
        phrase = _phrase(passage, extent)
        phrase.given, phrase.sides = span, ()
        found[span.post].append(phrase)
    return found


def _head(passage: Passage, first: int, last: int) -> int:
    """The last of the words that hang on one outside the span, a noun if there is one."""
    sentence = passage.sentence
    tops = [n for n in range(first, last + 1) if not first <= sentence.heads[n] <= last]
    return max(tops, key=lambda n: (sentence.tags[n].startswith(("NN", "PRP")), passage.words[n].isalnum(), n))


def _phrase(passage: Passage, extent: Extent) -> Phrase:
    head, first, last = extent[:3]
    if first == last and is_pronoun(passage, head):
        pronoun = PRONOUNS[passage.lower[head]]
        traits = PRONOUN_TRAITS[pronoun]
        kind = "PERSON" if traits.human or pronoun == "you" else None
        return Phrase(passage, head, first, last, "pronoun", pronoun, kind=kind, traits=traits)
    if first == last and passage.lower[head] in _DEMONSTRATIVES:
        traits = Traits(plural=passage.lower[head] in ("these", "those"), human=False)
        return Phrase(passage, head, first, last, "pronoun", "this", traits=traits)
    phrase = _described(passage, head, first, last)
    if extent.coordination:
        phrase.form, phrase.name, phrase.coordination = "nominal", (), True
        phrase.traits = Traits(plural=True, human=phrase.traits.human)
    if extent.sides:
        phrase.sides = tuple(_phrase(passage, side) for side in extent.sides)
        _take_from_sides(phrase)
    return phrase


def _described(passage: Passage, head: int, first: int, last: int) -> Phrase:
    phrase = Phrase(passage, head, first, last)
    lower, tags = passage.lower, passage.sentence.tags
    start = first + (lower[first] in _ARTICLES and first < head)
    phrase.words = tuple(
        w for n in range(start, last + 1) if tags[n] != "POS" and (w := lower[n].strip("\"“”'‘’-,.#@"))
    )
    phrase.determiner = _determiner(passage, head, first)
    phrase.modifiers = frozenset(
        lower[n] for n in range(first, last + 1) if n != head and tags[n].startswith(("NN", "JJ", "CD", "VB"))
    )
    if passage.proper[head] and not (lower[head] in _TITLES and len(phrase.words) == 1):
        phrase.form, phrase.name = "name", _name(passage, head, first, last)
    phrase.kind = _kind(phrase)
    phrase.traits = _traits(phrase)
    return phrase


def _determiner(passage: Passage, head: int, first: int) -> str:
    word = passage.lower[first]
    if passage.dependents(head, "poss"):
        return "possessive"
    if word in _DEMONSTRATIVES:
        return "this"
    is_count = first < head and passage.sentence.tags[first] == "CD" and not _YEAR.fullmatch(word)
    if word in ("a", "an") or is_count:
        return "a"
    return "quantifier" if word in _QUANTIFIERS else "the" if word == "the" else ""


def _name(passage: Passage, head: int, first: int, last: int) -> tuple[str, ...]:
    names = passage.sentence.names
    start, end = max(name_start(passage, head), first), head
    if names[head].endswith("PERSON"):
        start = next((n for n in range(head, start, -1) if names[n] == "B-PERSON"), start)
    while end < last and (names[end + 1][0] == "I" or passage.sentence.tags[end + 1] == "CD"):
        end += 1
    while start < head and passage.lower[start] in _TITLES:
        start += 1
    words = (passage.lower[n] for n in range(start, end + 1) if passage.sentence.tags[n] not in ("POS", "HYPH"))
    name = tuple(word.replace(".", "").lstrip("#@") for word in words if word not in _NAME_SUFFIXES)
    return tuple(filter(None, name)) or (passage.lower[head],)


def _kind(phrase: Phrase) -> str | None:
    labelled = phrase.passage.sentence.names[phrase.head][2:] or None
    listed = KINDS.get(phrase.noun) or KINDS.get(singular(phrase.noun))
    if phrase.noun in _TITLES or phrase.noun in GENDERS or singular(phrase.noun) in GENDERS:
        listed = "PERSON"
    if phrase.form != "name":
        return listed or labelled
    if _gender(phrase) and len(phrase.name) <= 3 and not listed and phrase.determiner != "the":
        return "PERSON"
    return labelled or listed


def _gender(phrase: Phrase) -> str | None:
    if phrase.form != "name":
        return GENDERS.get(phrase.noun)
    titled = (GENDERS[word] for word in phrase.passage.lower[phrase.first : phrase.head + 1] if word in GENDERS)
    return next(titled, None) or FIRST_NAMES.get(phrase.name[0])


def _traits(phrase: Phrase) -> Traits:
    tag = phrase.passage.sentence.tags[phrase.head]
    plural = None if not tag.startswith("NN") else tag.endswith("S")
    if phrase.kind == "PERSON":
        return Traits(plural and phrase.form != "name", True, _gender(phrase))
    if phrase.form == "name":
        return Traits(plural, None if phrase.kind in (None, "ORG", "GPE", "NORP", "PRODUCT") else False)
    return Traits(plural, None if phrase.noun.endswith(_PERSON_ENDINGS) else False)


def _take_from_sides(phrase: Phrase) -> None:
    """An apposition goes by its name, whichever side has it."""
    left, right = phrase.sides
    phrase.words, phrase.modifiers = left.words, left.modifiers
    if left.form != "name" and right.form == "name":
        phrase.form, phrase.name, phrase.kind = "name", right.name, left.kind or right.kind
        phrase.traits = Traits(left.traits.plural, phrase.kind == "PERSON", left.traits.gender or right.traits.gender)
