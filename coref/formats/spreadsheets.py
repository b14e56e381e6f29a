"""What a spreadsheet does: it pads the lines and quotes the cells of a file of tokens, and it runs formulas."""

import re

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_PADDED_COMMENT = re.compile(r'"?#[^\t\n]*\t{2,}$', re.MULTILINE)
_QUOTED_CELL = re.compile(r'(?<![^\t\n])"((?:[^"\t\n]|"")++)"(?![^\t\n])')
_PADDING = re.compile(r"^(#[^\t\n]*|)\t+$", re.MULTILINE)


def is_from_spreadsheet(start: str) -> bool:
    """These formats begin with a comment, and nothing else fills that up with tabs."""
    return bool(_PADDED_COMMENT.match(start))


def as_typed(lines: str) -> str:
    """Whole lines, without the spreadsheet's quotation marks and its padding of comments and blank lines."""
    return _PADDING.sub(r"\1", _QUOTED_CELL.sub(lambda cell: cell[1].replace('""', '"'), lines))


def as_text_cell(cell: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    risky = isinstance(cell, str) and (cell.lstrip().startswith(_FORMULA_STARTS) or cell.startswith(("\t", "\r")))
    return f"'{cell}" if risky else cell
