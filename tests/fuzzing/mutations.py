"""Seeded damage to a file's bytes, or to the values in its JSON."""

import json
import re
from copy import deepcopy

_PIECE = re.compile(rb"[A-Za-z_]+|\d+|\s|.", re.S)
_NUMBERS = [b"0", b"1", b"2", b"-1", b"007", b"1.5", b"1e999", b"99999", b"9" * 20, b"9" * 5000, "²".encode(), b""]
_PIECES = [
    *(
        b"\0",
        b"\xff",
        b"\r",
        b"\n",
        b"\n\n",
        b"\t",
        b" ",
        b"\xef\xbb\xbf",
        b"\\ud800",
        b"\\u0000",
        b"&#0;",
        b"&#xD800;",
    ),
    *(b"&#99999999999;", b"%00", b"%ff", b"NaN", b"null", "😀".encode(), "e\u0301".encode(), "\u2028".encode()),
    *(bytes([byte]) for byte in b"()[]{}<>|-_=#*,;:./\\\"'&"),
]
_VALUES = [None, True, 0, -1, 1, 3, 1.5, 10**20, 1e308, "", " ", "x", "\0", "\ud800", "article", [], {}, [[]], [None]]
_VALUES += [[0, 0], [[2, 1]], [[0, 10**9]], {"": None}, "0001-01-01T00:00:00+23:59", "http://[", float("nan")]


def mutated(data, choose):
    for _ in range(choose.choice([1, 1, 2, 4])):
        data = (choose.random() < 0.8 and _with_other_json(data, choose)) or _with_other_bytes(data, choose)
    return data


def with_other_value(value, choose):
    """A copy with one value, at any depth, replaced, dropped or doubled."""
    root = [deepcopy(value)]
    places = list(_places(root))
    holder, key = choose.choice(places)
    other, other_key = choose.choice(places)
    match choose.randrange(6):
        case 0 if holder is not root:
            del holder[key]
        case 1 if isinstance(holder, list):
            holder.append(holder[key])
        case 2:
            holder[key] = deepcopy(other[other_key])
        case _:
            holder[key] = deepcopy(choose.choice(_VALUES))
    return root[0]


def _places(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _places(holder[key])


def _with_other_json(data, choose):
    for parts in ([data], data.splitlines() or [b""]):
        at = choose.randrange(len(parts))
        try:
            value = json.loads(parts[at])
        except (ValueError, RecursionError):
            continue
        parts[at] = json.dumps(with_other_value(value, choose)).encode()
        return b"\n".join(parts)
    return None


def _with_other_bytes(data, choose):
    parts = choose.choice([_PIECE.findall, _PIECE.findall, re.compile(rb"[^\n>]*[\n>]?").findall])(data) or [b""]
    at, other = choose.randrange(len(parts)), choose.choice(parts)
    numbers = [n for n, part in enumerate(parts) if part.isdigit()]
    match choose.randrange(9):
        case 0 | 1 if numbers:
            parts[choose.choice(numbers)] = choose.choice(_NUMBERS)
        case 2:
            del parts[at : at + choose.choice([1, 1, 3, len(parts)])]
        case 3:
            parts[at] *= choose.choice([2, 2, 2, 300])
        case 4:
            parts[at] = other
        case 5:
            parts.insert(at, other)
        case 6:
            parts[at] = choose.choice(_PIECES)
        case _:
            parts.insert(at, choose.choice(_PIECES))
    return b"".join(parts)
