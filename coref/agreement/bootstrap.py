"""95% intervals, by resampling documents with replacement. The same documents always give the same intervals."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from coref.agreement.tally import Tally, mean_alpha, scores
from coref.metrics import COUNTERS, TITLES

RESAMPLES = 1000
_SCORES = [f"scores/{name}" for name in COUNTERS]


def intervals(documents: Sequence[Tally]) -> dict[str, list[float] | None]:
    """[low, high] for each metric's F1 and for alpha. None where fewer than two documents define the figure."""
    names = [*TITLES, "alpha"]
    if len(documents) < 2:
        return dict.fromkeys(names)
    counts = np.array(
        [[n for name in _SCORES for n in tally[name]] + [*tally.get("alpha", (0, 0))] for tally in documents]
    )
    draws = np.random.default_rng(0).multinomial(len(counts), np.full(len(counts), 1 / len(counts)), size=RESAMPLES)
    resampled = _figures(np.einsum("rd,dc->rc", draws.astype(float), counts))
    # Whether a figure is defined depends only on which counts are zero, and few documents differ in that.
    patterns = Counter(map(tuple, (counts != 0).tolist()))
    defined_in = np.array(list(patterns.values())) @ ~np.isnan(_figures(np.array(list(patterns), dtype=float)))
    return {
        name: np.nanpercentile(column, [2.5, 97.5]).round(6).tolist() if defined > 1 else None
        for name, column, defined in zip(names, resampled.T, defined_in, strict=True)
    }


def _figures(counts: np.ndarray) -> np.ndarray:
    rows = []
    for row in counts.tolist():
        tally = {name: row[4 * n : 4 * n + 4] for n, name in enumerate([*_SCORES, "alpha"])}
        rows.append([*(score["f1"] for score in scores(tally).values()), mean_alpha(tally)])
    return np.array(rows, dtype=float)  # None becomes NaN
