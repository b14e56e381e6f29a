import random
from collections import Counter
from unittest.mock import patch

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from coref.metrics.assignment import best_assignment
from coref.metrics.auction import auction


def test_the_heaviest_cell_gives_way_to_two_lighter_ones():
    assert sorted(best_assignment({(0, 0): 3, (0, 1): 2, (1, 0): 2})) == [(0, 1), (1, 0)]


@pytest.mark.parametrize("assign", [best_assignment, auction])
def test_random_tables_reach_the_total_that_scipy_finds(assign):
    chance = random.Random(1)
    for _ in range(300):
        rows, columns, weight = chance.randint(1, 20), chance.randint(1, 20), chance.choice([chance.random, lambda: 1])
        cells = [(chance.randrange(rows), chance.randrange(columns)) for _ in range(chance.randint(1, 60))]
        weights = {cell: weight() * chance.randint(1, 3) for cell in cells}
        dense = [[weights.get((row, column), 0) for column in range(columns)] for row in range(rows)]

        chosen = assign(weights)

        best = sum(dense[row][column] for row, column in zip(*linear_sum_assignment(dense, maximize=True), strict=True))
        assert sum(weights[cell] for cell in chosen) == pytest.approx(best, abs=1e-11, rel=0)
        assert len({row for row, _ in chosen}) == len({column for _, column in chosen}) == len(chosen)


def test_a_tangled_table_goes_to_the_auction_and_gets_the_best_total():
    chance = random.Random(1)
    cells = [(chance.randrange(1000), chance.randrange(1000)) for _ in range(6000)]
    in_key, in_response = map(Counter, zip(*cells, strict=True))
    weights = {(k, r): 2 * shared / (in_key[k] + in_response[r]) for (k, r), shared in Counter(cells).items()}
    dense = np.zeros((1000, 1000))
    dense[*zip(*weights, strict=True)] = list(weights.values())

    with patch("coref.metrics.assignment.auction", wraps=auction) as watched:
        total = sum(weights[cell] for cell in best_assignment(weights))

    assert watched.called
    assert total == pytest.approx(dense[linear_sum_assignment(dense, maximize=True)].sum(), abs=1e-10, rel=0)
