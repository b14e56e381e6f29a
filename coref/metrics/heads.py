"""The head of a mention: the marked one, else the parse's, else a guess from its words."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from coref.document import Document, Sentence, Span
from coref.thread import Range

_WORD = re.compile(r"\w+")
# Where the part of an English noun phrase that follows its head begins.
_AFTER_HEAD = re.compile(
    r"(?<=\S)(?:\s*[,;:(]\s|\s*['’]s?$|\s+(?:of|in|on|at|for|from|to|with|by|about|over|under|between|against"
    r"|who|whom|whose|which|that|where|when|and|or)\s)"
)


def heads(document: Document, parse: Document) -> dict[Span, Range]:
    """`parse` has the same text. Its trees are used if the document has none."""
    texts = document.texts()
    sentences = (document if is_parsed(document) else parse).sentences or {}
    parsed = {post: [sentence for sentence in found if sentence.heads] for post, found in sentences.items()}
    return {
        mention.span: mention.head
        or _parsed_head(mention.span, parsed.get(mention.span.post, ()))
        or guess_head(mention.span, texts[mention.span.post])
        for _, mention in document.mentions()
    }


def is_parsed(document: Document) -> bool:
    return any(sentence.heads for found in (document.sentences or {}).values() for sentence in found)


def lacks_heads(document: Document) -> bool:
    """Whether it has mentions whose heads it neither marks nor parses."""
    return not is_parsed(document) and not all(mention.head for _, mention in document.mentions())


def guess_head(span: Span, post_text: str) -> Range:
    """The last word before any preposition, relative clause or comma."""
    start, end = span.ranges[0]
    rest = _AFTER_HEAD.search(post_text[start:end])
    words = list(_WORD.finditer(post_text, start, start + rest.start() if rest else end))
    return words[-1].span() if words else (start, end)


def _parsed_head(span: Span, sentences: Sequence[Sentence]) -> Range | None:
    """The first token that depends on one outside the mention, punctuation aside."""
    before = bisect_right(sentences, span.start, key=lambda sentence: sentence.tokens[0][0])
    if not before:
        return None
    sentence = sentences[before - 1]
    inside = range(*(bisect_left(sentence.tokens, (edge,)) for edge in span.ranges[0]))
    roots = (
        n for n in inside if sentence.heads[n] not in inside and not (sentence.deps and sentence.deps[n] == "punct")
    )
    return next((sentence.tokens[n] for n in roots), None)
