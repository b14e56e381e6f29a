"""jsonlines, as s2e, fastcoref and Maverick train from it: tokens by sentence, and clusters of token spans."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from coref.document import Document, Mention, Sentence, Span
from coref.errors import GoldthreadError
from coref.formats.files import json_line, json_records, located, place, stem
from coref.formats.flat import SPEAKER_CHANGES, Chains, TokenText, flat_document
from coref.formats.grid import Grid
from coref.formats.names import conll_name, is_flat, make_header
from coref.json_fields import Fields
from coref.report import Report
from coref.thread import ARTICLE

HOLDS = {"tokens", "speakers"}

_NAME_AND_PART = re.compile(r"(.+)_(0|[1-9]\d{0,2})")
_READ = {"doc_key", "conll_header", "sentences", "tokens", "text", "speakers", "pos", "clusters", "predicted_clusters"}


def name(document: Document) -> str:
    """The CoNLL name and part, as s2e joins them to find a document in the CoNLL file of the same corpus."""
    thread, header = document.thread, document.conll_header
    if header == thread.id or (header is None and is_flat(thread)):
        return thread.id
    return "{}_{}".format(*conll_name(document))


def write(documents: Iterable[Document], report: Report) -> Iterator[str]:
    for document in documents:
        grid, key = Grid(document, report), name(document)
        record = {
            "doc_key": key,
            "sentences": [row.words for row in grid.rows],
            "speakers": [[speaker] * len(row.words) for row, speaker in zip(grid.rows, grid.speakers(), strict=True)],
            "clusters": [[placed.runs[0] for placed in chain] for _, chain in grid.chains(crossing=True)],
        }
        header = document.conll_header
        yield json_line(record if header in (None, _header(key)) else record | {"conll_header": header})


def _header(key: str) -> str | None:
    if re.fullmatch(r"\(.*\); part \d{1,9}", key):
        return key
    match = _NAME_AND_PART.fullmatch(key)
    return make_header(match[1], int(match[2])) if match else None


def read(path: Path, report: Report) -> Iterator[Document]:
    for number, (line, record) in enumerate(json_records(path), 1):
        with located(path, line):
            yield _document(Fields(record), f"{stem(path)}-{number}", path, line, report)


def _document(fields: Fields, unnamed: str, path: Path, line: int, report: Report) -> Document:
    key = fields.name("doc_key") or unnamed

    def note(kind: str, message: str) -> None:
        report.add(kind, message, key, place(path, line))

    if "subtoken_map" in fields.value:
        raise GoldthreadError('It holds subwords ("subtoken_map"). Convert its clusters to words first.')
    if others := sorted(fields.value.keys() - _READ):
        note("fields left out", f"These fields are not read: {', '.join(others)}.")
    # A resolver's output repeats the gold clusters of its input beside its own.
    clusters = "clusters" if fields.value.get("predicted_clusters") is None else "predicted_clusters"
    if clusters != "clusters" and fields.value.get("clusters"):
        note("fields left out", 'It has "predicted_clusters", which were read, and "clusters", which were not.')

    tokens, sentences = TokenText(), None
    if "sentences" in fields.value or "tokens" in fields.value:
        sentences = list(_sentences(fields, tokens))
        if any(len(set(speakers)) > 1 for speakers in fields.items("speakers") if isinstance(speakers, list)):
            note("speakers changed", SPEAKER_CHANGES)
    text = str(tokens) if sentences is not None else fields.text("text") or fields.refuse("sentences", "a list")

    chains = Chains(path, key, report)
    for number, cluster in enumerate(fields.items(clusters, list)):
        for pair in cluster:
            if sentences is None:  # fastcoref's form: characters, with an exclusive end
                span = Span(ARTICLE, (fields.range(clusters, pair, len(text)),))
            else:
                span = _token_span(pair, tokens, clusters)
            chains.add(str(number), Mention(span), line)
    document = flat_document(key, text, chains.entities(), sentences)
    return replace(document, conll_header=fields.text("conll_header") or _header(key))


def _sentences(fields: Fields, text: TokenText) -> Iterator[Sentence]:
    nested = "sentences" in fields.value
    rows = fields.items("sentences", list) if nested else [fields.items("tokens", str)]

    def column(key: str) -> list[list[str]]:
        found = fields.items(key)
        if found and not isinstance(found[0], list):  # one list for the whole document
            rest = iter(found)
            found = [[next(rest, None) for _ in row] for row in rows]
        shape = [len(row) if isinstance(row, list) and set(map(type, row)) <= {str, int} else None for row in found]
        if found and shape != list(map(len, rows)):
            fields.refuse(key, "one string for each token")
        return [list(map(str, row)) for row in found] or [[] for _ in rows]

    for words, speakers, tags in zip(
        column("sentences" if nested else "tokens"), column("speakers"), column("pos"), strict=True
    ):
        if words:
            speaker = next((found for found in speakers if found not in ("-", "_", "")), None)
            yield Sentence(text.add([word.strip() or "_" for word in words]), speaker, tags or ())


def _token_span(pair: object, text: TokenText, field: str) -> Span:
    match pair:
        case [int() as first, int() as last] if 0 <= first <= last < len(text.tokens):
            return text.span(first, last)
    raise GoldthreadError(
        f'"{field}" has {str(pair)[:60]}, which is not a first and a last token among the {len(text.tokens):,}. '
        "They count from 0 over the whole document, and the end is inclusive."
    )
