"""Where to look first."""

from collections.abc import Iterable
from math import inf
from typing import Any


def lowest(parts: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """A report's pairs or documents by CoNLL F1. Undefined is not low, so it comes last."""
    return sorted(parts, key=lambda part: inf if (f1 := part["scores"]["conll"]["f1"]) is None else f1)
