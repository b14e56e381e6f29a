"""torch's spelling of what the network needs, on a GPU if there is one."""

import numpy as np
import torch
from torch.nn import functional

from coref.resolvers.neural.arrays import Array, Library

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_DROPOUT = 0.25

# Drawing new random numbers for each mask would take as long as the rest of a step.
_MASKS = torch.as_tensor(np.random.default_rng(0).random(2**23) > _DROPOUT, device=DEVICE) / (1 - _DROPOUT)


def _dropout(x: torch.Tensor) -> torch.Tensor:
    if x.numel() >= len(_MASKS):
        return functional.dropout(x, _DROPOUT)
    start = int(torch.randint(len(_MASKS) - x.numel(), (), device="cpu"))
    return x * _MASKS[start : start + x.numel()].view(x.shape)


def _array(values: Array) -> torch.Tensor:
    return torch.as_tensor(values, device=DEVICE)


def _rows(table: Array, numbers: np.ndarray) -> torch.Tensor:
    if isinstance(table, np.ndarray):  # so that a GPU is sent these rows alone
        return _array(table[numbers])
    return table.index_select(0, _array(numbers.ravel())).view(*numbers.shape, table.shape[1])


def _summed_rows(table: torch.Tensor, numbers: np.ndarray) -> torch.Tensor:
    if table.shape[1] == 1:
        return table[:, 0].gather(0, _array(numbers.ravel()).long()).view(numbers.shape).sum(dim=-1, keepdim=True)
    bags = _array(numbers.reshape(-1, numbers.shape[-1])).int()
    return functional.embedding_bag(bags, table, mode="sum").view(*numbers.shape[:-1], -1)


TORCH = Library(
    array=_array,
    floats=lambda x: _array(x).float(),
    numpy=lambda x: x.detach().cpu().numpy(),
    join=torch.cat,
    rows=_rows,
    summed_rows=_summed_rows,
    log=torch.log,
    relu=torch.relu,
    dropout=_dropout,
)
