"""What a page says about itself in JSON-LD, in schema.org's terms."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from lxml.html import HtmlElement

from coref.thread import Post
from corpus.sources.dates import read_date
from corpus.sources.markup import html_to_text
from corpus.sources.pages.comments import link
from corpus.sources.pages.identities import derived_id, id_in_link

Node = dict[str, Any]

_POSTING = re.compile(r"Article|Posting|Question|Report|Recipe")
_CDATA = re.compile(r"\A[\s/*]*<!\[CDATA\[[\s/*]*|\]\]>[\s/*]*\Z")
_REPLY_PROPERTIES = ("comment", "comments", "acceptedAnswer", "suggestedAnswer")


@dataclass(frozen=True, slots=True)
class LinkedData:
    posting: Post  # the article or opening post, with empty text where the page gives none
    headline: str
    comment_count: int | None
    comments: list[Post]


def read_linked_data(root: HtmlElement) -> LinkedData:
    nodes = [node for script in root.iter("script") for node in _nodes(script)]
    by_id = {node["@id"]: node for node in nodes if isinstance(node.get("@id"), str) and "name" in node}
    posting = next((node for node in nodes if _POSTING.search(str(node.get("@type") or node.get("type")))), {})
    loose = [node for node in nodes if node.get("@type") in ("Comment", "UserComments")]
    count = str(posting.get("commentCount", ""))
    return LinkedData(
        _post(posting, by_id),
        html_to_text(_string(posting.get("headline")))[0],
        int(count) if count.isdecimal() and len(count) < 9 else None,
        _comments(_replies(posting) or loose, by_id),
    )


def _nodes(script: HtmlElement) -> Iterator[Node]:
    if "ld+json" not in script.get("type", ""):
        return
    try:
        waiting = _objects(json.loads(_CDATA.sub("", script.text or ""), strict=False))[::-1]
    except (ValueError, RecursionError):
        return  # broken JSON-LD is common, and the markup says the same
    while waiting:
        node = waiting.pop()
        yield node
        waiting += [*_objects(node.get("@graph")), *_objects(node.get("mainEntity"))][::-1]


def _objects(value: object) -> list[Node]:
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, dict)]


def _string(value: object) -> str:
    value = value[0] if isinstance(value, list) and value else value
    return str(value) if isinstance(value, str | int) else ""


def _replies(node: Node) -> list[Node]:
    return [reply for name in _REPLY_PROPERTIES for reply in _objects(node.get(name))]


def _comments(top: list[Node], by_id: dict[str, Node]) -> list[Post]:
    comments: list[Post] = []
    parent_ids: list[str | None] = []
    waiting: list[tuple[Node, str | None]] = [(node, None) for node in reversed(top)]
    while waiting:
        node, parent = waiting.pop()
        comments.append(_post(node, by_id))
        parent_ids.append(parent or next(map(_own_id, _objects(node.get("parentItem"))), None))
        waiting += [(reply, comments[-1].id) for reply in reversed(_replies(node))]
    positions: dict[str | None, int] = {comment.id: position for position, comment in enumerate(comments)}
    return link(comments, [positions.get(parent) for parent in parent_ids], [False] * len(comments))


def _own_id(node: Node) -> str | None:
    names = (
        id_in_link(_string(node.get("@id"))),
        id_in_link(_string(node.get("url"))),
        _string(node.get("identifier")),
    )
    return next(filter(None, names), None)


def _post(node: Node, by_id: dict[str, Node]) -> Post:
    text, quotes = html_to_text(_string(node.get("text") or node.get("commentText") or node.get("description")))
    person = node.get("author") or node.get("creator")
    names = [_string(by_id.get(_string(it.get("@id")), it).get("name")) for it in _objects(person)]
    author = html_to_text(", ".join(filter(None, names)) or _string(person))[0] or None
    published = read_date(_string(node.get("datePublished") or node.get("dateCreated") or node.get("commentTime")))
    own_id = _own_id(node) or derived_id(author, published, text)
    return Post(own_id, text, author, published, quotes=quotes, deleted=not text)
