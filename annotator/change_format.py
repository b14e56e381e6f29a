"""What a well-formed change looks like, before anything is asked of the database."""

import json
import re
from collections.abc import Callable
from itertools import chain, pairwise
from typing import Any, NotRequired, TypedDict, get_args
from uuid import UUID

from annotator.records import KINDS, Value, parse_span, span_key
from coref.document import Origin
from coref.errors import GoldthreadError

MAX_KEY_BYTES = 2_000  # an entry in a PostgreSQL index holds about 2,700
MAX_VALUE_LENGTH = 20_000
MAX_LABEL_LENGTH = 300

# PostgreSQL stores neither NUL nor half of a surrogate pair. In JSON a NUL is an escape whose backslash is not escaped.
_UNSTORABLE = re.compile(r"(?<!\\)(?:\\\\)*\\u0000|[\ud800-\udfff]")
_to_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


class RecordChange(TypedDict):
    kind: str
    key: str
    before: Value | None
    after: Value | None


class ChangeData(TypedDict):
    id: str
    label: str
    undoes: NotRequired[str | None]
    records: list[RecordChange]


def check_format(change: Any) -> None:
    if not isinstance(change, dict) or not _is_list(change.get("records"), lambda record: isinstance(record, dict)):
        raise GoldthreadError("A change is an object with an id, a label and a list of records.")
    if not _is_uuid(change.get("id")) or not (change.get("undoes") is None or _is_uuid(change["undoes"])):
        raise GoldthreadError("A change's id, and the id that it undoes, must be UUIDs.")
    if not _is_text(change.get("label")) or not _is_storable(change["label"]):
        raise GoldthreadError("A change's label must be text.")
    for record in change["records"]:
        _check_record(record)
    if len({(record["kind"], record["key"]) for record in change["records"]}) < len(change["records"]):
        raise GoldthreadError("A change may hold each record only once.")


def _check_record(record: dict[str, Any]) -> None:
    if record.keys() != {"kind", "key", "before", "after"} or record["kind"] not in KINDS:
        raise GoldthreadError(f"A record has a kind ({', '.join(KINDS)}), a key, and the values before and after.")
    kind, key, after = record["kind"], record["key"], record["after"]
    if not _is_storable(record):
        raise GoldthreadError(f"A {kind} is longer than {MAX_VALUE_LENGTH:,} characters, or holds a NUL or a NaN.")
    if not _is_text(key) or not 0 < len(key.encode()) <= MAX_KEY_BYTES:
        raise GoldthreadError(f"A record's key is text of 1 to {MAX_KEY_BYTES:,} bytes.")
    if kind == "mention" and not _is_span(key):
        raise GoldthreadError(f"{key!r} is not a span such as 'article:0-12', with its ranges ascending and apart.")
    if not isinstance(after, dict | None):
        raise GoldthreadError(f"The value of {kind} {key!r} must be an object or null.")
    if after is not None and kind in _FIELDS:
        missing = {"entity", "origin"} - after.keys() if kind == "mention" else set()
        wrong = {name for name, value in after.items() if name not in _FIELDS[kind] or not _FIELDS[kind][name](value)}
        if faults := sorted(missing | wrong):
            raise GoldthreadError(f"In {kind} {key!r}, the field {faults[0]!r} is missing, unknown or malformed.")


def _is_storable(value: Any) -> bool:
    try:
        text = _to_json(value)
    except (ValueError, RecursionError):
        return False
    if len(text) > MAX_VALUE_LENGTH:
        # A record's parts count one by one, or a value that was let in could be too long to change.
        is_record = isinstance(value, dict) and value.keys() == RecordChange.__required_keys__
        return is_record and all(_is_storable([part]) for part in value.values())
    return not _UNSTORABLE.search(text)


def _is_text(value: Any) -> bool:
    return isinstance(value, str)


def _is_flag(value: Any) -> bool:
    return isinstance(value, bool)


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)


def _is_list(value: Any, is_item: Callable[[Any], bool]) -> bool:
    return isinstance(value, list) and all(map(is_item, value))


def _is_uuid(value: Any) -> bool:
    try:
        return _is_text(value) and bool(UUID(value))
    except ValueError:
        return False


def _is_range(value: Any) -> bool:
    return _is_list(value, lambda edge: type(edge) is int) and len(value) == 2 and 0 <= value[0] < value[1]


def _is_span(value: Any) -> bool:
    try:
        span = parse_span(value)
    except (ValueError, AttributeError):
        return False
    return span_key(span) == value and all(a < b for a, b in pairwise(chain.from_iterable(span.ranges)))


def _is_candidate(value: Any) -> bool:
    return isinstance(value, list) and len(value) == 2 and _is_text(value[0]) and _is_number(value[1])


_FIELDS: dict[str, dict[str, Callable[[Any], bool]]] = {
    "mention": {
        "entity": _is_text,
        "origin": lambda value: value in get_args(Origin),
        "head": _is_range,
        "attributes": lambda value: isinstance(value, dict) and all(map(_is_text, value.values())),
        "apposition": _is_span,
        "note": _is_text,
        "unsure": _is_flag,
        "confidence": _is_number,
        "candidates": lambda value: _is_list(value, _is_candidate),
    },
    "entity": {
        "name": _is_text,
        "type": _is_text,
        "speaker": _is_text,
        "kb_id": _is_text,
        "members": lambda value: _is_list(value, _is_text),
        "note": _is_text,
        "unsure": _is_flag,
    },
}
