"""Reporting the parts of a document that a format has no place for."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from operator import attrgetter

from coref.document import Document, Entity, Mention, Sentence, Span
from coref.report import LOST_MENTION, Report
from coref.same_tokens import trimmed
from coref.thread import Range

_OF_MENTIONS: dict[str, Callable[[Mention], object]] = {
    "heads": attrgetter("head"),
    "appositions": attrgetter("apposition"),
    "mention notes": attrgetter("note"),
    "unsure marks on mentions": attrgetter("unsure"),
    "origins": lambda mention: mention.origin != "import",
    "resolver scores": lambda mention: mention.confidence is not None or mention.candidates,
}
_OF_ENTITIES: dict[str, Callable[[Entity], object]] = {
    "entity names": attrgetter("name"),
    "entity types": attrgetter("type"),
    "entity speakers": attrgetter("speaker"),
    "knowledge-base ids": attrgetter("kb_id"),
    "groups": attrgetter("members"),
    "entity notes": attrgetter("note"),
    "unsure marks on entities": attrgetter("unsure"),
}
_OF_SENTENCES: dict[str, Callable[[Sentence], object]] = {
    "tokens": lambda sentence: sentence.tokens,
    "speakers": lambda sentence: sentence.speaker,
    "parts of speech": lambda sentence: sentence.tags or sentence.upos,
    "dependencies": lambda sentence: sentence.heads,
    "named entities": lambda sentence: set(sentence.names) - {"O"},
}
# These are few, and each is someone's decision. The others may be on every mention, so they are counted.
_LISTED = {"appositions", "groups", "mention notes", "entity notes", "unsure marks on mentions"}

DISCONTINUOUS = "is discontinuous, which the format cannot show"

EVERYTHING = frozenset({*_OF_MENTIONS, *_OF_ENTITIES, *_OF_SENTENCES, "attributes", "posts", "quotations"})


def report_losses(document: Document, holds: Collection[str], report: Report) -> None:
    name, texts = document.thread.id, document.texts()
    mentions = [mention for entity in document.entities for mention in entity.mentions]
    entities = [entity for entity in document.entities if entity.mentions]
    lost = {what: [m.span for m in filter(has, mentions)] for what, has in _OF_MENTIONS.items() if what not in holds}
    lost |= {
        what: [e.mentions[0].span for e in filter(has, entities)]
        for what, has in _OF_ENTITIES.items()
        if what not in holds
    }
    for mention in mentions if "attributes" not in holds else ():
        for key in mention.attributes:
            if (what := f"{key} attributes") not in holds:
                lost.setdefault(what, []).append(mention.span)
    for what, spans in lost.items():
        for span in spans if what in _LISTED else spans[:1]:
            count = "one" if what in _LISTED or len(spans) == 1 else f"{len(spans):,}, the first"
            message = f"The format has no {what}. Left out: {count} at “{span.words(texts[span.post])}”."
            report.add(f"{what} left out", message, name, span=span)

    sentences = [sentence for found in (document.sentences or {}).values() for sentence in found]
    missing = [what for what, has in _OF_SENTENCES.items() if what not in holds and any(map(has, sentences))]
    if "quotations" not in holds and any(post.quotes for post in document.thread.posts):
        missing.append("quotations")
    if missing:
        report.add("text details left out", f"The format has no place for {', '.join(missing)}.", name)
    if "posts" not in holds and (document.thread.comments or document.thread.title.text):
        report.add("posts joined", "The format has no posts, dates or replies: the thread is one text.", name)


def leave_out(thread: str, text: str, mention: Mention, why: str, report: Report) -> None:
    """`why` continues a sentence that starts with the mention's words."""
    message = f"“{mention.span.words(text)}” {why}, so it was left out."
    report.add(LOST_MENTION, message, thread, span=mention.span)


def with_bare_mentions(document: Document, report: Report) -> Document:
    """Other formats cannot start or end a mention, or a gap in one, at white space, or have one span twice."""
    name, texts = document.thread.id, document.texts()
    spans = [mention.span for entity in document.entities for mention in entity.mentions]
    plain = len(set(spans)) == len(spans) and all(_bare(span, texts[span.post]) is span for span in spans)
    if plain and all(entity.mentions for entity in document.entities):
        return document
    seen: set[Span] = set()

    def kept(mentions: tuple[Mention, ...]) -> Iterator[Mention]:
        for mention in mentions:
            text = texts[mention.span.post]
            span = _bare(mention.span, text)
            if not span.ranges or span in seen:
                leave_out(name, text, mention, "repeats a mention" if span.ranges else "is only white space", report)
                continue
            seen.add(span)
            if span != mention.span:
                message = f"White space at the edges of “{span.words(text)}”, or as a gap in it, is not marked."
                report.add("mention trimmed", message, name, span=mention.span)
            yield mention if span == mention.span else replace(mention, span=span)

    return document.with_entities([replace(e, mentions=tuple(kept(e.mentions))) for e in document.entities])


def _bare(span: Span, text: str) -> Span:
    start, end = span.ranges[0]
    if start < end <= len(text) and not (len(span.ranges) > 1 or text[start].isspace() or text[end - 1].isspace()):
        return span
    ranges: list[Range] = []
    for start, end in filter(None, (trimmed(text, *part) for part in span.ranges)):
        ranges.append((ranges.pop()[0] if ranges and not text[ranges[-1][1] : start].strip() else start, end))
    return Span(span.post, tuple(ranges))
