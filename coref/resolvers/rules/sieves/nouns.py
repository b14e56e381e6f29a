"""Common noun phrases: the same words again, the same head, or the kind of thing that a name names.

An indefinite or bare phrase brings in something new, so only a definite one looks back.
"""

from collections.abc import Iterator

from coref.resolvers.rules.clusters import Clusters, Link
from coref.resolvers.rules.discourse import Discourse, Index
from coref.resolvers.rules.phrases import Phrase
from coref.resolvers.rules.words import KINDS, word_list
from coref.thread import ARTICLE

_IDLE_NOUNS = word_list("idle_nouns")
_ARTICLE_NOUNS = word_list("article_nouns")
_NEAR_SENTENCES = 5
_WINDOW = 60  # phrases


def link_same_words(discourse: Discourse, clusters: Clusters) -> None:
    index = Index(discourse, lambda phrase: [] if phrase.pronoun else [phrase.words])
    for phrase in _nominals(discourse, "the", "this"):
        for other in index.in_context(phrase.words, phrase):
            distance = _distance(phrase, other)
            if other.determiner in ("the", "this"):
                clusters.choose(phrase, [Link(other, f"same words, {distance}")])
            elif distance == "near" or (other.determiner and distance != "far") or _is_in_lead(other):
                clusters.choose(phrase, [Link(other, "same words, now definite")])


def link_same_heads(discourse: Discourse, clusters: Clusters) -> None:
    """So "the bridge" may be "a new bridge over the Wend", but "the old bridge" is only offered as that."""
    index = Index(discourse, _heads)
    for phrase in _nominals(discourse, "the", "this", "possessive"):
        found = [] if phrase.coordination else list(index.in_context(phrase.noun, phrase))
        for other in found if phrase.determiner != "possessive" else ():
            if phrase.modifiers <= other.modifiers and (rule := _head_rule(phrase, other, clusters)):
                clusters.choose(phrase, [Link(other, rule)])
        clusters.offer(phrase, found)


def _head_rule(phrase: Phrase, other: Phrase, clusters: Clusters) -> str | None:
    if other.name:
        return "head of a name" if other.noun == phrase.noun else "title"
    if not other.determiner and not phrase.modifiers:
        return None  # "the prices" are seldom "high prices" in general
    distance = _distance(phrase, other)
    if distance == "near" or len(clusters[other].phrases) > 1 or (distance != "far" and other.determiner == "the"):
        return f"same head, {distance}"
    return None


def link_possessions(discourse: Discourse, clusters: Clusters) -> None:
    """The same thing of the same owner: "her boat" and "Ann's boat" are one, once "her" is known to be Ann."""
    index = Index(discourse, _heads)
    by_head = {(phrase.passage, phrase.head): phrase for phrase in discourse.phrases}

    def owner(phrase: Phrase) -> Phrase | None:
        return next((by_head.get((phrase.passage, n)) for n in phrase.passage.dependents(phrase.head, "poss")), None)

    for phrase in _nominals(discourse, "possessive"):
        if (ours := owner(phrase)) and not phrase.coordination:
            for other in index.in_context(phrase.noun, phrase):
                theirs = owner(other)
                if (
                    theirs
                    and clusters[theirs] is clusters[ours]
                    and phrase.modifiers - {*ours.words} <= other.modifiers
                ):
                    clusters.choose(phrase, [Link(other, f"same owner, {_distance(phrase, other)}")])


def link_kinds(discourse: Discourse, clusters: Clusters) -> None:
    """Take "the city" for the nearby place that is named most. For "the company" and the like, only offer names."""
    for phrase in _nominals(discourse, "the", "this"):
        if len(phrase.words) == 1 and phrase.noun in KINDS and not clusters[phrase].name:
            found = [o for o in discourse.before(phrase, _WINDOW) if o.name and clusters[o].kind == phrase.kind]
            if found and phrase.kind == "GPE":
                most_named = max(found, key=lambda other: len(clusters[other].phrases))
                clusters.choose(phrase, [Link(most_named, "kind of place")])
            clusters.offer(phrase, found)


def link_the_article(discourse: Discourse, clusters: Clusters) -> None:
    """Every commenter's "this article" and "great post" is the one that they comment on."""
    latest = None
    for phrase in _nominals(discourse, "the", "this", "possessive", ""):
        if phrase.passage.post.is_comment and phrase.noun in _ARTICLE_NOUNS and phrase.last == phrase.head:
            if phrase.determiner == "possessive" and phrase.words[0] != "your":
                continue
            clusters.choose(phrase, [Link(latest, "the article")] if latest else [])
            latest = phrase


def _nominals(discourse: Discourse, *determiners: str) -> Iterator[Phrase]:
    for phrase in discourse.phrases:
        if (
            phrase.form == "nominal"
            and phrase.determiner in determiners
            and phrase.noun not in _IDLE_NOUNS
            and phrase.role != "attr"
        ):
            yield phrase


def _heads(phrase: Phrase) -> list[str]:
    """A person also goes by the title before their name: "the coach" for "coach Ann Lee"."""
    if phrase.pronoun or phrase.coordination:
        return []
    titles = [word for word in phrase.words[:-1] if KINDS.get(word) == "PERSON"] if phrase.name else []
    return [*(side.noun for side in phrase.sides or (phrase,)), *titles]


def _is_in_lead(phrase: Phrase) -> bool:
    """What an article opens with stays in mind to its end."""
    return phrase.post == ARTICLE and phrase.passage.number < 2 and phrase.determiner in ("a", "the")


def _distance(phrase: Phrase, other: Phrase) -> str:
    if phrase.post != other.post:
        return "in another post"
    return "near" if phrase.passage.number - other.passage.number <= _NEAR_SENTENCES else "far"
