"""White space and invisible characters, which files of tokens cannot show: `_` stands for them there."""

import re

from coref.normalising import normalise_text

# Controls, zero-width and direction marks, variation selectors, tags, private use, and the replacement character.
INVISIBLE = (
    "\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u0600-\u0605\u061c\u06dd\u070f\u115f\u1160\u180b-\u180f"
    "\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164\ue000-\uf8ff\ufe00-\ufe0f\ufeff\uffa0\ufff9-\uffff"
    "\U000e0000-\U000e0fff"
)

_AWKWARD = re.compile(rf"[\s{INVISIBLE}]")
_NOTHING_TO_SEE = re.compile(rf"[\s{INVISIBLE}]+")


def printable_words(words: list[str]) -> list[str]:
    """Trainers fail on a token that has white space in it, or that their tokeniser reduces to nothing."""
    if not _AWKWARD.search("".join(words)):
        return words
    return ["_" * len(word) if _NOTHING_TO_SEE.fullmatch(word) else without_spaces(word) for word in words]


def without_spaces(name: str) -> str:
    return "_".join(name.split())


def same_words(one: str, other: str) -> bool:
    """Whether an annotation's quotation fits its text, when either may have been saved again by another program."""
    return one == other or normalise_text("".join(one.split())) == normalise_text("".join(other.split()))
