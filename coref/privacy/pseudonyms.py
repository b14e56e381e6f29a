"""Stable pseudonyms for the speakers of a document."""

import hmac
import re
from base64 import b32encode
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from coref.document import Document, Entity, Mention
from coref.privacy.handles import Handles, with_handles_replaced
from coref.report import Report
from coref.speakers import is_anonymous
from coref.thread import ARTICLE, Post, Thread

_LENGTH = 8  # trainers put the speaker into the model's input, so it has to be short


def pseudonym(secret: bytes, role: str, name: str, length: int = _LENGTH) -> str:
    """Without the secret, nobody can test a guess at the name."""
    digest = hmac.digest(secret, f"{role}\n{name}".encode(errors="replace"), "sha256")
    return f"{role}_{b32encode(digest).decode().lower()[:length]}"


def is_pseudonym(author: str | None) -> bool:
    return bool(re.fullmatch(rf"(user|anon)_[a-z2-7]{{{_LENGTH},}}", author or ""))


def _author_pseudonym(secret: bytes, thread: Thread, post: Post, length: int) -> str | None:
    """One name has one pseudonym in all documents. Each anonymous author has their own."""
    if not post.author:
        return None
    if is_anonymous(post.author):
        return pseudonym(secret, "anon", f"{thread.id}\n{post.id if post.is_comment else ARTICLE}", length)
    return pseudonym(secret, "user", post.author, length)


def pseudonymised(document: Document, secret: bytes, report: Report, *, in_text: bool = False) -> Document:
    """The document with pseudonyms for authors and speakers, also in entities' names, and with no notes.

    The text keeps its characters, unless `in_text` asks for the speakers' handles to be replaced there too.
    """
    thread = document.thread
    authors, speakers = _pseudonyms(document, secret)
    named = {post.author: authors[post.id] or "" for post in thread.posts if not is_anonymous(post.author)}
    handles = Handles({name: shown for name, shown in (named | speakers).items() if name}, thread)

    document = without_notes(document, report)
    sentences = document.sentences
    if speakers and sentences:
        sentences = {
            post: [replace(s, speaker=speakers[s.speaker]) if s.speaker else s for s in found]
            for post, found in sentences.items()
        }
    posts = tuple(replace(post, author=authors[post.id]) for post in thread.posts)
    ids = {entity.id: handles.replaced(entity.id) for entity in document.entities}
    if len(set(ids.values())) < len(ids):
        ids = {old: str(number) for number, old in enumerate(ids, 1)}
    entities = tuple(_entity(entity, ids, authors, handles) for entity in document.entities)
    pairs = zip(document.entities, entities, strict=True)
    if count := sum((old.name, old.kb_id) != (new.name, new.kb_id) for old, new in pairs):
        report.add(
            "entities renamed", f"Entities whose name or knowledge-base id told of a speaker: {count:,}.", thread.id
        )
    document = replace(document, thread=replace(thread, posts=posts), entities=entities, sentences=sentences)
    return with_handles_replaced(document, handles, report) if in_text else document


def without_notes(document: Document, report: Report) -> Document:
    """A note may name anyone in any way, so no replacing of names makes it safe to pass on."""
    count = sum(bool(entity.note) + sum(bool(m.note) for m in entity.mentions) for entity in document.entities)
    if not count:
        return document
    report.add("notes left out", f"Annotators' notes may name people, so {count:,} stayed behind.", document.thread.id)
    entities = (
        replace(entity, note=None, mentions=tuple(replace(m, note=None) if m.note else m for m in entity.mentions))
        for entity in document.entities
    )
    return replace(document, entities=tuple(entities))


def _pseudonyms(document: Document, secret: bytes) -> tuple[dict[str, str | None], dict[str, str]]:
    """Authors' by post id, and those of a flat file's speakers by name. Two that coincide are both made longer."""
    thread = document.thread
    names = {s.speaker for found in (document.sentences or {}).values() for s in found if s.speaker}
    full = 4 * _LENGTH
    authors = {post.id: _author_pseudonym(secret, thread, post, full) for post in thread.posts}
    speakers = {name: pseudonym(secret, "user", name, full) for name in sorted(names)}
    short = {long: long[: _LENGTH - full] for long in (*authors.values(), *speakers.values()) if long}
    uses = Counter(short.values())
    shown = {long: brief if uses[brief] == 1 else long for long, brief in short.items()}
    return (
        {post: long and shown[long] for post, long in authors.items()},
        {name: shown[long] for name, long in speakers.items()},
    )


def _entity(entity: Entity, ids: Mapping[str, str], authors: Mapping[str, str | None], handles: Handles) -> Entity:
    def mention(old: Mention) -> Mention:
        if not (old.attributes or old.candidates):
            return old
        attributes = {key: handles.replaced(value) for key, value in old.attributes.items()}
        candidates = tuple((ids.get(other, other), score) for other, score in old.candidates)
        return replace(old, attributes=attributes, candidates=candidates)

    name, kb_id = entity.name, entity.kb_id
    if entity.speaker:
        name, kb_id = name and authors.get(entity.speaker), None
    elif name and (shown := handles.in_entity_name(name)) != name:
        name, kb_id = shown, None  # a knowledge base would say who it is
    members = tuple(ids[member] for member in entity.members)
    mentions = tuple(map(mention, entity.mentions))
    return replace(entity, id=ids[entity.id], name=name, kb_id=kb_id, members=members, mentions=mentions)
