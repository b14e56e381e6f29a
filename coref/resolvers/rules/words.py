"""What the rules know about English words. The lists are in words.toml."""

import tomllib
from pathlib import Path
from typing import NamedTuple

_LISTS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


class Traits(NamedTuple):
    """What must agree between mentions of one entity. None is unknown."""

    plural: bool | None = None
    human: bool | None = None
    gender: str | None = None


def word_list(name: str) -> frozenset[str]:
    return frozenset(_LISTS[name].split())


def _table(name: str) -> dict[str, str]:
    return {word: value for value, words in _LISTS[name].items() for word in words.split()}


PRONOUNS = _table("pronouns")  # each form to its subject form
GENDERS = _table("genders")
FIRST_NAMES = _table("first_names")
KINDS = _table("kinds")
ALIASES = _table("aliases")
FULL_NAMES = _table("nicknames")

PRONOUN_TRAITS = {
    "i": Traits(False, True),
    "you": Traits(),
    "we": Traits(True, True),
    "he": Traits(False, True, "male"),
    "she": Traits(False, True, "female"),
    "it": Traits(False, False),
    "they": Traits(True),
}


def singular(noun: str) -> str:
    if noun.endswith("ies"):
        return noun[:-3] + "y"
    return noun[:-2] if noun.endswith(("ches", "shes", "sses", "xes")) else noun.removesuffix("s")
