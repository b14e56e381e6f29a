"""Turning clusters into chains: each phrase gets the measured precision of its evidence, and its other candidates."""

import json
from collections.abc import Iterator
from pathlib import Path

from coref.document import Span
from coref.resolvers.chains import Chain, Guess
from coref.resolvers.rules.clusters import Cluster, Clusters
from coref.resolvers.rules.discourse import Discourse
from coref.resolvers.rules.phrases import Phrase
from coref.resolvers.rules.words import word_list
from coref.schemes import Scheme

# Written by `python -m benchmarks.calibration`.
PRECISION_FILE = Path(__file__).with_name("precision.json")
UNMEASURED = 0.5
APPOSITION = "apposition"

_PRECISION: dict[str, float] = json.loads(PRECISION_FILE.read_text(encoding="utf-8"))
_IDLE_NOUNS = word_list("idle_nouns")
_MAX_CANDIDATES = 5


def as_chains(discourse: Discourse, clusters: Clusters, scheme: Scheme) -> list[Chain]:
    ids = {cluster: f"e{n}" for n, cluster in enumerate(clusters.all(), 1)}
    chains = []
    for cluster, id in ids.items():
        guesses = tuple(
            _guess(phrase, label, [ids[other] for other in clusters.rivals(phrase)])
            for phrase, label in evidence(cluster, clusters, scheme)
        )
        chains.append(Chain(id, guesses, cluster.kind, discourse.first_posts.get(cluster.speaker)))
    if scheme.apposition:
        chains += (chain for phrase in discourse.phrases if phrase.sides for chain in apposition_chains(phrase))
    return chains


def evidence(cluster: Cluster, clusters: Clusters, scheme: Scheme) -> Iterator[tuple[Phrase, str]]:
    """The cluster's mentions in reading order, each with the reason for it: a key of the precision table."""
    phrases = sorted(cluster.phrases, key=lambda phrase: phrase.order)
    links = [clusters.links[phrase] for phrase in reversed(phrases) if phrase in clusters.links]
    found_by = {link.antecedent: link.rule for link in links}
    for phrase in phrases:
        if phrase in clusters.links:
            label = clusters.links[phrase].rule
        elif phrase in found_by:
            label = f"antecedent of {found_by[phrase]}"
        elif phrase.pronoun == "you" or phrase.noun in _IDLE_NOUNS:
            continue
        else:
            label = f"lone {phrase.form}"
        if phrase.sides and not scheme.apposition:
            yield from zip(phrase.sides, (label, APPOSITION), strict=True)
        else:
            yield phrase, label + (" (long)" if phrase.last > phrase.head + 1 else "")


def _guess(phrase: Phrase, label: str, rivals: list[str], apposition: Span | None = None) -> Guess:
    """Each rival is taken to have half of the chance that is left."""
    confidence = _PRECISION.get(label, UNMEASURED)
    candidates = tuple((id, round((1 - confidence) / 2**n, 3)) for n, id in enumerate(rivals[:_MAX_CANDIDATES], 1))
    return Guess(phrase.span, phrase.head_range, phrase.form, confidence, candidates, apposition)


def apposition_chains(phrase: Phrase) -> Iterator[Chain]:
    """Its two sides are entities of their own. The head is the name, or else the first."""
    head, attribute = sorted(phrase.sides, key=lambda side: side.form != "name")
    yield Chain(f"h{phrase.order}", (_guess(head, APPOSITION, []),), phrase.kind)
    yield Chain(f"a{phrase.order}", (_guess(attribute, APPOSITION, [], head.span),), phrase.kind)
