"""The keys that resolvers are measured against."""

import json
from collections import Counter
from pathlib import Path

from coref.document import Document, Span
from coref.formats import read_documents
from coref.report import Report


def read_threads(folder: Path, half: str) -> list[Document]:
    ids = json.loads((folder / "threads" / "halves.json").read_text(encoding="utf-8"))[half]
    return [d for d in read_documents(folder / "threads" / "a.jsonl", Report()) if d.thread.id in ids]


def right_spans(key: Document, response: Document) -> set[Span]:
    """Those that the key has, in the entity that it gives to most of their own entity, and to more than one."""
    in_key = {mention.span: entity.id for entity, mention in key.mentions()}
    right = set()
    for entity in response.entities:
        spans = [mention.span for mention in entity.mentions if mention.span in in_key]
        for id, count in Counter(in_key[span] for span in spans).most_common(1):
            if count >= min(len(entity.mentions), 2):
                right |= {span for span in spans if in_key[span] == id}
    return right
