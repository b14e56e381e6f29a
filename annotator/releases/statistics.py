"""What a release holds, counted."""

from collections import Counter, defaultdict
from typing import Any

from annotator.releases.layout import GOLD, SPLITS
from coref.document import Document as DocumentValue
from coref.speakers import speakers
from coref.thread import ARTICLE, TITLE


class Statistics:
    def __init__(self) -> None:
        self.splits: dict[str, Counter[str]] = {split: Counter() for split in SPLITS}  # of the gold
        self.layers: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.origins: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.documents: list[dict[str, Any]] = []

    def add(self, owner: str, split: str, document: DocumentValue) -> None:
        counts = _count(document)
        self.layers[owner].update(counts, documents=1)
        self.origins[owner].update(mention.origin for _, mention in document.mentions())
        if owner == GOLD:
            self.splits[split].update(counts, documents=1)
            thread = document.thread
            source = {"url": thread.url, "published": thread.article.published, "incomplete": thread.incomplete}
            self.documents.append({"name": thread.id, "split": split, **source, **counts})

    def as_json(self) -> dict[str, Any]:
        layers = {owner: {**counts, "origins": self.origins[owner]} for owner, counts in sorted(self.layers.items())}
        return {"splits": self.splits, "layers": layers, "by_document": self.documents}


def _count(document: DocumentValue) -> dict[str, int]:
    sentences = [sentence for found in (document.sentences or {}).values() for sentence in found]
    comments = [comment for comment in document.thread.comments if not comment.deleted]
    speaker_of = speakers(document.thread)
    in_article = [
        [mention.span.post in (TITLE, ARTICLE) for mention in entity.mentions] for entity in document.entities
    ]
    return {
        "comments": len(comments),
        "commenters": len({speaker_of[comment.id] for comment in comments}),
        "sentences": len(sentences),
        "tokens": sum(len(sentence.tokens) for sentence in sentences),
        "mentions": sum(map(len, in_article)),
        "entities": len(in_article),
        "singletons": sum(len(places) == 1 for places in in_article),
        "comment_to_article": sum(places.count(False) for places in in_article if any(places)),
    }
