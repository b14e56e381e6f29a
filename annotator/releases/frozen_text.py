"""A document's text as a release keeps it. Sentences are copied as they are stored, which is quick."""

import json
from collections.abc import Mapping
from dataclasses import replace

from annotator.models import FrozenDocument
from coref.document import Document as DocumentValue
from coref.formats.goldthread import document_from_json, document_to_json
from coref.report import Report
from corpus.documents import load_thread
from corpus.models import Document
from corpus.stored_sentences import dump_sentences, load_sentences


def copy_text(document: Document) -> str:
    """As it was at `document.edition`. The caller holds its lock."""
    text = DocumentValue(load_thread(document), (), None, document.project.language, document.conll_header or None)
    return _dump(text, dict(document.posts.filter(edition__lte=document.edition).values_list("key", "sentences")))


def dump_text(text: DocumentValue) -> str:
    sentences = {post: dump_sentences(found) for post, found in (text.sentences or {}).items()}
    return _dump(replace(text, sentences=None), sentences)


def load_text(frozen: FrozenDocument) -> DocumentValue:
    text, sentences = json.loads(frozen.text)
    loaded = {post: load_sentences(found) for post, found in sentences.items()}
    return replace(document_from_json(text, Report()), sentences=loaded)


def _dump(text: DocumentValue, sentences: Mapping[str, str]) -> str:
    return json.dumps([document_to_json(text), sentences], ensure_ascii=False, separators=(",", ":"))
