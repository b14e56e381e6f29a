"""Reading CorefUD's `Entity`, `SplitAnte` and `Bridge` attributes, in the fields that `global.Entity` declares."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from coref.document import Entity, Mention, Span
from coref.formats.conllu import ENTITY_FIELDS, GUESSED_HEAD
from coref.formats.files import BrokenFileError, place
from coref.formats.flat import Chains
from coref.report import LOST_MENTION, Report
from coref.thread import Range

_BRACKET = re.compile(r"(\(?)([^()]+)(\)?)")
_PART = re.compile(r"(.+)\[(\d{1,4})/(\d{1,4})\]")
_NAMES = {"GRP": "eid", "entity": "etype"}  # GUM's


# What an opening bracket says after the id: the mention's attributes, its entity's type and other details, and the
# head's positions among its nodes, from 0. GUM's minimal span may have several.
_Fields = tuple[dict[str, str], str, dict[str, str], tuple[int, ...]]
# A mention that has begun: its chain, fields, line and post, and the first and last node of each finished part.
_Begun = tuple[str, _Fields, int, str, list[tuple[int, int]]]


class Mentions:
    """One document's. Nodes are its words and empty nodes, which are not characters and so drop out of mentions."""

    def __init__(self, fields: list[str], guessed_heads: bool, path: Path, id: str, report: Report) -> None:
        self.fields = [_NAMES.get(field, field) for field in fields]
        self.described = self.fields[1:] if self.fields[0] == "eid" else self.fields
        self.guessed_heads, self.path, self.id, self.report = guessed_heads, path, id, report
        self.chains = Chains(path, id, report)
        self.nodes: list[Range | None] = []
        self.opened: defaultdict[str, list[tuple[int, _Begun]]] = defaultdict(list)  # by label, such as "e1[1/2]"
        self.between: defaultdict[str, list[_Begun]] = defaultdict(list)  # by the label of their next part
        self.parsed: dict[str, _Fields] = {}
        self.details: defaultdict[str, dict[str, Any]] = defaultdict(dict)

    def add(self, post: str, tokens: list[Range], misc: list[str], words: Sequence[int | None], line: int) -> None:
        """A sentence. For each row, `words` has its token's index: None for an empty node, -1 for a multiword token."""
        before = len(self.nodes)
        numbers: Sequence[int] = range(before, before + len(words))
        if len(words) == len(tokens):
            self.nodes += tokens
        else:
            numbers = []
            for word in words:
                numbers.append(len(self.nodes))
                if word != -1:
                    self.nodes.append(None if word is None else tokens[word])
        for n in [n for n, cell in enumerate(misc) if "Entity=" in cell]:
            for attribute in misc[n].split("|"):
                if attribute.startswith("Entity="):
                    self._brackets(attribute[7:], post, numbers[n], line + n)
                elif attribute.startswith(("SplitAnte=", "Split=", "Bridge=")):
                    self._links(attribute, line + n)

    def _brackets(self, brackets: str, post: str, node: int, line: int) -> None:
        for opens, content, closes in _BRACKET.findall(brackets):
            label, _, rest = content.partition("-")
            if rest and self.fields[0] != "eid":  # as in GUM 2.8
                label, rest = dict(zip(self.fields, content.split("-"), strict=False)).get("eid", ""), content
            if opens and label:
                fields = self.parsed.get(rest) or self.parsed.setdefault(rest, self._fields(rest))
                first = node
                begun: _Begun = label, fields, line, post, []
                if label[-1] == "]":
                    begun = self._part(label, begun)
                if not closes:
                    self.opened[label].append((first, begun))
                    continue
            elif closes and self.opened[label]:
                first, begun = self.opened[label].pop()
            else:
                cause = f"A mention of {label} closes, but none is open."
                raise BrokenFileError(self.path, line, cause if closes and label else f"{content!r:.60} is no bracket.")
            begun[4].append((first, node))
            if label != begun[0] and (part := _PART.fullmatch(label)) and int(part[2]) < int(part[3]):
                self.between[f"{part[1]}[{int(part[2]) + 1}/{part[3]}]"].append(begun)
            else:
                self._finish(begun, post)

    def _part(self, label: str, begun: _Begun) -> _Begun:
        if not (part := _PART.fullmatch(label)):
            return begun
        if part[2] == "1":
            return part[1], *begun[1:]
        if not self.between[label]:
            raise BrokenFileError(self.path, begun[2], f"{label} opens without the part before it.")
        return self.between[label].pop()

    def _fields(self, written: str) -> _Fields:
        values = dict(zip(self.described, written.split("-"), strict=False))
        kind, head, other = values.pop("etype", ""), values.pop("head", ""), values.pop("other", "")
        details = {}
        if identity := values.pop("identity", ""):
            details["name"] = unquote(identity).replace("_", " ")
        if "%" in written or "" in values.values() or "eid" in values:
            values = {key: unquote(value) for key, value in values.items() if value and key != "eid"}
        if other:
            values.update(map(_pair, other.split(",")))
        if "entity_" in other:
            details |= {field: values.pop(key) for key, field in ENTITY_FIELDS.items() if key in values}
        guessed = values.pop(GUESSED_HEAD, None) or self.guessed_heads
        return values, kind, details, () if guessed else _positions(head or values.get("minspan", ""))

    def _finish(self, begun: _Begun, last_post: str) -> None:
        chain, (attributes, kind, details, positions), line, post, runs = begun
        start, stop = runs[0][0], runs[0][1] + 1
        nodes = self.nodes[start:stop] if len(runs) == 1 else [node for a, b in runs for node in self.nodes[a : b + 1]]
        first, last = nodes[0], nodes[-1]
        ranges = ((first[0], last[1]),) if first and last and len(runs) == 1 else self._ranges(runs)
        if post != last_post or not ranges:
            why = "crosses posts" if ranges else "is only an empty node, which has no characters"
            self.report.add(LOST_MENTION, f"A mention of {chain} {why}.", self.id, place(self.path, line))
            return
        head = None
        if positions and positions[-1] < len(nodes) and (low := nodes[positions[0]]) and (high := nodes[positions[-1]]):
            head = low[0], high[1]
        if kind:
            self.details[chain].setdefault("type", kind)
        if details:
            self.details[chain].update(details)
        self.chains.add(chain, Mention(Span(post, ranges), head, attributes), line)

    def _ranges(self, runs: list[tuple[int, int]]) -> tuple[Range, ...]:
        """Parts with no word between them are one range."""
        ranges: list[Range] = []
        stop = 0
        for first, last in runs:
            if words := list(filter(None, self.nodes[first : last + 1])):
                start = ranges.pop()[0] if ranges and not any(self.nodes[stop:first]) else words[0][0]
                ranges.append((start, words[-1][1]))
                stop = last + 1
        return tuple(ranges)

    def _links(self, attribute: str, line: int) -> None:
        kind, _, links = attribute.partition("=")
        for link in links.split(","):
            if kind == "Bridge":
                self.report.add("link left out", f"Bridging ({link}) is not identity.", self.id, place(self.path, line))
                continue
            member, _, group = link.partition("<")
            members = self.details[group].get("members", ())
            self.details[group]["members"] = members if member in (*members, group) else (*members, member)

    def entities(self) -> list[Entity]:
        unfinished = [begun for found in self.opened.values() for _, begun in found]
        for chain, _, line, _, _ in unfinished + [begun for found in self.between.values() for begun in found]:
            raise BrokenFileError(self.path, line, f"A mention of {chain} opens here and is never finished.")
        entities = self.chains.entities(self.details)
        ids = {entity.id for entity in entities}
        return [replace(e, members=tuple(filter(ids.__contains__, e.members))) if e.members else e for e in entities]


@lru_cache(maxsize=2000)
def _pair(written: str) -> tuple[str, str]:
    key, _, value = written.partition(":")
    return unquote(key), unquote(value)


@lru_cache(maxsize=500)
def _positions(written: str) -> tuple[int, ...]:
    return tuple(sorted(int(number) - 1 for number in written.split(",") if re.fullmatch(r"[1-9]\d{0,8}", number)))
