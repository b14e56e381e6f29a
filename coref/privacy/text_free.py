"""Documents without their text: the goldthread format with a length and a checksum in place of each post's words."""

import hashlib
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from coref.document import Document, Entity
from coref.formats.goldthread import document_from_json, document_to_json
from coref.json_fields import Fields
from coref.report import Report
from coref.thread import ARTICLE, MAX_POST_LENGTH, TITLE, Post

NOT_FOUND = "text not found"


def checksum(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def without_text(document: Document, attributes: Collection[str]) -> dict[str, Any]:
    """Entities' names, and mentions' attributes other than these, may quote the text, so they go with it."""

    def bare(entity: Entity) -> Entity:
        mentions = (
            replace(m, note=None, attributes={key: m.attributes[key] for key in m.attributes if key in attributes})
            for m in entity.mentions
        )
        return replace(entity, name=None, note=None, mentions=tuple(mentions))

    posts = document.thread.posts
    thread = replace(document.thread, posts=tuple(replace(post, text="") for post in posts))
    record = document_to_json(replace(document, thread=thread, entities=tuple(map(bare, document.entities))))
    texts = {post.id: {"length": len(post.text), "sha256": checksum(post.text)} for post in posts if post.text}
    return record | {"texts": texts}


def wanted_texts(record: object) -> dict[str, tuple[str, int]]:
    """Each post's checksum and length, by id."""
    fields = Fields(record)
    texts = fields.child("texts") or fields.refuse("texts", "the posts' lengths and checksums")
    wanted = {}
    for post in texts.value:
        entry = texts.child(post) or texts.refuse(post, "a length and a checksum")
        length = entry.value.get("length")
        if not isinstance(length, int) or not 0 < length <= MAX_POST_LENGTH:
            entry.refuse("length", f"a number from 1 to {MAX_POST_LENGTH:,}")
        wanted[post] = entry.required_name("sha256"), length
    return wanted


def with_text(record: dict[str, Any], found: Mapping[str, str], report: Report) -> Document | None:
    """`found` has texts by checksum. A post that is not there is reported, and stays empty and without mentions.

    Without its article there is no document.
    """
    wanted = wanted_texts(record)
    name = Fields(record).required_name("id")
    missing = {post for post, (digest, _) in wanted.items() if digest not in found}
    if ARTICLE in missing or (missing and missing == wanted.keys()):
        report.add(NOT_FOUND, "No source has this article as it was annotated, so the document is left out.", name)
        return None

    texts = {post: found.get(digest, " " * length) for post, (digest, length) in wanted.items()}
    comments = [c.value | {"text": texts.get(c.required_name("id"), "")} for c in Fields(record).children("comments")]
    filled = record | {"title": texts.get(TITLE, ""), "text": texts.get(ARTICLE, ""), "comments": comments}
    document = document_from_json(filled, report)
    for post in document.thread.posts:
        if post.id in missing:
            message = "No source has this post as it was annotated, so it is left out with its mentions."
            report.add(NOT_FOUND, message, name, f"post {post.id}")
    return _emptied(document, missing) if missing else document


def _emptied(document: Document, ids: Collection[str]) -> Document:
    def emptied(post: Post) -> Post:
        return replace(post, text="", quotes=(), deleted=post.is_comment) if post.id in ids else post

    thread = replace(document.thread, posts=tuple(map(emptied, document.thread.posts)))
    sentences = {post: [] if post in ids else found for post, found in (document.sentences or {}).items()}
    entities = [replace(e, mentions=tuple(m for m in e.mentions if m.span.post not in ids)) for e in document.entities]
    return replace(document, thread=thread, sentences=sentences).with_entities(entities)
