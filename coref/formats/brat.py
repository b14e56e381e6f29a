"""brat standoff: NAME.txt, and NAME.ann with a line for each span, relation, attribute and note."""

import re
from collections import defaultdict
from itertools import count, pairwise
from pathlib import Path

from coref.document import Document, Mention
from coref.formats.brat_reader import APPOSITION, UNTYPED, read
from coref.formats.flat import flat_chains, flat_text
from coref.formats.names import file_name
from coref.report import Report
from coref.thread import Range

__all__ = ["HOLDS", "add_settings", "files", "name", "read"]

HOLDS = {"entity types", "attributes", "appositions", "mention notes"}

name = file_name

_WITHIN_A_LINE = re.compile(r"\S(?:[^\n\r\t\v\f\x1c-\x1e\x85\u2028\u2029]*\S)?")


def files(document: Document, report: Report) -> dict[str, str]:
    text, starts = flat_text(document.thread)
    chains = flat_chains(document, starts)
    ids = {mention.span: f"T{n}" for n, (_, mention) in enumerate((m for _, chain in chains for m in chain), 1)}
    numbers: defaultdict[str, count[int]] = defaultdict(lambda: count(1))
    spans, others, changed = [], [], {}

    def label(value: str) -> str:
        """brat's names have only these characters, and one that ends like `-1` would be read as a chain."""
        safe = re.sub(r"[^\w-]|-(?=\d+$)", "_", value) or "_"
        if safe != value:
            changed[value] = safe
        return safe

    def add(prefix: str, line: str) -> None:
        others.append(f"{prefix}{next(numbers[prefix])}\t{line}\n")

    def add_details(mention: Mention) -> None:
        for key, value in sorted(mention.attributes.items()):
            add("A", f"{label(key)} {ids[mention.span]} {label(value)}")
        if mention.apposition in ids:
            add("R", f"{APPOSITION} Arg1:{ids[mention.span]} Arg2:{ids[mention.apposition]}\t")
        if mention.note:
            add("#", f"AnnotatorNotes {ids[mention.span]}\t{' '.join(mention.note.split())}")

    for entity, chain in chains:
        for ranges, mention in chain:
            spans.append(f"{ids[mention.span]}\t{label(entity.type or UNTYPED)} {_fragments(text, ranges)}\n")
            add_details(mention)
        for (_, earlier), (_, later) in pairwise(chain):
            add("R", f"Coreference Arg1:{ids[later.span]} Arg2:{ids[earlier.span]}\t")
    for old, new in changed.items():
        report.add("label changed", f"The label {old!r} was written as {new!r}.", document.thread.id)
    return {".txt": text, ".ann": "".join(spans + others)}


def _fragments(text: str, ranges: list[Range]) -> str:
    """A span cannot hold a line break or a tab, so it is written in fragments around them."""
    found = [piece for part in ranges for piece in _WITHIN_A_LINE.finditer(text, *part)]
    return ";".join(f"{piece.start()} {piece.end()}" for piece in found) + "\t" + " ".join(piece[0] for piece in found)


def add_settings(folder: Path) -> None:
    """brat marks as an error whatever annotation.conf does not declare."""
    types, values = {UNTYPED}, defaultdict(set)
    for path in folder.glob("*.ann"):
        lines = path.read_text(encoding="utf-8")
        types.update(re.findall(r"^T\d+\t(\S+)", lines, re.MULTILINE))
        for key, value in re.findall(r"^A\d+\t(\S+) \S+ (\S+)", lines, re.MULTILINE):
            values[key].add(value)
    settings = [
        *("[entities]", *sorted(types), "", "[relations]"),
        *(f"{relation}\tArg1:<ENTITY>, Arg2:<ENTITY>" for relation in ("Coreference", APPOSITION)),
        *("<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>", "", "[events]", "", "[attributes]"),
        *(f"{key}\tArg:<ENTITY>, Value:{'|'.join(sorted(values[key]))}" for key in sorted(values)),
    ]
    (folder / "annotation.conf").write_text("\n".join(settings) + "\n", encoding="utf-8")
