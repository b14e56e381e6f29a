"""Names: the same again, an acronym, a shorter form, a misspelling."""

from collections.abc import Iterator

from rapidfuzz import process
from rapidfuzz.distance import OSA

from coref.resolvers.rules.clusters import Clusters, Link
from coref.resolvers.rules.discourse import Discourse, Index
from coref.resolvers.rules.phrases import Phrase
from coref.resolvers.rules.words import ALIASES, FIRST_NAMES, FULL_NAMES

_MINOR_WORDS = ("of", "the", "and", "for", "&", "on", "in")
_PLACES = ("GPE", "NORP", "LOC")
_MAX_SPELLINGS = 500


def link_same_names(discourse: Discourse, clusters: Clusters) -> None:
    index = Index(discourse, lambda phrase: [_spelling(phrase)] if _is_name(phrase) else [])
    for phrase in _names(discourse):
        rule = "same name as modifier" if phrase.role in ("compound", "nmod") else "same name"
        clusters.choose(phrase, (Link(other, rule) for other in index.anywhere(_spelling(phrase), phrase)))


def link_acronyms(discourse: Discourse, clusters: Clusters) -> None:
    long_forms, short_forms = Index(discourse, _initials), Index(discourse, _acronyms)
    for phrase in _names(discourse):
        found = [other for key in _acronyms(phrase) for other in long_forms.anywhere(key, phrase)]
        found += [other for key in _initials(phrase) for other in short_forms.anywhere(key, phrase)]
        clusters.choose(phrase, (Link(other, "acronym") for other in found))


def link_partial_names(discourse: Discourse, clusters: Clusters) -> None:
    index = Index(discourse, lambda phrase: _ends(phrase.name) if _is_name(phrase) else [])
    for phrase in _names(discourse):
        for other in (other for word in _ends(phrase.name) for other in index.anywhere(word, phrase)):
            shorter, longer = sorted((phrase, other), key=lambda each: len(clusters[each].name))
            if set(_plain(clusters[shorter].name)) <= set(_plain(clusters[longer].name)):
                if rule := _shortening(shorter, longer, clusters):
                    # "Ann" may have come before "Ann Lee", which is then linked already or has other matches.
                    waiting = shorter if shorter not in clusters.links else phrase
                    clusters.choose(waiting, [Link(longer if waiting is shorter else shorter, rule)])
                else:
                    clusters.offer(phrase, [other])


def link_misspelt_names(discourse: Discourse, clusters: Clusters) -> None:
    """A comment's new name that is a slip or two away from one in its context."""
    spellings = {post: _spellings(phrases) for post, phrases in discourse.by_post.items()}
    for phrase in _names(discourse):
        if phrase.passage.post.is_comment and phrase not in clusters.links and (word := _new_spelling(phrase)):
            for post in discourse.context(phrase.post):
                slips = 1 if len(word) < 9 else 2
                near = process.extract(word, list(spellings[post]), scorer=OSA.distance, score_cutoff=slips)
                found = (spellings[post][match] for match, distance, _ in near if distance and match[0] == word[0])
                clusters.choose(phrase, (Link(other, "misspelt name") for other in found if other.order < phrase.order))


def _names(discourse: Discourse) -> Iterator[Phrase]:
    return filter(_is_name, discourse.phrases)


def _is_name(phrase: Phrase) -> bool:
    """Not "a Mac" or "Mexicans", which name no one thing."""
    generic = phrase.determiner in ("a", "quantifier") or (phrase.kind == "NORP" and phrase.determiner != "the")
    return bool(phrase.name) and not generic


def _spelling(phrase: Phrase) -> str:
    spelling = "".join(phrase.name)
    return ALIASES.get(spelling, spelling)


def _initials(phrase: Phrase) -> list[str]:
    if len(phrase.name) < 2 or (len(phrase.name) == 2 and phrase.kind not in ("ORG", "GPE")):
        return []
    return sorted({"".join(word[0] for word in phrase.name if word not in minor) for minor in (_MINOR_WORDS, ())})


def _acronyms(phrase: Phrase) -> list[str]:
    return [phrase.name[0]] if len(phrase.name) == 1 and phrase.passage.words[phrase.head].isupper() else []


def _ends(name: tuple[str, ...]) -> list[str]:
    return list(dict.fromkeys([name[-1], FULL_NAMES.get(name[0], name[0])])) if name else []


def _shortening(shorter: Phrase, longer: Phrase, clusters: Clusters) -> str | None:
    """The rule by which one name is short for the other, whose words it has."""
    short, full = clusters[shorter].name, clusters[longer].name
    in_order, same_end = longer.order < shorter.order, short[-1] == full[-1]
    definite = shorter.determiner == "the"
    is_person = clusters[longer].kind == "PERSON"
    # The tagger takes many a surname for a place.
    is_place = clusters[shorter].kind in _PLACES and not (same_end and (definite or (is_person and in_order)))
    if clusters[shorter] is clusters[longer] or is_place:
        return None
    if is_person:
        if same_end:
            return "surname"
        return "first name" if in_order or shorter.passage.post.is_comment else None
    if in_order and "of" not in full and (same_end or definite or shorter.passage.post.is_comment):
        return "part of a name"
    return None


def _plain(name: tuple[str, ...]) -> list[str]:
    return [FULL_NAMES.get(word, word) for word in name]


def _spellings(phrases: list[Phrase]) -> dict[str, Phrase]:
    found: dict[str, Phrase] = {}
    for phrase in phrases:
        if _is_name(phrase) and len(found) < _MAX_SPELLINGS:
            found.setdefault(_spelling(phrase), phrase)
            # The tagger often takes an unfamiliar person's name for something else.
            if phrase.kind in ("PERSON", None) or len(phrase.name) == 2:
                for word in (phrase.name[-1], phrase.name[0]):
                    found.setdefault(word, phrase)
    return found


def _new_spelling(phrase: Phrase) -> str | None:
    word = _spelling(phrase)
    return word if len(word) >= 5 and word.isalpha() and word not in FIRST_NAMES else None
