"""A pronoun of the third person goes to the most salient entity that agrees with it, or to none."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import exp

from coref.resolvers.rules.clusters import Cluster, Clusters, Link
from coref.resolvers.rules.discourse import Discourse
from coref.resolvers.rules.phrases import Phrase
from coref.resolvers.rules.salience import salience, salience_of_nothing
from coref.thread import ARTICLE, TITLE

_THIRD_PERSON = ("he", "she", "it", "they")
_WINDOW = 30  # phrases; "he" and "she" reach three times as far
_TOPICS = 12
# The least share of all salience that the winner needs, and how sure that makes the link.
_SHARES = ((0.9, "clear"), (0.7, "likely"), (0.45, "open"), (0.25, "doubtful"))


def link_pronouns(discourse: Discourse, clusters: Clusters) -> None:
    for pronoun, candidates in choices(discourse, clusters):
        link_pronoun(pronoun, candidates, discourse, clusters)


def choices(discourse: Discourse, clusters: Clusters) -> Iterator[tuple[Phrase, list[Phrase]]]:
    """Each pronoun with the phrases that agree with it, given the links made so far."""
    topics: list[Phrase] = []
    for post in discourse.thread.posts:
        for pronoun in discourse.by_post[post.id]:
            if pronoun.pronoun in (*_THIRD_PERSON, "this"):
                yield pronoun, _candidates(pronoun, topics, discourse, clusters)
        if post.id == ARTICLE:
            topics = _topics(discourse, clusters)


def link_pronoun(pronoun: Phrase, candidates: list[Phrase], discourse: Discourse, clusters: Clusters) -> None:
    weights: defaultdict[Cluster, float] = defaultdict(float)
    nearest: dict[Cluster, Phrase] = {}
    for rank, other in enumerate(candidates):
        weights[clusters[other]] += exp(salience(pronoun, other, rank, discourse, clusters))
        nearest.setdefault(clusters[other], other)
    ranked = sorted(weights, key=lambda cluster: -weights[cluster])
    if ranked:
        share = weights[ranked[0]] / (sum(weights.values()) + exp(salience_of_nothing(pronoun)))
        shares = _SHARES[:-1] if pronoun.pronoun == "this" else _SHARES  # a doubtful one mostly means a whole clause
        if sureness := next((name for least, name in shares if share >= least), None):
            clusters.choose(pronoun, [Link(nearest[ranked[0]], f"{pronoun.pronoun}, {sureness}")])
        clusters.offer(pronoun, (nearest[cluster] for cluster in ranked))


def _topics(discourse: Discourse, clusters: Clusters) -> list[Phrase]:
    """A phrase for each of the entities that the article mentions most: commenters call them "he" out of the blue."""
    phrases = [p for p in (*discourse.by_post[TITLE], *discourse.by_post[ARTICLE]) if not p.pronoun]
    first = {clusters[phrase]: phrase for phrase in reversed(phrases)}
    counts = Counter(clusters[phrase] for phrase in (*discourse.by_post[TITLE], *discourse.by_post[ARTICLE]))
    return [first[cluster] for cluster, _ in counts.most_common() if cluster in first][:_TOPICS]


def _candidates(pronoun: Phrase, topics: list[Phrase], discourse: Discourse, clusters: Clusters) -> list[Phrase]:
    found = _within_reach(pronoun, topics, discourse)
    return [other for other in found if _agrees(pronoun, other, clusters[other]) and _may_bind(pronoun, other)]


def _within_reach(pronoun: Phrase, topics: list[Phrase], discourse: Discourse) -> Iterator[Phrase]:
    window = _WINDOW * (3 if pronoun.traits.gender else 1)
    own = discourse.before(pronoun, window)
    yield from own
    if len(own) < window:
        for post in discourse.context(pronoun.post)[1:]:
            if post not in (ARTICLE, TITLE) or pronoun.post == ARTICLE:
                yield from discourse.by_post[post][: -_WINDOW - 1 : -1]
    yield from topics


def _agrees(pronoun: Phrase, other: Phrase, cluster: Cluster) -> bool:
    if other.pronoun in ("i", "you", "we") or (cluster.speaker and not cluster.name):
        return False
    if pronoun.pronoun == "this":
        return bool(other.traits.plural) == pronoun.traits.plural and not cluster.traits.gender
    if other.pronoun in _THIRD_PERSON:
        return other.pronoun == pronoun.pronoun
    if pronoun.pronoun == "they":
        return other.traits.plural is not False or cluster.kind in ("ORG", "PERSON") or other.form == "name"
    if pronoun.pronoun == "it":
        return (
            not other.traits.plural
            and not cluster.traits.gender
            and not (other.form == "nominal" and other.traits.human)
        )
    if cluster.traits.gender not in (None, pronoun.traits.gender):
        return False
    return other.form == "name" or (cluster.traits.human is not False and not other.traits.plural)


def _may_bind(pronoun: Phrase, other: Phrase) -> bool:
    """In "Ann saw her", she is someone else; in "Ann saw herself", she is not."""
    if other.contains(pronoun):
        return False
    same_verb = other.passage is pronoun.passage and other.governor == pronoun.governor
    return not same_verb or pronoun.noun.endswith(("self", "selves"))
