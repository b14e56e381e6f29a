"""From each row's tallies to figures, with intervals and a paired bootstrap test."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Any

import numpy as np

from coref.agreement.bootstrap import RESAMPLES, intervals
from coref.agreement.tally import Tally, add_tallies, figures
from coref.evaluation.plan import Row
from coref.metrics import CONLL_METRICS

_TESTED = {"conll": CONLL_METRICS, "comment_to_article": ("comment_to_article",)}
# With fewer documents, resampling them would claim a certainty that is not there.
_LEAST_DOCUMENTS = 5


def summarise(rows: Sequence[Row], counted: Iterable[tuple[str, int, Tally]]) -> list[dict[str, Any]]:
    """JSON for each row, from a tally for each row's label and each document's number."""
    tallies = defaultdict(list)
    for label, _, tally in sorted(counted, key=itemgetter(1)):
        tallies[label].append(tally)
    return [
        {
            "label": row.label,
            "against": row.against,
            "documents": len(tallies[row.label]),
            **figures(add_tallies(tallies[row.label])),
            "intervals": intervals(tallies[row.label]),
            "differences": differences(tallies[row.against], tallies[row.label]) if row.against else None,
        }
        for row in rows
    ]


def differences(baseline: Sequence[Tally], other: Sequence[Tally]) -> dict[str, dict[str, float | None]]:
    """Each tested F1's gain, and its two-sided p: how often a resample's gain is as far from it as it is from 0."""
    count = len(baseline)
    draws = np.random.default_rng(0).multinomial(count, np.full(count, 1 / count), size=RESAMPLES)
    weights = np.vstack([np.ones(count), draws])
    found: dict[str, dict[str, float | None]] = {}
    for name, metrics in _TESTED.items():
        gains = np.mean([_f1(weights, other, metric) - _f1(weights, baseline, metric) for metric in metrics], axis=0)
        as_far = int(np.count_nonzero(abs(gains[1:] - gains[0]) >= abs(gains[0])))
        is_defined = any(any(tally[f"scores/{metrics[0]}"]) for tally in (*baseline, *other))
        found[name] = {
            "gain": float(gains[0]) if is_defined else None,
            "p": (as_far + 1) / (RESAMPLES + 1) if is_defined and count >= _LEAST_DOCUMENTS else None,
        }
    return found


def _f1(weights: np.ndarray, tallies: Sequence[Tally], metric: str) -> np.ndarray:
    found, in_key, right, in_response = (weights @ np.array([tally[f"scores/{metric}"] for tally in tallies])).T
    below = found * in_response + right * in_key
    return np.divide(2 * found * right, below, out=np.zeros(len(weights)), where=below > 0)
