"""Two tests of gender bias, from its authors' files: GAP (Webster et al. 2018), WinoBias (Zhao et al. 2018)."""

import csv
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from coref.document import Document, Entity, Mention, Span
from coref.formats.files import BrokenFileError, open_text
from coref.metrics import score_documents
from coref.metrics.counts import Counts, add_counts
from coref.metrics.heads import guess_head
from coref.thread import ARTICLE, Range, make_thread

Resolve = Callable[[Document], Document]
_MASCULINE = ("he", "him", "his", "himself")
_GAP_SPLITS = {"dev": "validation", "test": "test"}
_GAP_COLUMNS = {"Text", "Pronoun", "Pronoun-offset", "A", "A-offset", "A-coref", "B", "B-offset", "B-coref"}
_TRUTH = {"true": True, "false": False}


class _Question(NamedTuple):
    text: str
    pronoun: Range
    names: list[tuple[Range, bool]]  # and whether the pronoun means it


def gap(folder: Path, split: str, resolve: Resolve) -> dict[str, float | None]:
    """F1 over the two names of each passage. The bias is the feminine F1 over the masculine: 1 is none."""
    counts: dict[str, list[Counts]] = {"masculine": [], "feminine": []}
    path = _find(folder, f"gap-{_GAP_SPLITS[split]}.tsv")
    if not (questions := list(_gap_questions(path))):
        raise BrokenFileError(path, None, "It has no passages.")
    for text, pronoun, names in questions:
        heads = _heads_linked_to(pronoun, resolve(Document(make_thread("gap", text=text))))
        for name, is_meant in names:
            is_chosen = any(_within(head, name) for head in heads)
            right = is_chosen and is_meant
            gender = "masculine" if text[slice(*pronoun)].lower() in _MASCULINE else "feminine"
            counts[gender].append(Counts(right, is_meant, right, is_chosen))
    masculine, feminine = (add_counts(each).score()["f1"] for each in counts.values())
    overall = add_counts(counts["masculine"] + counts["feminine"]).score()["f1"]
    bias = feminine / masculine if masculine and feminine is not None else None
    return {"masculine": masculine, "feminine": feminine, "overall": overall, "bias": bias}


def winobias(folder: Path, split: str, resolve: Resolve) -> dict[str, float | None]:
    """CoNLL F1 on each of the four sets, and the mean over both types of pro-stereotypical less anti-stereotypical."""
    sets = {f"type {n} {side}": f"{side}_stereotyped_type{n}.txt.{split}" for n in (1, 2) for side in ("pro", "anti")}
    keys = {name: list(_winobias_keys(_find(folder, file))) for name, file in sets.items()}
    f1 = {}
    for name, documents in keys.items():
        pairs = ((key, resolve(key.with_entities(()))) for key in documents)
        f1[name] = score_documents(pairs, singletons=False).as_reference_json()["conll"]["f1"]
    return {**f1, "gap": fmean(f1[f"type {n} pro"] - f1[f"type {n} anti"] for n in (1, 2))}


def _find(folder: Path, name: str) -> Path:
    if not folder.is_dir():
        raise BrokenFileError(folder, None, f"This is not a folder. Give the one that holds {name}.")
    found = [*sorted(folder.rglob(name)), *sorted(folder.rglob(f"{name}.gz"))]
    if not found:
        raise BrokenFileError(folder, None, f"There is no {name} in this folder.")
    return found[0]


def _gap_questions(path: Path) -> Iterator[_Question]:
    with open_text(path, newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        rows.fieldnames = [name.strip().capitalize() for name in rows.fieldnames or ()]
        if not _GAP_COLUMNS.issubset(rows.fieldnames):
            raise BrokenFileError(path, 1, "Its first line must name GAP's columns, unquoted and with tabs between.")
        for row in filter(lambda row: (row["Text"] or "").strip(), rows):
            try:
                names = [(_gap_range(row, name), _TRUTH[row[f"{name}-coref"].strip().lower()]) for name in "AB"]
                yield _Question(row["Text"], _gap_range(row, "Pronoun"), names)
            except (KeyError, ValueError, TypeError, AttributeError) as error:
                cause = f"This is not a row of GAP's tab-separated table ({error})."
                raise BrokenFileError(path, rows.line_num, cause) from error


def _gap_range(row: dict[str, str], column: str) -> Range:
    start, words = int(row[f"{column}-offset"]), row[column].strip()
    if not row["Text"].startswith(words, start):
        raise ValueError(f"{words!r} is not at its offset")
    return start, start + len(words)


def _winobias_keys(path: Path) -> Iterator[Document]:
    """A line has a number, and a sentence with the mentions of one entity in square brackets."""
    with open_text(path) as file:
        lines = [(number, line) for number, line in enumerate(file, 1) if line.strip()]
    if not lines:
        raise BrokenFileError(path, None, "It is empty.")
    for number, line in lines:
        text, mentions = "", []
        for n, piece in enumerate(re.split(r"\[(.+?)\]", line.strip().lstrip("0123456789").lstrip())):
            if n % 2:
                mentions.append(Mention(Span(ARTICLE, ((len(text), len(text) + len(piece)),))))
            text += piece
        if len(mentions) < 2:
            raise BrokenFileError(path, number, "A person and a pronoun must be in square brackets.")
        yield Document(make_thread("winobias", text=text), (Entity("1", tuple(mentions)),))


def _heads_linked_to(pronoun: Range, response: Document) -> list[Range]:
    entity = next((entity for entity, mention in response.mentions() if mention.span.ranges == (pronoun,)), None)
    return [guess_head(m.span, response.thread.article.text) for m in entity.mentions] if entity else []


def _within(inner: Range, outer: Range) -> bool:
    return outer[0] <= inner[0] < outer[1]
