"""From each row's tallies to figures, with intervals and a paired bootstrap test."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Any

import numpy as np
from scipy.special import stdtr

from coref.agreement.bootstrap import RESAMPLES, intervals
from coref.agreement.tally import Tally, add_tallies, figures
from coref.evaluation.plan import Row
from coref.metrics import CONLL_METRICS

_TESTED = {"conll": CONLL_METRICS, "comment_to_article": ("comment_to_article",)}
# With fewer documents, resampling them would claim a certainty that is not there.
_LEAST_DOCUMENTS = 5
_ROUNDING = 1e-9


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
    """Each tested F1's gain, and its two-sided p."""
    found: dict[str, dict[str, float | None]] = {}
    for name, metrics in _TESTED.items():
        # A document that has nothing to count, such as one without comments, is no evidence.
        pairs = [
            pair
            for pair in zip(baseline, other, strict=True)
            if any(any(tally[f"scores/{metric}"]) for tally in pair for metric in metrics)
        ]
        found[name] = _tested(pairs, metrics) if pairs else {"gain": None, "p": None}
    return found


def _tested(pairs: Sequence[tuple[Tally, Tally]], metrics: Sequence[str]) -> dict[str, float | None]:
    """Student's t on the resamples' standard error. Just counting them finds gains in noise where documents are few."""
    count, (baseline, other) = len(pairs), zip(*pairs, strict=True)
    draws = np.random.default_rng(0).multinomial(count, np.full(count, 1 / count), size=RESAMPLES)
    weights = np.vstack([np.ones(count), draws])
    gain, *gains = np.mean([_f1(weights, other, metric) - _f1(weights, baseline, metric) for metric in metrics], axis=0)
    if count < _LEAST_DOCUMENTS:
        return {"gain": float(gain), "p": None}
    error = max(np.std(gains) * np.sqrt(count / (count - 1)), _ROUNDING)
    all_one_way = 2.0 ** (1 - count)  # by chance: no result on this many documents is less likely
    return {"gain": float(gain), "p": max(float(2 * stdtr(count - 1, -abs(gain) / error)), all_one_way)}


def _f1(weights: np.ndarray, tallies: Sequence[Tally], metric: str) -> np.ndarray:
    found, in_key, right, in_response = (weights @ np.array([tally[f"scores/{metric}"] for tally in tallies])).T
    below = found * in_response + right * in_key
    return np.divide(2 * found * right, below, out=np.zeros(len(weights)), where=below > 0)
