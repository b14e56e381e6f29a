"""Names: the same again, an acronym, a shorter form, a misspelling."""

from collections.abc import Iterator

from rapidfuzz import process
from rapidfuzz.distance import OSA

from coref.resolvers.rules.clusters import Clusters, Link
from coref.resolvers.rules.discourse import Discourse, Index
from coref.resolvers.rules.phrases import Phrase
from coref.resolvers.rules.words import FIRST_NAMES, FULL_NAMES

_MINOR_WORDS = ("of", "the", "and", "for", "&", "on", "in")
_MAX_SPELLINGS = 500


def link_same_names(discourse: Discourse, clusters: Clusters) -> None:
    index = Index(discourse, lambda phrase: [_spelling(phrase)] if phrase.name else [])
    for phrase in _names(discourse):
        rule = "same name" if phrase.role not in ("compound", "nmod") else "same name as modifier"
        if not _is_bare(phrase):
            rule = "same name in a longer phrase"
        clusters.choose(phrase, (Link(other, rule) for other in index.anywhere(_spelling(phrase), phrase)))


def link_acronyms(discourse: Discourse, clusters: Clusters) -> None:
    long_forms, short_forms = Index(discourse, _initials), Index(discourse, _acronyms)
    for phrase in _names(discourse):
        found = [other for key in _acronyms(phrase) for other in long_forms.anywhere(key, phrase)]
        found += [other for key in _initials(phrase) for other in short_forms.anywhere(key, phrase)]
        clusters.choose(phrase, (Link(other, "acronym") for other in found))


def link_partial_names(discourse: Discourse, clusters: Clusters) -> None:
    index = Index(discourse, lambda phrase: set(_ends(phrase.name)))
    for phrase in _names(discourse):
        found = (other for word in _ends(phrase.name) for other in index.anywhere(word, phrase))
        clusters.choose(phrase, (Link(o, rule) for o in found if (rule := _partial_match(phrase, o, clusters))))


def link_misspelt_names(discourse: Discourse, clusters: Clusters) -> None:
    """A comment's new name that is a slip or two away from one in its context."""
    spellings = {post: _spellings(phrases) for post, phrases in discourse.by_post.items()}
    for phrase in discourse.phrases:
        if phrase.passage.post.is_comment and phrase not in clusters.links and (word := _new_spelling(phrase)):
            for post in discourse.context(phrase.post):
                slips = 1 if len(word) < 9 else 2
                near = process.extract(word, list(spellings[post]), scorer=OSA.distance, score_cutoff=slips)
                found = (spellings[post][match] for match, distance, _ in near if distance and match[0] == word[0])
                clusters.choose(phrase, (Link(other, "misspelt name") for other in found if other.order < phrase.order))


def _names(discourse: Discourse) -> Iterator[Phrase]:
    return (phrase for phrase in discourse.phrases if phrase.name and phrase.determiner not in ("a", "quantifier"))


def _is_bare(phrase: Phrase) -> bool:
    return phrase.last - phrase.first <= len(phrase.name) + 1


def _spelling(phrase: Phrase) -> str:
    return "".join(phrase.name)


def _initials(phrase: Phrase) -> set[str]:
    if len(phrase.name) < 2:
        return set()
    return {"".join(word[0] for word in phrase.name if word not in minor) for minor in (_MINOR_WORDS, ())}


def _acronyms(phrase: Phrase) -> list[str]:
    return [phrase.name[0]] if len(phrase.name) == 1 and phrase.passage.words[phrase.head].isupper() else []


def _ends(name: tuple[str, ...]) -> list[str]:
    return list(dict.fromkeys([name[-1], FULL_NAMES.get(name[0], name[0])])) if name else []


def _partial_match(phrase: Phrase, other: Phrase, clusters: Clusters) -> str | None:
    short, full = sorted((clusters[phrase].name, clusters[other].name), key=len)
    if not set(_plain(short)) <= set(_plain(full)):
        return None
    later_is_short = short == clusters[phrase].name
    if clusters[other if later_is_short else phrase].kind == "PERSON":
        if short[-1] == full[-1]:
            return "surname" if later_is_short else "surname first"
        return "first name"
    if not later_is_short or "of" in full[: full.index(short[0]) if short[0] in full else 0]:
        return None
    if short[-1] == full[-1]:
        return "end of a name"
    return "start of a name" if phrase.kind not in ("GPE", "NORP", "LOC") and short[0] == full[0] else None


def _plain(name: tuple[str, ...]) -> list[str]:
    return [FULL_NAMES.get(word, word) for word in name]


def _spellings(phrases: list[Phrase]) -> dict[str, Phrase]:
    found: dict[str, Phrase] = {}
    for phrase in phrases:
        if phrase.name and len(found) < _MAX_SPELLINGS:
            found.setdefault(_spelling(phrase), phrase)
            if phrase.kind == "PERSON":
                found.setdefault(phrase.name[-1], phrase)
    return found


def _new_spelling(phrase: Phrase) -> str | None:
    word = _spelling(phrase)
    return word if len(word) >= 5 and word.isalpha() and word not in FIRST_NAMES else None
