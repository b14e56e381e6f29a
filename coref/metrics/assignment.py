"""The heaviest one-to-one assignment in a sparse table, by shortest augmenting paths (the Hungarian method).

Importing SciPy takes longer than scoring a whole test set, and the small libraries fill a dense matrix. Here a search
only follows entities that share mentions, so it nearly always ends at its first step, however long the document is.
Where it does not, an auction takes over.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from heapq import heappop, heappush
from math import inf

from coref.metrics.auction import auction

_STEPS_A_CELL = 20  # searching for longer would cost more than an auction does
_FREE_STEPS = 100_000


def best_assignment(weights: Mapping[tuple[int, int], float]) -> list[tuple[int, int]]:
    """The cells (row, column), no two in one row or column, with the greatest sum. Both count from 0."""
    rows: dict[int, dict[int, float]] = {}
    for (row, column), weight in weights.items():
        # Each row has a worthless column of its own, ~row, which stands for being left out.
        rows.setdefault(row, {~row: 0.0})[column] = weight

    owners: dict[int, int] = {}
    prices: defaultdict[int, float] = defaultdict(float)
    steps_left = inf if _mostly_equal(weights) else _FREE_STEPS + _STEPS_A_CELL * len(weights)
    for row, cells in rows.items():
        favourite = max(cells, key=cells.__getitem__)
        if favourite not in owners:
            owners[favourite] = row
        elif (steps_left := steps_left - _make_room(row, rows, owners, prices)) < 0:
            return auction(weights)
    return [(row, column) for column, row in owners.items() if column >= 0]


def _mostly_equal(weights: Mapping[tuple[int, int], float]) -> bool:
    """Ties keep searches short, and make an auction slow."""
    return 2 * max(Counter(weights.values()).values(), default=0) > len(weights)


def _make_room(
    newcomer: int, rows: dict[int, dict[int, float]], owners: dict[int, int], prices: defaultdict[int, float]
) -> int:
    """Move rows along the cheapest path to a free column, and return how many cells the search looked at.

    Prices keep every row content with the column it has.
    """
    costs: dict[int, float] = {}
    settled: set[int] = set()
    reached_from: dict[int, int | None] = {}
    waiting: list[tuple[float, bool, int, int]] = []
    row, base, steps = newcomer, 0.0, 0
    left: int | None = None
    while True:
        steps += len(rows[row])
        for column, weight in rows[row].items():
            cost = base + prices[column] - weight
            if column not in settled and cost < costs.get(column, inf):
                costs[column], reached_from[column] = cost, left
                # Among equal costs, free columns come first and then near ones, which keeps the search short.
                heappush(waiting, (cost, column in owners, len(settled), column))
        while (column := heappop(waiting)[-1]) in settled:
            pass
        if column not in owners:
            break
        settled.add(column)
        row, left = owners[column], column
        base = costs[column] + rows[row][column] - prices[column]

    for passed in settled:
        prices[passed] += costs[column] - costs[passed]
    while (previous := reached_from[column]) is not None:
        owners[column] = owners[previous]
        column = previous
    owners[column] = newcomer
    return steps
