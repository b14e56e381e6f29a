"""Which character encoding a file is in."""

import re

import chardetng_py

_DECLARATION = re.compile(r"""<\?xml[^>]*encoding=["'](?!utf)([\w-]+)""", re.IGNORECASE)
_ASCII = bytes(range(128))


def find_encoding(sample: bytes, head: str) -> str:
    """UTF-8 with a few stray bytes counts as UTF-8, so that reading it fails and does not garble every accent."""
    stray = len(sample) - len(sample.decode(errors="ignore").encode())
    if 4 * stray <= len(sample.translate(None, _ASCII)):
        return "utf-8-sig"
    declared = _DECLARATION.match(head)
    return declared[1] if declared else chardetng_py.detect(sample)
