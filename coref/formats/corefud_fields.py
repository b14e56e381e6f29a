"""What an opening CorefUD bracket says, in the fields that `global.Entity` declares."""

import re
from functools import lru_cache
from operator import itemgetter
from urllib.parse import unquote

from coref.formats.conllu import ENTITY_FIELDS, GUESSED_HEAD

_NAMES = {"GRP": "eid", "entity": "etype"}  # GUM's
_KNOWN = ("etype", "head", "other", "identity")

# The mention's attributes, its entity's type and other details, and the head's first and last position among its
# nodes, from 0. GUM's minimal span may have several words.
Description = tuple[dict[str, str], str, dict[str, str] | None, tuple[int, int] | None]


class BracketFields(dict[str, Description]):
    """Looks up what follows a bracket's id, and parses each text once."""

    def __init__(self, declared: str, *, guessed_heads: bool) -> None:
        names = [_NAMES.get(name, name) for name in declared.split("-")]
        self.id_position = names.index("eid") if "eid" in names else len(names)
        names = names[1:] if self.id_position == 0 else names
        self._padding = "-" * (len(names) + 1)  # a bracket may leave out its last fields
        self._known = itemgetter(*(names.index(name) if name in names else -1 for name in _KNOWN))
        self._others = [(n, name) for n, name in enumerate(names) if name not in (*_KNOWN, "eid")]
        self._guessed_heads = guessed_heads

    def split(self, content: str) -> tuple[str, str]:
        """The id and the text to look up, where the id is not the first field, as in GUM 2.8."""
        return (content + self._padding).split("-")[self.id_position], content

    def __missing__(self, written: str) -> Description:
        values = (written + self._padding).split("-")
        kind, head, other, identity = self._known(values)
        attributes = dict(map(_pair, other.split(","))) if other else {}
        for n, name in self._others:
            if value := values[n]:
                attributes.setdefault(name, unquote(value) if "%" in value else value)
        details = {"name": unquote(identity).replace("_", " ")} if identity else None
        if "entity_" in other:
            details = details or {}
            for key in ENTITY_FIELDS.keys() & attributes.keys():
                details[ENTITY_FIELDS[key]] = attributes.pop(key)
        guessed = attributes.pop(GUESSED_HEAD, None) or self._guessed_heads
        positions = None if guessed else _positions(head or attributes.get("minspan", ""))
        self[written] = description = attributes, kind, details, positions
        return description


@lru_cache(maxsize=2000)
def _pair(written: str) -> tuple[str, str]:
    key, _, value = written.partition(":")
    return unquote(key), unquote(value)


@lru_cache(maxsize=500)
def _positions(written: str) -> tuple[int, int] | None:
    numbers = [int(number) - 1 for number in written.split(",") if re.fullmatch(r"[1-9]\d{0,8}", number)]
    return (min(numbers), max(numbers)) if numbers else None
