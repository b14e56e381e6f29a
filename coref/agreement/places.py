"""Where a link runs. Each function takes chains in reading order and picks the mentions that have such a link.

Given the mentions that two layers' entities share, the same function picks those on whose link the layers agree.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from coref.document import Span
from coref.metrics.comment_to_article import linked_to_article
from coref.thread import ARTICLE, TITLE

_ARTICLE_POSTS = (TITLE, ARTICLE)


def within_article(chains: Iterable[Sequence[Span]]) -> list[Span]:
    return [span for chain in chains for span in chain[1:] if span.post in _ARTICLE_POSTS]


def within_comment(chains: Iterable[Sequence[Span]]) -> list[Span]:
    steps = (step for chain in chains for step in pairwise(chain))
    return [span for before, span in steps if span.post == before.post and span.post not in _ARTICLE_POSTS]


def comment_to_comment(chains: Iterable[Sequence[Span]]) -> list[Span]:
    in_comments = ([span for span in chain if span.post not in _ARTICLE_POSTS] for chain in chains)
    return [span for chain in in_comments for span in chain if span.post != chain[0].post]


PLACES: dict[str, tuple[str, Callable[[Iterable[Sequence[Span]]], list[Span]]]] = {
    "within_article": ("Within the article", within_article),
    "comment_to_article": ("Comment to article", linked_to_article),
    "within_comment": ("Within a comment", within_comment),
    "comment_to_comment": ("Comment to comment", comment_to_comment),
}
