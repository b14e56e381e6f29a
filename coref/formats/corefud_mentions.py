"""Reading CorefUD's `Entity`, `SplitAnte` and `Bridge` attributes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from coref.document import Entity, Mention, Span
from coref.formats.corefud_fields import BracketFields
from coref.formats.files import BrokenFileError, place
from coref.formats.flat import Chains
from coref.report import LOST_MENTION, Report
from coref.thread import Range

_BRACKET = re.compile(r"(\(?)([^()]+)(\)?)")
_PART = re.compile(r"(.+)\[(\d{1,4})/(\d{1,4})\]")

_Row = tuple[int, int, str]  # a node, its line and its post
_Runs = list[tuple[int, int]]  # the first and the last node of each part of a discontinuous mention
# Its chain, what its bracket says after that, the rows on which it opens and closes, and its parts if it has several.
_Found = tuple[str, str, _Row, _Row, _Runs | None]


class Mentions:
    """One document's. Nodes are its words and empty nodes, which are not characters and so drop out of mentions."""

    def __init__(self, fields: BracketFields, path: Path, id: str, report: Report) -> None:
        self.fields, self.path, self.id, self.report = fields, path, id, report
        self.nodes: list[Range | None] = []
        self.cells: list[tuple[str, _Row]] = []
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
        self.cells += [(cell, (numbers[n], line + n, post)) for n, cell in enumerate(misc) if "Entity=" in cell]

    def entities(self) -> list[Entity]:
        chains, nodes, fields, details = Chains(self.path, self.id, self.report), self.nodes, self.fields, self.details
        for chain, written, (start, line, post), (stop, _, last_post), runs in list(self._whole(self._matched())):
            attributes, kind, said, positions = fields[written]
            first, last = nodes[start], nodes[stop]
            ranges = ((first[0], last[1]),) if first and last and not runs else self._ranges(runs or [(start, stop)])
            if post != last_post or not ranges:
                why = "crosses posts" if ranges else "is only an empty node, which has no characters"
                self.report.add(LOST_MENTION, f"A mention of {chain} {why}.", self.id, place(self.path, line))
                continue
            head = None
            if positions:
                own = [node for a, b in runs for node in nodes[a : b + 1]] if runs else nodes[start : stop + 1]
                if positions[1] < len(own) and (low := own[positions[0]]) and (high := own[positions[1]]):
                    head = low if low is high else (low[0], high[1])
            if kind:
                details[chain].setdefault("type", kind)
            if said:
                details[chain].update(said)
            chains.add(chain, Mention(Span(post, ranges), head, attributes), line)
        entities = chains.entities(details)
        ids = {entity.id for entity in entities}
        return [replace(e, members=tuple(filter(ids.__contains__, e.members))) if e.members else e for e in entities]

    def _matched(self) -> list[_Found]:
        """Each pair of brackets, in the order in which they close. A part's chain is still its label: `e1[1/2]`."""
        found: list[_Found] = []
        opened: defaultdict[str, list[tuple[str, _Row]]] = defaultdict(list)
        id_first = self.fields.id_position == 0
        for cell, row in self.cells:
            brackets = cell[7:] if "|" not in cell and cell[:7] == "Entity=" else self._brackets(cell, row[1])
            for opens, content, closes in _BRACKET.findall(brackets):
                label, _, written = content.partition("-")
                if written and not id_first:
                    label, written = self.fields.split(content)
                if opens and label:
                    if closes:
                        found.append((label, written, row, row, None))
                    else:
                        opened[label].append((written, row))
                elif closes and (waiting := opened[label]):
                    written, start = waiting.pop()
                    found.append((label, written, start, row, None))
                elif closes and label:
                    raise BrokenFileError(self.path, row[1], f"A mention of {label} closes, but none is open.")
                else:
                    raise BrokenFileError(self.path, row[1], f"{content!r:.60} is no bracket.")
        self._refuse_unfinished([(row, label) for label, waiting in opened.items() for _, row in waiting])
        return found

    def _brackets(self, cell: str, line: int) -> str:
        brackets = ""
        for attribute in cell.split("|"):
            name, _, value = attribute.partition("=")
            if name == "Entity":
                brackets += value
            elif name in ("SplitAnte", "Split", "Bridge"):
                self._links(name, value, line)
        return brackets

    def _whole(self, pairs: list[_Found]) -> Iterator[_Found]:
        """With the parts of each discontinuous mention joined."""
        begun: defaultdict[str, list[_Found]] = defaultdict(list)  # by the label of their next part
        for pair in pairs:
            if pair[0][-1] != "]" or not (part := _PART.fullmatch(pair[0])):
                yield pair
                continue
            label, written, start, stop, _ = pair
            runs = [(start[0], stop[0])]
            if int(part[2]) > 1:
                if not begun[label]:
                    raise BrokenFileError(self.path, start[1], f"{label} opens without the part before it.")
                _, written, start, _, earlier = begun[label].pop()
                runs[:0] = earlier or ()
            if int(part[2]) < int(part[3]):
                begun[f"{part[1]}[{int(part[2]) + 1}/{part[3]}]"].append((part[1], written, start, stop, runs))
            else:
                yield part[1], written, start, stop, runs
        self._refuse_unfinished([(row, chain) for waiting in begun.values() for chain, _, row, _, _ in waiting])

    def _refuse_unfinished(self, unfinished: list[tuple[_Row, str]]) -> None:
        if unfinished:
            (_, line, _), chain = min(unfinished)
            raise BrokenFileError(self.path, line, f"A mention of {chain} opens here and is never finished.")

    def _ranges(self, runs: _Runs) -> tuple[Range, ...]:
        """Parts with no word between them are one range."""
        ranges: list[Range] = []
        stop = 0
        for first, last in runs:
            if words := list(filter(None, self.nodes[first : last + 1])):
                start = ranges.pop()[0] if ranges and not any(self.nodes[stop:first]) else words[0][0]
                ranges.append((start, words[-1][1]))
                stop = last + 1
        return tuple(ranges)

    def _links(self, kind: str, links: str, line: int) -> None:
        for link in links.split(","):
            if kind == "Bridge":
                self.report.add("link left out", f"Bridging ({link}) is not identity.", self.id, place(self.path, line))
                continue
            member, _, group = link.partition("<")
            members = self.details[group].get("members", ())
            self.details[group]["members"] = members if member in (*members, group) else (*members, member)
