"""Typed access to the fields of a JSON object, with errors that name the field."""

import json
from collections.abc import Iterator
from typing import Any, NoReturn

from coref.errors import GoldthreadError
from coref.thread import Range


class Fields:
    """A missing field and a null one are the same. `path` is where the object lies, such as `comments[3].`."""

    def __init__(self, value: object, path: str = "") -> None:
        if not isinstance(value, dict):
            subject = f'"{path[:-1]}"' if path else "Each record"
            raise GoldthreadError(f"{subject} must be a JSON object, not {_shown(value)}.")
        self.value: dict[str, Any] = value
        self.path = path

    def refuse(self, key: str, expected: str) -> NoReturn:
        found = "it is missing" if self.value.get(key) is None else f"it is {_shown(self.value[key])}"
        raise GoldthreadError(f'"{self.path}{key}" must be {expected}, but {found}.')

    def _typed(self, key: str, expected: str, *types: type) -> Any:
        found = self.value.get(key)
        if found is not None and type(found) not in types:
            self.refuse(key, expected)
        return found

    def text(self, key: str) -> str | None:
        return self._typed(key, "text", str)

    def name(self, key: str) -> str | None:
        """Text that may have been written as a number, as ids are."""
        found = self._typed(key, "text or a whole number", str, int)
        return None if found in (None, "") else str(found)

    def required_name(self, key: str) -> str:
        return self.name(key) or self.refuse(key, "text or a whole number")

    def number(self, key: str) -> float | None:
        return self._typed(key, "a number", int, float)

    def flag(self, key: str) -> bool:
        return bool(self._typed(key, "true or false", bool))

    def items(self, key: str, *types: type) -> list[Any]:
        found = self._typed(key, "a list", list) or []
        if types and not set(map(type, found)).issubset(types):
            self.refuse(key, f"a list of {'strings' if str in types else 'lists' if list in types else 'numbers'}")
        return found

    def child(self, key: str) -> "Fields | None":
        return None if self.value.get(key) is None else Fields(self.value[key], f"{self.path}{key}.")

    def required_child(self, key: str) -> "Fields":
        return self.child(key) or self.refuse(key, "a JSON object")

    def children(self, key: str) -> Iterator["Fields"]:
        return (Fields(item, f"{self.path}{key}[{n}].") for n, item in enumerate(self.items(key)))

    def ranges(self, key: str, length: int) -> tuple[Range, ...]:
        return tuple(self.range(key, pair, length) for pair in self.items(key))

    def range(self, key: str, pair: object, length: int) -> Range:
        """Check that `pair`, found under `key`, is a range of a text of that length."""
        match pair:
            case [int() as start, int() as end] if 0 <= start < end <= length:
                return start, end
        raise GoldthreadError(
            f'"{self.path}{key}" has {_shown(pair)}, which is not a start and a later end '
            f"within the post's {length:,} characters."
        )


def _shown(value: object) -> str:
    text = json.dumps(value, default=repr)
    return text if len(text) <= 60 else f"{text[:60]}…"
