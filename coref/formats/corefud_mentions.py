"""Reading CorefUD's `Entity`, `SplitAnte` and `Bridge` attributes, in the fields that `global.Entity` declares."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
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


@dataclass(slots=True)
class _Open:
    chain: str
    values: dict[str, str]
    line: int
    post: str
    start: int  # the node at which the current part opens
    runs: list[range]  # the nodes of the closed parts


class Mentions:
    """One document's. Nodes are its words and empty nodes, which are not characters and so drop out of mentions."""

    def __init__(self, fields: list[str], guessed_heads: bool, path: Path, id: str, report: Report) -> None:
        self.fields = [_NAMES.get(field, field) for field in fields]
        self.guessed_heads, self.path, self.id, self.report = guessed_heads, path, id, report
        self.chains = Chains(path, id, report)
        self.nodes: list[Range | None] = []
        self.opened: defaultdict[str, list[_Open]] = defaultdict(list)  # by label, which includes "[1/2]"
        self.between: defaultdict[str, list[_Open]] = defaultdict(list)  # by the label of their next part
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
            if opens:
                values = dict(zip(self.fields, content.split("-"), strict=False))
                if not (label := values.pop("eid", "")):
                    raise BrokenFileError(self.path, line, f"The bracket {content[:60]!r} has no entity id.")
                self._open(label, _Open(label, values, line, post, node, []))
            elif not closes:
                raise BrokenFileError(self.path, line, f"The entity {content[:60]!r} has no bracket.")
            else:  # GUM 2.8 repeats the fields in a closing bracket
                label = (
                    dict(zip(self.fields, content.split("-"), strict=False)).get("eid", "")
                    if "-" in content
                    else content
                )
            if closes:
                self._close(label, post, node, line)

    def _open(self, label: str, mention: _Open) -> None:
        if label[-1] == "]" and (part := _PART.fullmatch(label)):
            mention.chain = part[1]
            if part[2] != "1":
                if not self.between[label]:
                    raise BrokenFileError(self.path, mention.line, f"{label} opens without the part before it.")
                start, mention = mention.start, self.between[label].pop()
                mention.start = start
        self.opened[label].append(mention)

    def _close(self, label: str, post: str, node: int, line: int) -> None:
        if not self.opened[label]:
            raise BrokenFileError(self.path, line, f"A mention of {label} closes, but none is open.")
        mention = self.opened[label].pop()
        mention.runs.append(range(mention.start, node + 1))
        if label != mention.chain and (part := _PART.fullmatch(label)) and int(part[2]) < int(part[3]):
            self.between[f"{part[1]}[{int(part[2]) + 1}/{part[3]}]"].append(mention)
        elif mention.post == post and (ranges := self._ranges(mention.runs)):
            self._finish(mention, Span(post, ranges))
        else:
            why = "is only an empty node, which has no characters" if mention.post == post else "crosses posts"
            self.report.add(
                LOST_MENTION, f"A mention of {mention.chain} {why}.", self.id, place(self.path, mention.line)
            )

    def _ranges(self, runs: list[range]) -> tuple[Range, ...]:
        nodes = self.nodes
        if len(runs) == 1 and (first := nodes[runs[0].start]) and (last := nodes[runs[0].stop - 1]):
            return ((first[0], last[1]),)
        ranges: list[Range] = []
        stop = 0
        for run in runs:
            if words := list(filter(None, nodes[run.start : run.stop])):
                ranges.append(
                    (ranges.pop()[0] if ranges and not any(nodes[stop : run.start]) else words[0][0], words[-1][1])
                )
                stop = run.stop
        return tuple(ranges)

    def _finish(self, mention: _Open, span: Span) -> None:
        values, details = mention.values, self.details[mention.chain]
        kind, position, other = values.pop("etype", ""), values.pop("head", ""), values.pop("other", "")
        if kind:
            details.setdefault("type", kind)
        if identity := values.pop("identity", ""):
            details.setdefault("name", unquote(identity).replace("_", " "))
        attributes = {key: unquote(value) if "%" in value else value for key, value in values.items() if value}
        for pair in other.split(",") if other else ():
            key, _, value = (unquote(part) if "%" in part else part for part in pair.partition(":"))
            if key in ENTITY_FIELDS:
                details[ENTITY_FIELDS[key]] = value
            else:
                attributes[key] = value
        guessed = attributes.pop(GUESSED_HEAD, None) or self.guessed_heads
        head = None if guessed else self._head(position or attributes.get("minspan", ""), mention.runs)
        self.chains.add(mention.chain, Mention(span, head, attributes), mention.line)

    def _head(self, positions: str, runs: list[range]) -> Range | None:
        """From a position among the mention's nodes, or from several in GUM's minimal span."""
        nodes = runs[0] if len(runs) == 1 else [node for run in runs for node in run]
        if positions.isdecimal():
            return self.nodes[nodes[int(positions) - 1]] if 0 < int(positions) <= len(nodes) else None
        words = [
            word for position in positions.split(",") if position.isdecimal() and (word := self._head(position, runs))
        ]
        return (min(words)[0], max(words)[1]) if words else None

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
        for waiting in (*self.opened.values(), *self.between.values()):
            if waiting:
                cause = f"A mention of {waiting[0].chain} opens here and is never finished."
                raise BrokenFileError(self.path, waiting[0].line, cause)
        return self.chains.entities(self.details)
