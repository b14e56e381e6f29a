"""The XML that Stanford CoreNLP prints, so that its output can be scored or corrected. It is only read."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from coref.document import Document, Mention, Sentence, Span
from coref.formats.files import BrokenFileError, place, stem
from coref.formats.flat import Chains, TokenText, flat_document
from coref.formats.markup import parse_xml
from coref.report import Report
from coref.thread import ARTICLE

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}


def read(path: Path, report: Report) -> Iterator[Document]:
    for element in parse_xml(path).iterfind("document"):
        id = (element.findtext("docId") or "").strip() or stem(path)
        text, sentences = TokenText(), []
        for sentence in element.iterfind("sentences/sentence"):
            tokens = sentence.findall("tokens/token")
            words = [(token.findtext("word") or "").strip() or "_" for token in tokens]
            tags = [token.findtext("POS") for token in tokens]
            sentences.append(Sentence(text.add([_BRACKETS.get(w, w) for w in words]), tags=tags if all(tags) else ()))
        chains = Chains(path, id, report)
        for number, chain in enumerate(element.iterfind("coreference/coreference"), 1):
            for mention in chain.iterfind("mention"):
                chains.add(str(number), _mention(mention, sentences, path), mention.sourceline)
        report.add("annotations left out", "Only words, parts of speech and chains are read.", id, place(path))
        yield flat_document(id, str(text), chains.entities(), sentences)


def _mention(element: Any, sentences: list[Sentence], path: Path) -> Mention:
    """Sentences and tokens count from 1, and the end is exclusive."""
    found = [(element.findtext(field) or "").strip() for field in ("sentence", "start", "end", "head")]
    sentence, start, end, head = (int(value) - 1 if value.isdecimal() else -1 for value in found)
    tokens = sentences[sentence].tokens if 0 <= sentence < len(sentences) else ()
    if not 0 <= start < end <= len(tokens):
        raise BrokenFileError(path, element.sourceline, "The mention's sentence, start and end are not in the text.")
    span = Span(ARTICLE, ((tokens[start][0], tokens[end - 1][1]),))
    return Mention(span, tokens[head] if start <= head < end else None)
