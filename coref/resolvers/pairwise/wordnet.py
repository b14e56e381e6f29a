"""What WordNet 3.0 knows about common nouns, from an extract that ships with the weights."""

import gzip
import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from coref.resolvers.rules.words import singular

EXTRACT = Path(__file__).with_name("weights") / "wordnet.json.gz"
_SENSES = 2


class Meaning(NamedTuple):
    category: str = ""  # the number of the first sense's lexicographer file, such as 18 for people
    senses: frozenset[int] = frozenset()
    parents: frozenset[int] = frozenset()
    ancestors: frozenset[int] = frozenset()


def meaning(noun: str) -> Meaning:
    nouns = _extract()["nouns"]
    return next((_meaning(form) for form in (noun, singular(noun)) if form in nouns), Meaning())


@cache
def _meaning(lemma: str) -> Meaning:
    senses, synsets = _extract()["nouns"][lemma], _extract()["synsets"]
    parents = level = frozenset(parent for sense in senses for parent in synsets[sense][1:])
    ancestors: frozenset[int] = frozenset()
    while level:
        ancestors |= level
        level = frozenset(parent for sense in level for parent in synsets[sense][1:]) - ancestors
    return Meaning(str(synsets[senses[0]][0]), frozenset(senses), parents, ancestors)


@cache
def _extract() -> dict:
    return json.loads(gzip.decompress(EXTRACT.read_bytes()))


def write_extract(database: Path) -> None:
    """The first senses of the nouns that WordNet saw in tagged text, and each synset as [category, *hypernyms]."""
    data = {fields[0]: fields for fields in _records(database / "data.noun")}
    numbers: dict[str, int] = {}
    synsets: list[list[int]] = []

    def number(offset: str) -> int:
        if offset not in numbers:
            fields, numbers[offset] = data[offset], len(synsets)
            synsets.append(entry := [int(fields[1])])
            entry += [number(fields[n + 1]) for n, field in enumerate(fields) if field in ("@", "@i")]
        return numbers[offset]

    nouns = {}
    for lemma, _, count, *fields in _records(database / "index.noun"):
        tagged, *offsets = fields[-int(count) - 1 :]
        if lemma.isalpha() and int(tagged):
            nouns[lemma] = [number(offset) for offset in offsets[:_SENSES]]
    extract = json.dumps({"nouns": nouns, "synsets": synsets}, separators=(",", ":"))
    EXTRACT.write_bytes(gzip.compress(extract.encode(), mtime=0))
    EXTRACT.with_name("WORDNET-LICENSE").write_bytes((database / "LICENSE").read_bytes())


def _records(path: Path) -> list[list[str]]:
    """The licence's lines begin with a space, and a gloss follows a bar."""
    return [line.partition("|")[0].split() for line in path.read_text("utf-8").splitlines() if line[0] != " "]
