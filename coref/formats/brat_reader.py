"""Reading brat. It has no chains of its own, so each project has its convention, and the common ones are known here."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from coref.characters import same_words
from coref.document import Document, Mention, Span
from coref.formats.files import BrokenFileError, open_text, place, read_text, stem, text_beside
from coref.formats.flat import IDENTITY, Chains, connected, flat_document, typed_by_label
from coref.report import LOST_MENTION, Report
from coref.thread import ARTICLE, Range

UNTYPED = "Mention"
APPOSITION = "Apposition"

_SPAN = re.compile(r"(\S+) (\d{1,9} \d{1,9}(?:; ?\d{1,9} \d{1,9})*)(?:\t(.*))?")
_CHAIN_AS_TYPE = re.compile(r".+-\d+")  # LitBank: "Alice-1"


class _Marked(NamedTuple):
    type: str
    ranges: list[Range]
    quoted: str
    line: int


def read(path: Path, report: Report) -> Iterator[Document]:
    source = text_beside(path, f"{stem(path)}.txt")
    annotations = _Annotations(path)
    text, spans = _placed(annotations.spans, read_text(source, newline=""), path)
    id = stem(path)
    chain_of, labels = annotations.chains(spans)
    chains = Chains(path, id, report)
    for own, chain in chain_of.items():
        line = annotations.spans[own].line
        if not spans[own].ranges:
            report.add(LOST_MENTION, f"{own} has no characters.", id, place(path, line))
            continue
        label = {"label": labels[own]} if labels.get(own, UNTYPED) != UNTYPED else {}
        mention = Mention(
            spans[own],
            attributes=annotations.attributes[own] | label,
            apposition=spans.get(annotations.appositions.get(own, "")),
            note=annotations.notes.get(own),
        )
        chains.add(chain, mention, line)
    for what, count in annotations.unread.items():
        report.add("annotations left out", f"Not read as coreference: {what} ({count:,}).", id, place(path))
    yield flat_document(id, text, ()).with_entities(list(map(typed_by_label, chains.entities())))


class _Annotations:
    def __init__(self, path: Path) -> None:
        self.spans: dict[str, _Marked] = {}
        self.links: list[tuple[str, str]] = []
        self.appositions: dict[str, str] = {}
        self.attributes: defaultdict[str, dict[str, str]] = defaultdict(dict)
        self.notes: dict[str, str] = {}
        self.triggers: set[str] = set()  # spans that mark an event
        self.unread: Counter[str] = Counter()
        with open_text(path) as file:
            rows = [(n, *_row(line, path, n)) for n, line in enumerate(file, 1) if line.strip()]
        self._defined = {id for _, id, _ in rows}
        for line, id, rest in rows:
            if id[0] == "T":
                self._add_span(id, rest, path, line)
                continue
            fields, _, words = rest.partition("\t")
            kind, *arguments = fields.split() or [""]
            targets = [argument.rpartition(":")[2] for argument in (arguments[:1] if id[0] in "AMN#" else arguments)]
            if not (targets or id[0] == "E") or not self._defined.issuperset(targets):
                raise BrokenFileError(path, line, f"{id} must refer to annotations that are in the file.")
            self._add(id, kind, arguments, targets, words)

    def _add_span(self, id: str, rest: str, path: Path, line: int) -> None:
        if not (match := _SPAN.fullmatch(rest)) or id in self.spans:
            cause = f"{id} is defined twice." if match else f"{id} must have a type, a start and an end, and its text."
            raise BrokenFileError(path, line, cause)
        offsets = list(map(int, re.findall(r"\d+", match[2])))
        self.spans[id] = _Marked(match[1], list(zip(offsets[::2], offsets[1::2], strict=True)), match[3] or "", line)

    def _add(self, id: str, kind: str, arguments: list[str], targets: list[str], words: str) -> None:
        if id[0] == "E":  # DKPro writes a chain as events, each with the next one as an argument
            kind, _, trigger = kind.rpartition(":")
            if "coref" in kind.lower():
                self.links += [(id, other) for other in (trigger, *targets)]
            else:
                self.triggers.add(trigger)
                self.unread[f"{kind} events"] += 1
        elif id[0] == "R" and kind.lower().startswith("appos"):
            self.appositions[targets[0]] = targets[-1]
        elif id[0] == "*" or (id[0] == "R" and IDENTITY.search(kind)):
            self.links += [(target, targets[-1]) for target in targets]
        elif id[0] in "AM" and targets[0][0] == "T":
            self.attributes[targets[0]][kind] = " ".join(arguments[1:]) or "yes"
        elif id[0] == "#" and targets[0][0] == "T":
            self.notes[targets[0]] = words
        else:
            self.unread[f"{kind} {'relations' if id[0] == 'R' else 'annotations'}"] += 1

    def chains(self, spans: dict[str, Span]) -> tuple[dict[str, str], dict[str, str]]:
        """The chain and the label of each span that is a mention."""
        types = {id: marked.type for id, marked in self.spans.items()}
        named = {id: kind for id, kind in types.items() if _CHAIN_AS_TYPE.fullmatch(kind)}
        chain_of = connected([*self.links, *named.items()])
        linked = {id for link in self.links for id in link}
        # Where some spans are plainly coreference, the others belong to other layers.
        chosen = named or {id: kind for id, kind in types.items() if "coreferencelink" in kind.lower()}
        ids = [id for id in types if id in linked or (id in chosen if chosen else id not in self.triggers)]
        mentioned = {spans[id] for id in ids}
        stacked = {spans[id]: kind for id, kind in types.items() if named and id not in named}
        for id in sorted(types.keys() - set(ids) - self.triggers):
            if not (named and spans[id] in mentioned):
                self.unread[f"{types[id]} spans"] += 1
        labels = {id: stacked.get(spans[id], UNTYPED) if id in chosen else types[id] for id in ids}
        return {id: chain_of(id) for id in ids}, labels


def _row(line: str, path: Path, number: int) -> tuple[str, str]:
    id, tab, rest = line.rstrip("\n").partition("\t")
    if not (tab and id and id[0] in "TREAMN#*"):
        raise BrokenFileError(path, number, "A line must start with an id such as T1 or R1, and a tab.")
    return id, rest


def _placed(marked: dict[str, _Marked], text: str, path: Path) -> tuple[str, dict[str, Span]]:
    """Tools differ in whether offsets count a CR, a byte order mark or UTF-16 units. The quoted words settle it."""
    errors = []
    for candidate, locate in _readings(text):
        spans = {id: [(locate(start), locate(end)) for start, end in each.ranges] for id, each in marked.items()}
        wrong = next((id for id, each in marked.items() if not _fits(candidate, spans[id], each.quoted)), None)
        if wrong is None:
            return candidate, {id: _span(candidate, ranges) for id, ranges in spans.items()}
        words = " ".join(candidate[start:end] for start, end in spans[wrong])
        cause = f"At the offsets of {wrong} the text has {words[:80]!r}, not {marked[wrong].quoted[:80]!r}."
        errors.append(BrokenFileError(path, marked[wrong].line, cause))
    raise errors[0]


def _readings(text: str) -> Iterator[tuple[str, Callable[[int], int]]]:
    for candidate in (text, text.replace("\r\n", "\n"), f"\ufeff{text}", text.replace("\n", "\r\n")):
        yield candidate, int
    units = accumulate((1 + (char > "\uffff") for char in text), initial=0)
    offsets = defaultdict(lambda: -1, {unit: offset for offset, unit in enumerate(units)})
    yield text, offsets.__getitem__


def _fits(text: str, ranges: list[Range], quoted: str) -> bool:
    words = "".join(text[start:end] for start, end in ranges)
    within = all(0 <= start <= end <= len(text) for start, end in ranges)
    return within and (not quoted or same_words(words, quoted))


def _span(text: str, fragments: list[Range]) -> Span:
    """Fragments with only white space between them are one range."""
    ranges: list[Range] = []
    for start, end in sorted(fragment for fragment in fragments if fragment[0] < fragment[1]):
        if ranges and not text[ranges[-1][1] : start].strip():
            ranges[-1] = ranges[-1][0], max(end, ranges[-1][1])
        else:
            ranges.append((start, end))
    return Span(ARTICLE, tuple(ranges))
