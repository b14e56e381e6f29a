"""Scores as counts that add across documents and are divided only at the end."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypedDict


class Score(TypedDict):
    """Fractions. None is undefined: there was nothing to count."""

    recall: float | None
    precision: float | None
    f1: float | None


class Counts(NamedTuple):
    found: float = 0  # of the key's
    in_key: float = 0
    right: float = 0  # of the response's
    in_response: float = 0

    def score(self) -> Score:
        """F1 is undefined only when neither side has anything: missing all that the other has is a real 0."""
        recall = self.found / self.in_key if self.in_key else None
        precision = self.right / self.in_response if self.in_response else None
        if recall and precision:
            return Score(recall=recall, precision=precision, f1=2 * recall * precision / (recall + precision))
        return Score(recall=recall, precision=precision, f1=None if recall is None and precision is None else 0.0)


def add_counts(all_counts: Iterable[Sequence[float]]) -> Counts:
    return Counts(*map(sum, zip(*all_counts, strict=True)))
