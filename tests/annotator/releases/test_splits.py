from collections import Counter

import pytest

from annotator.releases.splits import place, splits_of
from tests import stored


def names(count):
    return [f"thread {number}" for number in range(count)]


@pytest.mark.parametrize(("count", "sizes"), [(1, [1, 0, 0]), (3, [1, 1, 1]), (12, [8, 2, 2]), (500, [400, 50, 50])])
def test_even_a_small_corpus_has_all_three(count, sizes):
    found = Counter(place(names(count), {}).values())
    assert [found["train"], found["dev"], found["test"]] == sizes


def test_growing_one_document_at_a_time_keeps_the_shares():
    placed = {}
    for name in names(100):
        placed |= place([name], placed)
    assert Counter(placed.values()) == {"train": 80, "dev": 10, "test": 10}


def test_a_document_stays_put_as_others_come_and_go(db):
    project = stored.project()
    first = splits_of(project, names(12))
    splits_of(project, names(30)[6:])
    assert splits_of(project, names(60)).items() >= first.items()
