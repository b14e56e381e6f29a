"""Files of tab-separated tokens that were corrected in a spreadsheet, which pads lines and quotes cells."""

import re

_PADDED_COMMENT = re.compile(r'"?#[^\t\n]*\t{2,}$', re.MULTILINE)
_QUOTED_CELL = re.compile(r'(?<![^\t\n])"((?:[^"\t\n]|"")++)"(?![^\t\n])')
_PADDING = re.compile(r"^(#[^\t\n]*|)\t+$", re.MULTILINE)


def is_from_spreadsheet(start: str) -> bool:
    """These formats begin with a comment, and nothing else fills that up with tabs."""
    return bool(_PADDED_COMMENT.match(start))


def as_typed(lines: str) -> str:
    """Whole lines, without the spreadsheet's quotation marks and its padding of comments and blank lines."""
    return _PADDING.sub(r"\1", _QUOTED_CELL.sub(lambda cell: cell[1].replace('""', '"'), lines))
