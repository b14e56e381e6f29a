"""Comment-to-article F1: which words in the comments refer to which entities of the article.

It counts the mentions in comments whose entity is also mentioned in the title or the article. One is right when both
sides have it, and their two entities share a mention in the title or the article.
"""

from collections.abc import Iterable, Sequence

from coref.document import Span
from coref.metrics.counts import Counts
from coref.metrics.overlap import Overlap
from coref.thread import ARTICLE, TITLE


def comment_to_article(table: Overlap) -> Counts:
    right = len(linked_to_article(table.shared.values()))
    return Counts(right, len(linked_to_article(table.key)), right, len(linked_to_article(table.response)))


def linked_to_article(chains: Iterable[Sequence[Span]]) -> list[Span]:
    linked = []
    for chain in chains:
        in_comments = [span for span in chain if span.post not in (TITLE, ARTICLE)]
        if len(in_comments) < len(chain):
            linked += in_comments
    return linked
