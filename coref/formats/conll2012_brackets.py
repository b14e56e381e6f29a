"""Reading the last column of CoNLL-2012, which has the chains."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

from coref.document import Mention, Span
from coref.formats.files import BrokenFileError
from coref.thread import ARTICLE, Range

BLANK = frozenset({"-", "_", "*", ""})

_BRACKET = re.compile(r"(\(?)([^()|*\s]+)(\)?)")
_WHOLE, _OPENS, _CLOSES = range(3)
_span = partial(tuple.__new__, Span)  # Span._make, without a call into Python for each mention


def match_brackets(
    cells: list[str], tokens: list[Range], path: Path, line: Callable[[int], int]
) -> dict[str, list[Mention]]:
    """Each chain's mentions, repeats included. Chains are in the order in which the reference scorer numbers them."""
    chains: defaultdict[str, list[Mention]] = defaultdict(list)
    opened: defaultdict[str, list[int]] = defaultdict(list)
    for n in [n for n, cell in enumerate(cells) if cell != "-"]:
        if (brackets := _brackets(cells[n])) is None:
            cause = f"The last column should hold chains, such as (1, 1), (2) or -, but it is {cells[n][:60]!r}."
            raise BrokenFileError(path, line(n), cause)
        for kind, chain in brackets:
            mentions = chains[chain]
            if kind == _WHOLE:
                mentions.append(Mention(_span((ARTICLE, (tokens[n],)))))
            elif kind == _OPENS:
                opened[chain].append(n)
            elif starts := opened[chain]:
                mentions.append(Mention(_span((ARTICLE, ((tokens[starts.pop()][0], tokens[n][1]),)))))
            else:
                raise BrokenFileError(path, line(n), f"A mention of chain {chain} closes, but none is open.")
    for chain, starts in opened.items():
        if starts:
            raise BrokenFileError(path, line(starts[0]), f"A mention of chain {chain} opens here and is never closed.")
    return chains


def is_chain_cell(cell: str) -> bool:
    return _brackets(cell) is not None


@lru_cache(maxsize=20_000)
def _brackets(cell: str) -> tuple[tuple[int, str], ...] | None:
    """None if the cell holds something else. As the reference scorer: one-token mentions, openings, then closings."""
    if cell.strip() in BLANK:
        return ()
    found = []
    for opens, chain, closes in _BRACKET.findall(cell):
        if not (opens or closes) or not re.search(r"\d", chain):
            return None
        found.append((_WHOLE if opens and closes else _OPENS if opens else _CLOSES, chain))
    if not found or _BRACKET.sub("", cell).strip("| "):
        return None
    return tuple(sorted(found, key=lambda bracket: bracket[0]))
