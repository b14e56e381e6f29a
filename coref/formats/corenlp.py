"""The XML or JSON that Stanford CoreNLP prints, so that its output can be scored or corrected. It is only read."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from coref.document import Document, Mention, Sentence, Span
from coref.formats.files import BrokenFileError, json_records, located, open_text, place, stem
from coref.formats.flat import Chains, TokenText, flat_document
from coref.formats.markup import parse_xml
from coref.json_fields import Fields
from coref.report import Report
from coref.thread import ARTICLE

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}


class _Token(NamedTuple):
    word: str | None
    tag: str | None


class _Place(NamedTuple):
    """Of a mention. Sentences and tokens count from 1, and the end is exclusive."""

    chain: str
    numbers: Sequence[str | None]  # sentence, start, end and head
    line: int


def read(path: Path, report: Report) -> Iterator[Document]:
    with open_text(path, errors="replace") as file:
        is_json = file.read(1000).lstrip().startswith(("{", "["))
    return _read_json(path, report) if is_json else _read_xml(path, report)


def _read_xml(path: Path, report: Report) -> Iterator[Document]:
    for element in parse_xml(path).iterfind("document"):
        sentences = [
            [_Token(token.findtext("word"), token.findtext("POS")) for token in sentence.iterfind("tokens/token")]
            for sentence in element.iterfind("sentences/sentence")
        ]
        mentions = [
            _Place(str(n), [*map(mention.findtext, ("sentence", "start", "end", "head"))], mention.sourceline)
            for n, chain in enumerate(element.iterfind("coreference/coreference"), 1)
            for mention in chain.iterfind("mention")
        ]
        yield _document(element.findtext("docId"), sentences, mentions, path, report)


def _read_json(path: Path, report: Report) -> Iterator[Document]:
    for line, record in json_records(path):
        with located(path, line):
            fields = Fields(record)
            sentences = [
                [_Token(t.text("originalText") or t.text("word"), t.text("pos")) for t in sentence.children("tokens")]
                for sentence in fields.children("sentences")
            ]
            chains = fields.child("corefs") or fields.refuse("corefs", "an object")
            mentions = [
                _Place(chain, [*map(mention.name, ("sentNum", "startIndex", "endIndex", "headIndex"))], line)
                for chain in chains.value
                for mention in chains.children(chain)
            ]
            yield _document(fields.name("docId"), sentences, mentions, path, report)


def _document(
    id: str | None, found: list[list[_Token]], mentions: list[_Place], path: Path, report: Report
) -> Document:
    id = (id or "").strip() or stem(path)
    text, sentences = TokenText(), []
    for tokens in found:
        words = [(token.word or "").strip() or "_" for token in tokens]
        tags = [token.tag or "" for token in tokens]
        sentences.append(Sentence(text.add([_BRACKETS.get(w, w) for w in words]), tags=tags if all(tags) else ()))
    chains = Chains(path, id, report)
    for mention in mentions:
        chains.add(mention.chain, _mention(mention, sentences, path), mention.line)
    report.add("annotations left out", "Only words, parts of speech and chains are read.", id, place(path))
    return flat_document(id, str(text), chains.entities(), sentences)


def _mention(at: _Place, sentences: list[Sentence], path: Path) -> Mention:
    found = [(number or "").strip() for number in at.numbers]
    sentence, start, end, head = (int(value) - 1 if value.isdecimal() and len(value) < 10 else -1 for value in found)
    tokens = sentences[sentence].tokens if 0 <= sentence < len(sentences) else ()
    if not 0 <= start < end <= len(tokens):
        raise BrokenFileError(path, at.line, "The mention's sentence, start and end are not in the text.")
    span = Span(ARTICLE, ((tokens[start][0], tokens[end - 1][1]),))
    return Mention(span, tokens[head] if start <= head < end else None)
