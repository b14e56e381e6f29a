"""The characters that a token cannot show in a file of tokens, where `_` stands for them."""

import re

# Controls, zero-width and direction marks, variation selectors, tags, private use, and the replacement character.
INVISIBLE = (
    "\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u0600-\u0605\u061c\u06dd\u070f\u115f\u1160\u180b-\u180f"
    "\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164\ue000-\uf8ff\ufe00-\ufe0f\ufeff\uffa0\ufff9-\uffff"
    "\U000e0000-\U000e0fff"
)

_AWKWARD = re.compile(rf"[\s{INVISIBLE}]")
_NOTHING_TO_SEE = re.compile(rf"[\s{INVISIBLE}]+")
_SPACE = re.compile(r"\s+")


def printable_words(words: list[str], *, spaces: bool = False) -> list[str]:
    """The same list where nothing has to change. With `spaces`, a word may have single spaces inside."""
    if not _AWKWARD.search("".join(words)):
        return words
    gap = " " if spaces else "_"
    return ["_" * len(word) if _NOTHING_TO_SEE.fullmatch(word) else _SPACE.sub(gap, word.strip()) for word in words]


def without_spaces(name: str) -> str:
    return "_".join(name.split())
