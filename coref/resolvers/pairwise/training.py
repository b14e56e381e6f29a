"""Learning the tagger, then the pairs' weights, then the threshold that is best by B³."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from coref.document import Document, Span
from coref.errors import GoldthreadError
from coref.metrics.bcub import bcub
from coref.metrics.counts import add_counts
from coref.metrics.overlap import Overlap, chains_of
from coref.parsing import Progress
from coref.resolvers.chains import Chain
from coref.resolvers.pairwise.features import AS_PROPOSED, RESOLVERS_CHOICE, describe
from coref.resolvers.pairwise.fitting import classifying, ranking
from coref.resolvers.pairwise.linking import LEAST_CHANCE, Rankings, cluster, is_entity, rank
from coref.resolvers.pairwise.model import Model
from coref.resolvers.pairwise.reading import Proposal, Reading
from coref.resolvers.pairwise.tagger import tag, train_tagger
from coref.schemes import Scheme

_THRESHOLDS = [quarters / 4 for quarters in range(-10, 7)]  # log odds
_RERANKING_THRESHOLD = -0.75  # "no antecedent" scores 0, and right antecedents share their chance
_SMALLEST_WEIGHT = 0.005


class _Example(NamedTuple):
    reading: Reading
    chains: Sequence[Sequence[Span]]
    gold: dict[Span, str]  # each mention's entity

    def corefer(self, one: Proposal, other: Proposal) -> bool:
        return one.guess.span in self.gold and self.gold[one.guess.span] == self.gold.get(other.guess.span)


def train(
    proposed: Sequence[tuple[Document, Sequence[Chain]]], scheme: Scheme, groups: Sequence[str], progress: Progress
) -> Model:
    """From parsed documents with their gold, and the mentions that are proposed in each."""
    examples = []
    for document, proposals in proposed:
        chains = chains_of(document, singletons=scheme.singletons)
        gold = {span: str(n) for n, chain in enumerate(chains) for span in chain}
        examples.append(_Example(Reading(document, proposals), chains, gold))
    if not any(p.guess.span in example.gold for example in examples for p in example.reading.proposals):
        raise GoldthreadError("There is nothing to learn from: the resolver proposes none of the gold's mentions.")
    progress(1, 5)
    tagger = train_tagger((example.reading, example.gold) for example in examples)
    for example in examples:
        tag(example.reading, tagger)
    progress(2, 5)
    model = Model(tagger, list(groups), _weights(examples, groups))
    progress(4, 5)
    ranked = [(example, rank(example.reading, model, LEAST_CHANCE)) for example in examples]
    thresholds = [_RERANKING_THRESHOLD] if RESOLVERS_CHOICE in groups else _THRESHOLDS
    threshold = max(thresholds, key=lambda threshold: (_bcub(ranked, threshold, scheme), -abs(threshold)))
    return replace(model, threshold=threshold, calibration=_calibration(ranked))


def _weights(examples: Sequence[_Example], groups: Sequence[str]) -> dict[str, dict[str, float]]:
    reranks = RESOLVERS_CHOICE in groups
    columns: dict[tuple[str, str], int] = {}
    cells, row_starts, right, anaphors = array("i"), array("i", [0]), [], []
    pairs = ((example, *pair) for example in examples for pair in example.reading.pairs(LEAST_CHANCE))
    for number, (example, anaphor, antecedents) in enumerate(pairs):
        for antecedent in antecedents if reranks else _instructive(example, anaphor, antecedents):
            types, features = describe(anaphor, antecedent, example.reading.discourse, groups)
            cells.extend([columns.setdefault((t, feature), len(columns)) for t in ("", types) for feature in features])
            row_starts.append(len(cells))
            right.append(example.corefer(anaphor, antecedent))
            anaphors.append(number)
    if len(set(right)) < 2:
        raise GoldthreadError("There is too little to learn from: the gold needs both linked and unlinked mentions.")

    rows = csr_array((np.ones(len(cells)), np.asarray(cells), np.asarray(row_starts)))
    if reranks:
        start = np.array([0 if types else AS_PROPOSED.get(feature, 0) for types, feature in columns], dtype=float)
        fitted = ranking(rows, np.array(right), np.array(anaphors), start)
    else:
        fitted = classifying(rows, np.array(right))
    weights: defaultdict[str, dict[str, float]] = defaultdict(dict, {"": {}})
    for (types, feature), weight in zip(columns, fitted.tolist(), strict=True):
        if abs(weight) >= _SMALLEST_WEIGHT:
            weights[types][feature] = round(weight, 3)
    return dict(weights)


def _instructive(example: _Example, anaphor: Proposal, antecedents: list[Proposal]) -> list[Proposal]:
    """Every wrong antecedent, and of the right ones the nearest and the nearest with the same head."""
    right = [other for other in antecedents if example.corefer(anaphor, other)]
    chosen = right[:1] + [other for other in right if other.lemma == anaphor.lemma][:1]
    return [other for other in antecedents if other in chosen or other not in right]


def _bcub(ranked: Sequence[tuple[_Example, Rankings]], threshold: float, scheme: Scheme) -> float:
    counts = []
    for example, rankings in ranked:
        entities = cluster(example.reading.proposals, rankings, threshold)
        found = [[p.guess.span for p in e] for e in entities if (is_entity(e) if scheme.singletons else len(e) > 1)]
        counts.append(bcub(Overlap(example.chains, found)))
    return add_counts(counts).score()["f1"] or 0


def _calibration(ranked: Sequence[tuple[_Example, Rankings]]) -> tuple[float, float]:
    """Platt scaling. The best of many scores is right more or less often than its own log odds say."""
    best = [(r[0][0], example.corefer(a, r[0][1])) for example, rankings in ranked for a, r in rankings.items() if r]
    if len({is_right for _, is_right in best}) < 2:
        return 1, 0
    fitted = LogisticRegression().fit([[score] for score, _ in best], [is_right for _, is_right in best])
    return round(float(fitted.coef_[0, 0]), 3), round(float(fitted.intercept_[0]), 3)
