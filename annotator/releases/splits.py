"""Train, dev and test splits that stay put as the corpus grows."""

import hashlib
from collections import Counter
from collections.abc import Collection, Mapping
from math import ceil

from annotator.models import SplitPlace
from annotator.releases.layout import SPLITS
from corpus.models import Project

_HELD_OUT = 0.1  # for dev, and again for test


def splits_of(project: Project, names: Collection[str]) -> dict[str, str]:
    """Each document's split, by name. One that has never been released gets its split now, for good."""
    placed = dict(project.split_places.filter(name__in=names).values_list("name", "split"))
    new = place([name for name in names if name not in placed], placed)
    SplitPlace.objects.bulk_create(SplitPlace(project=project, name=name, split=split) for name, split in new.items())
    return placed | new


def place(new: Collection[str], placed: Mapping[str, str]) -> dict[str, str]:
    """Fill dev and test up to their share, rounded up, and give train the rest.

    A hash alone would leave dev or test empty in half of all corpora of 12 documents. Here it only shuffles.
    """
    total, sizes = len(new) + len(placed), Counter(placed.values())
    train, dev, test = SPLITS
    share = ceil(total * _HELD_OUT) if total >= len(SPLITS) else 0
    splits = {}
    for name in sorted(new, key=lambda name: hashlib.sha256(name.encode()).digest()):
        smaller = min((test, dev), key=lambda split: sizes[split])
        splits[name] = smaller if sizes[train] and sizes[smaller] < share else train
        sizes[splits[name]] += 1
    return splits
