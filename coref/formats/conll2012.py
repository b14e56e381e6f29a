"""CoNLL-2012. It is written in the one shape that scorer.pl, s2e, scorch and coval all read alike."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from coref.document import Document
from coref.formats.conll2012_reader import read
from coref.formats.grid import Grid, Row
from coref.formats.names import conll_name, make_header
from coref.report import Report

__all__ = ["HOLDS", "name", "read", "write"]

HOLDS = {"tokens", "speakers", "parts of speech", "named entities"}


def name(document: Document) -> str:
    """What follows "begin document ". The reference scorer matches documents on exactly this."""
    if document.conll_header is None:
        return make_header(*conll_name(document))
    return document.conll_header.replace("\n", " ").replace("\r", " ")


def write(documents: Iterable[Document], report: Report) -> Iterator[str]:
    for document in documents:
        grid = Grid(document, report)
        brackets = _brackets(grid)
        start = "{}\t{}".format(*conll_name(document))
        if not re.fullmatch(r"\(\S+\); part \d+", name(document)):
            message = "Its own begin line was kept for the reference scorer. s2e needs `(NAME); part 000` there."
            report.add("begin line kept", message, document.thread.id)
        yield f"#begin document {name(document)}\n"
        for row, speaker in zip(grid.rows, grid.speakers(), strict=True):
            yield _sentence(row, start, speaker, brackets)
        yield "#end document\n"


def _sentence(row: Row, start: str, speaker: str, brackets: dict[int, str]) -> str:
    count, first = len(row.words), row.first
    tags = _cells(row.sentence.tags or row.sentence.upos) or ["-"] * count
    parse = ["(TOP*", *["*"] * (count - 2), "*)"] if count > 1 else ["(TOP*)"]  # s2e needs a constituent
    names = _named_entities(row.sentence.names) or ["*"] * count
    lines = [
        f"{start}\t{n}\t{word}\t{tag}\t{bit}\t-\t-\t-\t{speaker}\t{named}\t{brackets.get(first + n, '-')}\n"
        for n, (word, tag, bit, named) in enumerate(zip(row.words, tags, parse, names, strict=True))
    ]
    return "".join(lines) + "\n"


def _cells(values: Sequence[str]) -> list[str]:
    return ["_".join(value.split()) or "-" for value in values]


def _named_entities(labels: Sequence[str]) -> list[str]:
    cells, previous = [], "O"
    for label, following in zip(labels, [*labels[1:], "O"], strict=False):
        if label == "O":
            cells.append("*")
        else:
            opens, closes = label[:2] != "I-" or previous[2:] != label[2:], following != f"I-{label[2:]}"
            opening = f"({'_'.join(label[2:].split())}" if opens else ""
            cells.append(f"{opening})" if opens and closes else f"{opening}*{')' * closes}")
        previous = label
    return cells


def _brackets(grid: Grid) -> dict[int, str]:
    """By token. Readers agree on a cell only if its openings come first, and its closings last."""
    cells: defaultdict[int, list[tuple[int, int, str]]] = defaultdict(list)
    for number, (_, chain) in enumerate(grid.chains()):
        for placed in chain:
            [(first, last)] = placed.runs
            if first == last:
                cells[first].append((1, 0, f"({number})"))
            else:
                cells[first].append((0, -last, f"({number}"))
                cells[last].append((2, -first, f"{number})"))
    return {token: "|".join([bracket for _, _, bracket in sorted(cell)]) for token, cell in cells.items()}
