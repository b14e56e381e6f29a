"""The one change that is made to text, on import: NFC and LF. Offsets move with the characters they point at."""

import re
import unicodedata
from bisect import bisect_right
from dataclasses import replace

from coref.document import Document, Mention, Span
from coref.thread import Post, Range, Thread

# PostgreSQL stores neither NUL nor half of a surrogate pair.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
# Nothing composes with the ASCII character that follows it, so a text can be normalised in these pieces.
_MAY_CHANGE = re.compile(r"\r\n|[\x00-\x7f]?[^\x00-\x7f]+")


def normalise_text(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", _UNSTORABLE.sub("\ufffd", text))


def normalise_thread(thread: Thread) -> Thread:
    return normalise(Document(thread)).thread


def normalise(document: Document) -> Document:
    moves = {post.id: _Move(post.text) for post in document.thread.posts}
    posts = tuple(_normalise_post(post, moves[post.id]) for post in document.thread.posts)
    document = replace(document, thread=replace(document.thread, posts=posts))
    if not any(move.ends for move in moves.values()):
        return document

    def span(old: Span) -> Span:
        return Span(old.post, tuple(map(moves[old.post].range, old.ranges)))

    def mention(old: Mention) -> Mention:
        head = old.head and moves[old.span.post].range(old.head)
        return replace(old, span=span(old.span), head=head, apposition=old.apposition and span(old.apposition))

    entities = tuple(replace(entity, mentions=tuple(map(mention, entity.mentions))) for entity in document.entities)
    sentences = document.sentences and {
        post: [replace(sentence, tokens=list(map(moves[post].range, sentence.tokens))) for sentence in found]
        for post, found in document.sentences.items()
    }
    return replace(document, entities=entities, sentences=sentences)


class _Move:
    """A text's normal form, and where each of its offsets lands there."""

    def __init__(self, text: str) -> None:
        self.text = normalise_text(text)
        self.ends: list[int] = []  # of the pieces that change their length
        self.shifts = [0]
        if self.text != text:
            for piece in _MAY_CHANGE.finditer(text):
                self._measure(piece.group(), piece.start())

    def _measure(self, piece: str, start: int) -> None:
        begin = 0
        for end in range(1, len(piece) + 1):
            if end == len(piece) or _can_cut(piece[begin:end], piece[end]):
                if shift := len(normalise_text(piece[begin:end])) - (end - begin):
                    self.ends.append(start + end)
                    self.shifts.append(self.shifts[-1] + shift)
                begin = end

    def range(self, old: Range) -> Range:
        start, end = (offset + self.shifts[bisect_right(self.ends, offset)] for offset in old)
        return start, min(end, len(self.text))


def _can_cut(before: str, char: str) -> bool:
    return not unicodedata.combining(char) and (
        normalise_text(before + char) == normalise_text(before) + normalise_text(char)
    )


def _normalise_post(post: Post, move: _Move) -> Post:
    author = " ".join(normalise_text(post.author or "").split()) or None
    return replace(post, text=move.text, author=author, quotes=tuple(map(move.range, post.quotes)))
