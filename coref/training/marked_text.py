"""Mentions marked inside a text, as in `[Gordon Brown]1 quit. [He]1 left.` Brackets nest."""

import re

from coref.errors import GoldthreadError
from coref.thread import Range

_MARKS = re.compile(r"(\[|\]\d*)")


def unmark(marked: str) -> tuple[str, list[tuple[str, Range]]]:
    """The plain text, and each mention's entity number and characters."""
    text, opened, mentions = "", [], []
    for piece in _MARKS.split(marked):
        if piece == "[":
            opened.append(len(text))
        elif not piece.startswith("]"):
            text += piece
        elif opened and piece[1:]:
            mentions.append((piece[1:], (opened.pop(), len(text))))
        else:
            raise GoldthreadError(f"A closing bracket lacks its number or its opening bracket after {text[-40:]!r}.")
    if opened:
        raise GoldthreadError(f"The bracket before {text[opened[-1] :][:40]!r} is never closed.")
    return text, mentions
