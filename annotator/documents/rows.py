"""A thread's posts as a preview shows them."""

from collections.abc import Sequence
from typing import NamedTuple

from django.core.paginator import Page, Paginator

from coref.thread import Post, Thread, depths
from corpus.documents import load_posts
from corpus.models import Document

_DEEPEST_INDENT = 6
_POSTS_A_PAGE = 200


class PostRow(NamedTuple):
    post: Post
    indent: int

    @property
    def pieces(self) -> list[tuple[str, bool]]:
        """The text, cut at its quotations, and whether each piece is one."""
        edges = [0, *(edge for quote in self.post.quotes for edge in quote), len(self.post.text)]
        pieces = [(self.post.text[edges[n] : edges[n + 1]], n % 2 == 1) for n in range(len(edges) - 1)]
        return [(text.strip("\n"), is_quoted) for text, is_quoted in pieces if text.strip()]


def post_rows(thread: Thread) -> list[PostRow]:
    """The article and the comments."""
    depth = depths(thread)
    return [PostRow(post, min(depth[post.id], _DEEPEST_INDENT)) for post in thread.posts[1:]]


def page_of_posts(document: Document, number: str | None) -> tuple[Page[int], list[tuple[PostRow, int | None]]]:
    """Each row comes with its stored post's id."""
    page = Paginator(range(1, document.comment_count + 2), _POSTS_A_PAGE).get_page(number)
    posts = document.posts.filter(position__range=(page[0], page[-1])).order_by("position")
    ids = dict(posts.values_list("key", "pk"))
    return page, [(row, ids.get(row.post.id)) for row in _stored_rows(document, load_posts(posts))]


def _stored_rows(document: Document, posts: Sequence[Post]) -> list[PostRow]:
    """For some of the document's posts. Of the rest, only their ancestors' ids are read."""
    parents = {post.id: post.parent for post in posts}
    for _ in range(_DEEPEST_INDENT):
        if unknown := set(filter(None, parents.values())) - parents.keys():
            parents.update(document.posts.filter(key__in=unknown).values_list("key", "parent"))

    def indent(parent: str | None, depth: int = 0) -> int:
        return indent(parents.get(parent), depth + 1) if parent and depth < _DEEPEST_INDENT else depth

    return [PostRow(post, indent(post.parent)) for post in posts]
