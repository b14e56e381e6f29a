"""The network is written once, for NumPy when it resolves and for torch when it learns."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

Array = Any  # NumPy's or torch's
Weights = dict[str, np.ndarray]

_WORDS_AT_ONCE = 2048


class Library(NamedTuple):
    """What NumPy and torch spell differently."""

    array: Callable[[np.ndarray], Array]
    floats: Callable[[Array], Array]  # from what an encoding stores
    numpy: Callable[[Array], np.ndarray]
    join: Callable[[list[Array]], Array]
    rows: Callable[[Array, np.ndarray], Array]
    summed_rows: Callable[[Array, np.ndarray], Array]  # over the last axis of the row numbers
    log: Callable[[Array], Array]
    relu: Callable[[Array], Array]
    dropout: Callable[[Array], Array]


def _summed_rows(table: np.ndarray, rows: np.ndarray) -> np.ndarray:
    starts = np.arange(0, rows.size + 1, rows.shape[-1])
    chosen = csr_array((np.ones(rows.size, np.float32), rows.ravel(), starts), shape=(len(starts) - 1, len(table)))
    return (chosen @ table).reshape(*rows.shape[:-1], -1)


def runs(words: int) -> list[slice]:
    """Of a document's words. Working on one at a time bounds the memory."""
    return [slice(start, start + _WORDS_AT_ONCE) for start in range(0, words, _WORDS_AT_ONCE)]


NUMPY = Library(
    array=np.asarray,
    floats=lambda x: x.astype(np.float32),
    numpy=np.asarray,
    join=np.concatenate,
    rows=lambda table, rows: table[rows],
    summed_rows=_summed_rows,
    log=np.log,
    relu=lambda x: np.maximum(x, 0),
    dropout=lambda x: x,
)
