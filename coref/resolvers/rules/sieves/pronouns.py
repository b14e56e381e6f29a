"""Pronouns of the third person go to the most salient phrase that agrees with them."""

from collections.abc import Iterator

from coref.resolvers.rules.clusters import Cluster, Clusters, Link
from coref.resolvers.rules.discourse import Discourse
from coref.resolvers.rules.phrases import Phrase
from coref.resolvers.rules.words import word_list

_IDLE_NOUNS = word_list("idle_nouns")
_WINDOW = 40

SALIENCE = {"same sentence": 2, "sentences back": -1, "subject": 1, "phrases back": -0.1, "size": 0.5, "pronoun": 1}
THRESHOLD = {"he": -9, "she": -9, "it": -9, "they": -9}


def link_pronouns(discourse: Discourse, clusters: Clusters) -> None:
    for phrase in discourse.phrases:
        if phrase.pronoun in THRESHOLD:
            scored = [
                (sum(SALIENCE.get(k, 0) * v for k, v in _factors(phrase, other, n, clusters).items()), other)
                for n, other in enumerate(_candidates(phrase, discourse, clusters))
            ]
            scored.sort(key=lambda pair: -pair[0])
            clusters.choose(phrase, (Link(o, phrase.pronoun) for s, o in scored[:6] if s > THRESHOLD[phrase.pronoun]))


def _candidates(pronoun: Phrase, discourse: Discourse, clusters: Clusters) -> Iterator[Phrase]:
    nearby = discourse.before(pronoun, _WINDOW)
    for post in discourse.context(pronoun.post)[1:]:
        nearby += discourse.by_post[post][:_WINDOW]
    return (o for o in nearby if _agrees(pronoun, o, clusters[o]) and _may_bind(pronoun, o))


def _agrees(pronoun: Phrase, other: Phrase, cluster: Cluster) -> bool:
    if other.pronoun in ("i", "you", "we"):
        return False
    if other.pronoun:
        return other.pronoun == pronoun.pronoun
    if pronoun.pronoun == "they":
        return other.traits.plural is not False or cluster.kind == "ORG"
    return all(a is None or b is None or a == b for a, b in zip(pronoun.traits, cluster.traits, strict=True))


def _may_bind(pronoun: Phrase, other: Phrase) -> bool:
    if other.contains(pronoun):
        return False
    coargument = other.passage is pronoun.passage and other.governor == pronoun.governor
    return not coargument or pronoun.noun.endswith(("self", "selves"))


def _factors(pronoun: Phrase, other: Phrase, n: int, clusters: Clusters) -> dict[str, float]:
    back = pronoun.passage.number - other.passage.number if other.post == pronoun.post else 4
    return {
        "same sentence": back == 0,
        "sentences back": back,
        "subject": other.role.startswith("nsubj"),
        "phrases back": n,
        "size": min(len(clusters[other].phrases), 4),
        "pronoun": bool(other.pronoun),
    }
