import random

import pytest
from scipy.optimize import linear_sum_assignment

from coref.metrics.assignment import best_assignment


def test_the_heaviest_cell_gives_way_to_two_lighter_ones():
    assert sorted(best_assignment({(0, 0): 3, (0, 1): 2, (1, 0): 2})) == [(0, 1), (1, 0)]


def test_random_tables_reach_the_total_that_scipy_finds():
    chance = random.Random(1)
    for _ in range(500):
        rows, columns, weight = chance.randint(1, 20), chance.randint(1, 20), chance.choice([chance.random, lambda: 1])
        cells = [(chance.randrange(rows), chance.randrange(columns)) for _ in range(chance.randint(0, 60))]
        weights = {cell: weight() * chance.randint(1, 3) for cell in cells}
        dense = [[weights.get((row, column), 0) for column in range(columns)] for row in range(rows)]

        chosen = best_assignment(weights)

        best = sum(dense[row][column] for row, column in zip(*linear_sum_assignment(dense, maximize=True), strict=True))
        assert sum(weights[cell] for cell in chosen) == pytest.approx(best)
        assert len({row for row, _ in chosen}) == len({column for _, column in chosen}) == len(chosen)
