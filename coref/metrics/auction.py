"""The heaviest assignment in a large tangled table, by Bertsekas's auction with ever smaller steps.

A response that is close to random ties all of a document's entities together. Augmenting paths then take quadratic
time, and this about linear.
"""

from collections import deque
from collections.abc import Mapping

_UNITS = 2**48  # in the heaviest cell. The total is within one unit an entity of the best, and no bid is rounded away
_SHRINK = 8


def auction(weights: Mapping[tuple[int, int], float]) -> list[tuple[int, int]]:
    """As `best_assignment`. Rows bid for columns and columns for rows, and one that buys itself is left out."""
    rows, columns = (sorted(set(side)) for side in zip(*weights, strict=True))
    row_numbers = {row: n for n, row in enumerate(rows)}
    column_numbers = {column: n for n, column in enumerate(columns, len(rows))}
    offers = [[(n, 0)] for n in range(len(rows) + len(columns))]
    scale = _UNITS / max(weights.values())
    for (row, column), weight in weights.items():
        one, other, value = row_numbers[row], column_numbers[column], round(weight * scale)
        offers[one].append((other, value))
        offers[other].append((one, value))

    prices, step = [0] * len(offers), _UNITS
    while step > 1:
        step //= _SHRINK
        owners = _sell(offers, prices, step)
    return [(rows[owners[n]], column) for column, n in column_numbers.items() if owners[n] != n]


def _sell(offers: list[list[tuple[int, int]]], prices: list[int], step: int) -> list[int]:
    """Raise prices until each bidder owns a lot that is within `step` of its best buy. Returns each lot's owner."""
    owners = [-1] * len(offers)
    waiting = deque(range(len(offers)))
    while waiting:
        bidder = waiting.popleft()
        choice, best, second = bidder, -(_UNITS**2), -(_UNITS**2)
        for lot, value in offers[bidder]:
            gain = value - prices[lot]
            if gain > best:
                choice, best, second = lot, gain, best
            elif gain > second:
                second = gain
        prices[choice] += best - second + step
        if owners[choice] >= 0:
            waiting.append(owners[choice])
        owners[choice] = bidder
    return owners
