"""Reporting the parts of a document that a format has no place for."""

from collections.abc import Callable, Collection

from coref.document import Document, Entity, Mention, Sentence
from coref.report import LOST_MENTION, Report

_OF_MENTIONS: dict[str, Callable[[Mention], object]] = {
    "heads": lambda mention: mention.head,
    "attributes": lambda mention: mention.attributes,
    "appositions": lambda mention: mention.apposition,
    "mention notes": lambda mention: mention.note,
    "unsure marks on mentions": lambda mention: mention.unsure,
    "origins": lambda mention: mention.origin != "import",
    "resolver scores": lambda mention: mention.confidence is not None or mention.candidates,
}
_OF_ENTITIES: dict[str, Callable[[Entity], object]] = {
    "entity names": lambda entity: entity.name,
    "entity types": lambda entity: entity.type,
    "entity speakers": lambda entity: entity.speaker,
    "knowledge-base ids": lambda entity: entity.kb_id,
    "groups": lambda entity: entity.members,
    "entity notes": lambda entity: entity.note,
    "unsure marks on entities": lambda entity: entity.unsure,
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

EVERYTHING = frozenset({*_OF_MENTIONS, *_OF_ENTITIES, *_OF_SENTENCES, "posts", "quotations"})


def report_losses(document: Document, holds: Collection[str], report: Report) -> None:
    name, texts = document.thread.id, document.texts()
    mentions = [mention for _, mention in document.mentions()]
    entities = [entity for entity in document.entities if entity.mentions]
    lost = {what: [m.span for m in mentions if has(m)] for what, has in _OF_MENTIONS.items() if what not in holds}
    lost |= {
        what: [e.mentions[0].span for e in entities if has(e)]
        for what, has in _OF_ENTITIES.items()
        if what not in holds
    }
    for what, spans in lost.items():
        for span in spans if what in _LISTED else spans[:1]:
            count = "" if what in _LISTED else f": {len(spans):,} left out, the first"
            message = f"The format has no {what}{count or ': left out'} at “{span.words(texts[span.post])}”."
            report.add(f"{what} left out", message, name, span=span)

    sentences = [sentence for found in (document.sentences or {}).values() for sentence in found]
    missing = [what for what, has in _OF_SENTENCES.items() if what not in holds and any(map(has, sentences))]
    if "quotations" not in holds and any(post.quotes for post in document.thread.posts):
        missing.append("quotations")
    if missing:
        report.add("text details left out", f"The format has no place for {', '.join(missing)}.", name)
    if "posts" not in holds and (document.thread.comments or document.thread.title.text):
        report.add("posts joined", "The format has no posts, dates or replies: the thread is one text.", name)


def leave_out(document: Document, mention: Mention, why: str, report: Report) -> None:
    """`why` continues a sentence that starts with the mention's words."""
    text = next(post.text for post in document.thread.posts if post.id == mention.span.post)
    message = f"“{mention.span.words(text)}” {why}, so it was left out."
    report.add(LOST_MENTION, message, document.thread.id, span=mention.span)
