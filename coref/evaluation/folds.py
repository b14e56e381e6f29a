"""Dealing documents into the folds of a cross-validation."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from random import Random
from typing import NamedTuple

from coref.errors import GoldthreadError

_PART = re.compile(r"_part\d+\Z")  # as `coref.formats.names.part_id` writes it


class Fold(NamedTuple):
    """Numbers of documents."""

    training: list[int]
    held_out: list[int]


def deal(names: Sequence[str], count: int, reserved: Collection[str] = ()) -> list[Fold]:
    """`count` folds, or none for 0, always shuffled alike. `reserved` names are scored, but never trained on.

    The parts of one document stay together, as those of a thread each repeat its article.
    """
    parts = defaultdict(list)
    for number, name in enumerate(names):
        parts[_PART.sub("", name)].append(number)
    wholes = Random(0).sample(list(parts.values()), len(parts))
    usable: list[list[int]] = []
    kept_back: list[list[int]] = []
    for whole in wholes:
        (kept_back if any(names[n] in reserved for n in whole) else usable).append(whole)
    if len(usable) < count:
        why = " The test split is never trained on." * bool(kept_back)
        why += " The parts of a document count as one." * (len(wholes) < len(names))
        raise GoldthreadError(f"{count} folds need {count} documents to train on, and there are {len(usable)}.{why}")
    held_out = ({n for whole in (usable + kept_back)[start::count] for n in whole} for start in range(count))
    return [Fold([n for whole in usable for n in whole if n not in held], sorted(held)) for held in held_out]
