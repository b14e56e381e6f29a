"""Krippendorff's alpha with the MASI distance (Passonneau 2006), by NLTK, which is slow to import."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from nltk.metrics.agreement import MAX_AGREEMENT_LABELS, AnnotationTask
from nltk.metrics.distance import masi_distance

from coref.metrics.overlap import Chains

Label = frozenset[int]
_NO_MENTION: Label = frozenset({-1})


def alpha(layers: Sequence[Chains]) -> tuple[float, int]:
    """Alpha times the number of units, and that number, which add across documents. Both are 0 if it is undefined."""
    ratings = rate(layers)
    if not 1 < len({label for *_, label in ratings}) <= MAX_AGREEMENT_LABELS:
        return 0, 0
    units = len(ratings) // len(layers)
    return _SparseTask(ratings, masi_distance).alpha() * units, units


def rate(layers: Sequence[Chains]) -> list[tuple[int, int, Label]]:
    """(layer, unit, label). A unit is a span that any layer marks, and its label is the set of its entity's units."""
    units = {span: n for n, span in enumerate(sorted({span for layer in layers for chain in layer for span in chain}))}
    ratings = []
    for coder, layer in enumerate(layers):
        entities = (frozenset(units[span] for span in chain) for chain in layer)
        labels = {unit: entity for entity in entities for unit in entity}
        ratings += [(coder, unit, labels.get(unit, _NO_MENTION)) for unit in units.values()]
    return ratings


class _SparseTask(AnnotationTask):
    """NLTK measures every two labels. Nearly all of ours have nothing in common, and so are at distance 1."""

    def Disagreement(self, label_freqs: Mapping[Label, int]) -> float:  # noqa: N802
        holding = defaultdict(list)
        for label in label_freqs:
            for unit in label:
                holding[unit].append(label)
        closeness = sum(
            count * label_freqs[other] * (1 - self.distance(label, other))
            for label, count in label_freqs.items()
            for other in {other for unit in label for other in holding[unit]}
        )
        total = sum(label_freqs.values())
        return (total * total - closeness) / (total * (total - 1))
