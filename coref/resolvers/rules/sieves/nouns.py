"""Common noun phrases: the same words again, the same head, or the kind of thing that a name names."""

from collections.abc import Iterator

from coref.resolvers.rules.clusters import Clusters, Link
from coref.resolvers.rules.discourse import Discourse, Index
from coref.resolvers.rules.phrases import Phrase
from coref.resolvers.rules.words import word_list

_IDLE_NOUNS = word_list("idle_nouns")
_DEICTIC_DATES = word_list("deictic_dates")
_ARTICLE_NOUNS = word_list("article_nouns")
_CONTRASTS = word_list("contrasting_modifiers")


def link_same_words(discourse: Discourse, clusters: Clusters) -> None:
    index = Index(discourse, lambda phrase: [] if phrase.pronoun else [phrase.words])
    for phrase in _nominals(discourse):
        found = index.in_context(phrase.words, phrase)
        clusters.choose(phrase, (Link(other, rule) for other in found if (rule := _repeat(phrase, other))))


def link_same_heads(discourse: Discourse, clusters: Clusters) -> None:
    index = Index(discourse, lambda phrase: [] if phrase.pronoun or phrase.coordination else [phrase.noun])
    for phrase in _nominals(discourse):
        if phrase.determiner in ("the", "this", "possessive") and not phrase.coordination:
            found = index.in_context(phrase.noun, phrase)
            clusters.choose(phrase, (Link(other, rule) for other in found if (rule := _shorter(phrase, other))))


def _nominals(discourse: Discourse) -> Iterator[Phrase]:
    return (phrase for phrase in discourse.phrases if phrase.form == "nominal" and phrase.noun not in _IDLE_NOUNS)


def _distance(phrase: Phrase, other: Phrase) -> str:
    if phrase.post != other.post:
        return "in another post"
    return "near" if phrase.passage.number - other.passage.number <= 5 else "far"


def _repeat(phrase: Phrase, other: Phrase) -> str | None:
    if phrase.noun in _DEICTIC_DATES or (phrase.kind == "DATE" and len(phrase.noun) == 4 and phrase.noun.isdigit()):
        return "same date"
    return f"same words {phrase.determiner} {other.determiner} {min(len(phrase.words), 2)} {_distance(phrase, other)}"


def _shorter(phrase: Phrase, other: Phrase) -> str | None:
    fits = phrase.modifiers <= other.modifiers
    return f"same head {fits} {phrase.determiner} {other.determiner} {_distance(phrase, other)}"
