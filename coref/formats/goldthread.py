"""Our own format: Thread JSON with a layer added, one document a line. It holds everything."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count, pairwise
from pathlib import Path
from typing import Any, cast, get_args

from coref.document import Document, Entity, Mention, Origin, Sentence, Span
from coref.errors import GoldthreadError
from coref.formats.files import json_line, json_records, located, place
from coref.formats.losses import EVERYTHING
from coref.json_fields import Fields
from coref.report import REPEATED_MENTION, Report
from coref.thread_json import thread_from_json, thread_to_json

VERSION = 1
SCHEMA = Path(__file__).with_name("goldthread.schema.json")
HOLDS = EVERYTHING

_COLUMNS = ("tags", "upos", "heads", "deps", "names")


def name(document: Document) -> str:
    return document.thread.id


def write(documents: Iterable[Document], report: Report) -> Iterator[str]:
    return (json_line(document_to_json(document)) for document in documents)


def document_to_json(document: Document) -> dict[str, Any]:
    value = {"version": VERSION, **thread_to_json(document.thread), "language": document.language}
    value["entities"] = [_entity_to_json(entity) for entity in document.entities]
    if document.sentences is not None:
        value["sentences"] = {post: list(map(_sentence_to_json, found)) for post, found in document.sentences.items()}
    return value | _present(conll_header=document.conll_header)


def _present(**fields: object) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value is not None}


def _entity_to_json(entity: Entity) -> dict[str, Any]:
    return _present(
        id=entity.id,
        name=entity.name,
        type=entity.type,
        speaker=entity.speaker,
        kb_id=entity.kb_id,
        members=list(entity.members) or None,
        note=entity.note,
        unsure=entity.unsure or None,
        mentions=list(map(_mention_to_json, entity.mentions)),
    )


def _mention_to_json(mention: Mention) -> dict[str, Any]:
    return _span_to_json(mention.span) | _present(
        head=mention.head and list(mention.head),
        attributes=dict(sorted(mention.attributes.items())) or None,
        apposition=mention.apposition and _span_to_json(mention.apposition),
        origin=None if mention.origin == "import" else mention.origin,
        note=mention.note,
        unsure=mention.unsure or None,
        confidence=mention.confidence,
        candidates=list(map(list, mention.candidates)) or None,
    )


def _span_to_json(span: Span) -> dict[str, Any]:
    ranges = list(map(list, span.ranges)) if len(span.ranges) > 1 else None
    return _present(post=span.post, start=span.start, end=span.end, ranges=ranges)


def _sentence_to_json(sentence: Sentence) -> dict[str, Any]:
    columns = {column: list(getattr(sentence, column)) or None for column in _COLUMNS}
    return _present(tokens=list(map(list, sentence.tokens)), speaker=sentence.speaker, id=sentence.id, **columns)


def read(path: Path, report: Report) -> Iterator[Document]:
    for line, record in json_records(path):
        with located(path, line):
            yield document_from_json(record, report, place(path, line))


def document_from_json(value: object, report: Report, where: str | None = None) -> Document:
    """The text is not normalised. `where` is the place that the report gives."""
    fields = Fields(value)
    if (version := fields.number("version") or VERSION) > VERSION:
        raise GoldthreadError(
            f"It is in version {version} of the goldthread format, and this Goldthread reads up to version {VERSION}. "
            "Upgrade Goldthread."
        )
    thread = thread_from_json(value)
    lengths = {post.id: len(post.text) for post in thread.posts}
    document = Document(
        thread,
        sentences=_sentences(fields.child("sentences"), lengths),
        language=fields.text("language") or "en",
        conll_header=fields.text("conll_header"),
    )
    entities = list(_without_repeats(_entities(fields, lengths), thread.id, report, where))
    document = document.with_entities(entities)
    kept = {entity.id: entity for entity in document.entities}
    for entity in entities:
        if entity.mentions and kept[entity.id] != entity:
            message = f"Entity {entity.id} has an apposition or a member that leads to no mention."
            report.add("link left out", message, thread.id, where)
    return document


def _entities(record: Fields, lengths: Mapping[str, int]) -> list[Entity]:
    found = list(record.children("entities"))
    given = {fields.name("id") for fields in found}
    unused = (id for number in count(1) if (id := str(number)) not in given)
    entities: dict[str, Entity] = {}
    for fields in found:
        id = fields.name("id") or next(unused)
        if id in entities:
            fields.refuse("id", "unique in the document")
        if "mentions" not in fields.value:
            fields.refuse("mentions", "a list")
        if fields.name("speaker") and fields.name("speaker") not in lengths:
            fields.refuse("speaker", "the id of a post")
        members = tuple(map(str, fields.items("members", str, int)))
        if not given.issuperset(members):
            fields.refuse("members", "the ids of entities")
        entities[id] = Entity(
            id,
            tuple(_mention(mention, lengths) for mention in fields.children("mentions")),
            name=fields.text("name"),
            type=fields.text("type"),
            speaker=fields.name("speaker"),
            kb_id=fields.text("kb_id"),
            members=members,
            note=fields.text("note"),
            unsure=fields.flag("unsure"),
        )
    return list(entities.values())


def _without_repeats(entities: list[Entity], thread: str, report: Report, where: str | None) -> Iterator[Entity]:
    owners: dict[Span, str] = {}
    for entity in entities:
        kept = []
        for mention in entity.mentions:
            span = mention.span
            if span in owners:
                message = (
                    f"Characters {span.start}-{span.end} of post {span.post} are a mention of entity {owners[span]} "
                    f"already. The repeat in entity {entity.id} was left out."
                )
                report.add(REPEATED_MENTION, message, thread, where, span)
            else:
                owners[span] = entity.id
                kept.append(mention)
        yield entity if len(kept) == len(entity.mentions) else replace(entity, mentions=tuple(kept))


def _mention(fields: Fields, lengths: Mapping[str, int]) -> Mention:
    span = _span(fields, lengths)
    if len(fields.value) == 3 and "start" in fields.value:
        return Mention(span)
    origin = fields.text("origin") or "import"
    if origin not in get_args(Origin):
        fields.refuse("origin", f"one of {', '.join(get_args(Origin))}")
    head, attributes, apposition = fields.items("head"), fields.child("attributes"), fields.child("apposition")
    candidates = fields.items("candidates", list)
    if not all(len(pair) == 2 and isinstance(pair[1], int | float) for pair in candidates):
        fields.refuse("candidates", "a list of pairs of an entity's id and a score")
    return Mention(
        span,
        head=fields.range("head", head, lengths[span.post]) if head else None,
        attributes={key: attributes.name(key) or "" for key in attributes.value} if attributes else {},
        apposition=_span(apposition, lengths) if apposition else None,
        origin=cast(Origin, origin),
        note=fields.text("note"),
        unsure=fields.flag("unsure"),
        confidence=fields.number("confidence"),
        candidates=tuple((str(id), score) for id, score in candidates),
    )


def _span(fields: Fields, lengths: Mapping[str, int]) -> Span:
    post = fields.required_name("post")
    if post not in lengths:
        fields.refuse("post", '"title", "article" or the id of a comment')
    ranges = fields.ranges("ranges", lengths[post])
    if any(before[1] > after[0] for before, after in pairwise(ranges)):
        fields.refuse("ranges", "ascending and apart")
    ends = [fields.value.get("start"), fields.value.get("end")]
    return Span(post, ranges or (fields.range('start" with "end', ends, lengths[post]),))


def _sentences(by_post: Fields | None, lengths: Mapping[str, int]) -> dict[str, list[Sentence]] | None:
    if by_post is None:
        return None
    sentences = {}
    for post in by_post.value:
        if post not in lengths:
            raise GoldthreadError(f'"sentences" has an entry for {post!r}, which is not the id of a post.')
        sentences[post] = [_sentence(fields, lengths[post]) for fields in by_post.children(post)]
        tokens = (token for sentence in sentences[post] for token in sentence.tokens)
        if any(before[1] > after[0] for before, after in pairwise(tokens)):
            by_post.refuse(post, "sentences whose tokens ascend and do not overlap")
    return sentences


def _sentence(fields: Fields, length: int) -> Sentence:
    tokens = list(fields.ranges("tokens", length))
    columns = {column: fields.items(column, int if column == "heads" else str) or () for column in _COLUMNS}
    for column, values in columns.items():
        if values and len(values) != len(tokens):
            fields.refuse(column, f"a list with one value for each of the {len(tokens)} tokens")
    if not all(-1 <= head < len(tokens) for head in columns["heads"]):
        fields.refuse("heads", "indices within the sentence, or -1")
    return Sentence(tokens, fields.text("speaker"), id=fields.name("id"), **columns)
