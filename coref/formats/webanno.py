"""WebAnno TSV 3.3, with the chain layer that INCEpTION has built in. Offsets count UTF-16 units."""

import re
from bisect import bisect_left
from collections import defaultdict

from coref.document import Document
from coref.formats.flat import flat_text
from coref.formats.grid import Grid
from coref.formats.names import file_name
from coref.formats.webanno_reader import read
from coref.report import Report

__all__ = ["HOLDS", "files", "name", "read"]

HOLDS = {"tokens", "entity types"}

name = file_name

_HEADER = (
    "#FORMAT=WebAnno TSV 3.3\n"
    "#T_CH=de.tudarmstadt.ukp.dkpro.core.api.coref.type.CoreferenceLink|referenceType|referenceRelation\n\n"
)
_RESERVED_IN_VALUES = re.compile(r"[\\\[\]|_;*\t\n]|->")
_RESERVED_IN_TEXT = re.compile(r"[\\\x00-\x09\x0c-\x1f]")
_LETTERS = {"\t": "t", "\n": "n", "\r": "r", "\f": "f", "\b": "b"}


def files(document: Document, report: Report) -> dict[str, str]:
    grid = Grid(document, report, words=list)
    text, starts = flat_text(document.thread)
    wide = [found.start() for found in re.finditer("[\U00010000-\U0010ffff]", text)]
    links = _links(grid)
    lines = [_HEADER]
    for number, row in enumerate(grid.rows, 1):
        tokens = [(starts[row.post.id] + start, starts[row.post.id] + end) for start, end in row.sentence.tokens]
        sentence = _RESERVED_IN_TEXT.sub(_escaped, text[tokens[0][0] : tokens[-1][1]])
        lines += ["\n", *(f"#Text={line}\n" for line in sentence.split("\n"))]
        for n, (start, end) in enumerate(tokens):
            offsets = f"{start + bisect_left(wide, start)}-{end + bisect_left(wide, end)}"
            word = _RESERVED_IN_VALUES.sub(_escaped, text[start:end])
            here = links.get(row.first + n)
            cells = "\t".join(map("|".join, zip(*here, strict=True))) if here else "_\t_"
            lines.append(f"{number}-{n + 1}\t{offsets}\t{word}\t{cells}\t\n")
    return {".tsv": "".join(lines)}


def _escaped(reserved: re.Match[str]) -> str:
    return "\\" + _LETTERS.get(reserved[0], reserved[0])


def _links(grid: Grid) -> dict[int, list[tuple[str, str]]]:
    """By token: the referenceType and the referenceRelation of each mention that it is in."""
    links = defaultdict(list)
    for number, (entity, chain) in enumerate(grid.chains(crossing=True), 1):
        kind = _RESERVED_IN_VALUES.sub(_escaped, " ".join((entity.type or "").split())) or "*"
        for position, placed in enumerate(chain, 1):
            [(first, last)] = placed.runs
            for token in range(first, last + 1):
                links[token].append((f"{kind}[{number}]", f"*->{number}-{position}"))
    return links
