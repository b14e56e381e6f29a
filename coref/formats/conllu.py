"""The spellings that the CorefUD reader and writer share."""

import re
import unicodedata
from urllib.parse import quote

# In a mention's `other` field. They are ours: CorefUD has no place for an entity's details.
ENTITY_FIELDS = {"entity_name": "name", "entity_type": "type", "entity_kb": "kb_id"}
GUESSED_HEAD = "guessed_head"

_SPACES = {" ": r"\s", "\t": r"\t", "\n": r"\n", "\r": r"\r"}
_ESCAPES = {"s": " ", "t": "\t", "n": "\n", "r": "\r", "p": "|", "\\": "\\"}
_NOT_IN_A_BRACKET = re.compile(r"[-%(),:|=<>\[\]\s\x00-\x1f\ufffd]")
_NOT_IN_A_COMMENT = re.compile(r"%|[^\S ]|^ | $|[\x00-\x1f\ufffd]")


def bracket_value(value: str) -> str:
    return _percent_encoded(value, _NOT_IN_A_BRACKET)


def comment_value(value: str) -> str:
    return _percent_encoded(value, _NOT_IN_A_COMMENT)


def _percent_encoded(value: str, reserved: re.Pattern[str]) -> str:
    if not unicodedata.is_normalized("NFC", value):  # as the whole file must be
        return quote(value, safe="").replace("-", "%2D")
    return reserved.sub(lambda found: "".join(f"%{byte:02X}" for byte in found[0].encode()), value)


def escape_spaces(spaces: str) -> str:
    return "".join(_SPACES.get(char) or f"\\u{ord(char):04X}" for char in spaces)


def unescape_spaces(value: str) -> str:
    return re.sub(
        r"\\(?:u([0-9A-Fa-f]{4})|(.))", lambda m: chr(int(m[1], 16)) if m[1] else _ESCAPES.get(m[2], m[0]), value
    )
