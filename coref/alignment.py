"""Moving a layer between two texts that have the same characters, whatever their white space, posts and tokens.

`_` and invisible characters are soft: files of tokens write `_` for an invisible token or a space inside one.
"""

import hashlib
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from coref.characters import INVISIBLE
from coref.document import Document, Mention, Sentence, Span
from coref.errors import GoldthreadError
from coref.report import LOST_MENTION, REPEATED_MENTION, Report
from coref.same_tokens import split_tokens
from coref.thread import ARTICLE, TITLE, Range, Thread

_SOFT = re.compile(f"[_{INVISIBLE}]")
_WORD = re.compile(r"\S+")
_LOOK_AHEAD = 24


def fingerprint(thread: Thread) -> str:
    """Equal for two threads exactly when a layer can be transferred between them."""
    characters = "".join("".join(post.text.split()) for post in thread.posts)
    # Files without words have `_` for each token, and only their number tells them apart.
    return hashlib.sha256((_SOFT.sub("", characters) or "_" * len(characters)).encode(errors="replace")).hexdigest()


def without_later_comments(thread: Thread, earlier: Thread) -> Thread | None:
    """`thread` less those comments that `earlier` lacks, or None if it would still have other characters."""
    wanted = "".join(_firm(post.text) for post in earlier.posts)
    head = _firm(thread.title.text) + _firm(thread.article.text)
    if not wanted.startswith(head):
        return None
    known = {post.id for post in earlier.comments}
    # How far into `wanted` the comments so far can reach, and through which of them (a linked list, last first).
    reached: dict[int, tuple] = {}
    by_next_characters: defaultdict[str, list[int]] = defaultdict(list)

    def reach(at: int, path: tuple, preferred: bool) -> None:
        if at not in reached:
            for following in {wanted[at : at + length] for length in range(1, _LOOK_AHEAD + 1)}:
                by_next_characters[following].append(at)
        if at not in reached or preferred:  # of two comments with the same words: a known id, or else the first
            reached[at] = path

    reach(len(head), (), True)
    firm_texts = {post.id: _firm(post.text) for post in thread.comments}
    for id, firm in firm_texts.items():
        starts = [at for at in by_next_characters[firm[:_LOOK_AHEAD]] if firm and wanted.startswith(firm, at)]
        for at, path in [(at, reached[at]) for at in starts]:
            reach(at + len(firm), (id, path), id in known)
    if len(wanted) not in reached:
        return None
    kept, path = {TITLE, ARTICLE, *(id for id, firm in firm_texts.items() if not firm)}, reached[len(wanted)]
    while path:
        id, path = path
        kept.add(id)
    posts = (post if post.parent in kept else replace(post, parent=None) for post in thread.posts if post.id in kept)
    return replace(thread, posts=tuple(posts))


def transfer(document: Document, onto: Thread, report: Report) -> Document:
    """The document's entities and sentences on `onto`, which may also have comments that the document lacks.

    A mention that would cross posts is reported and left out. Other characters raise a GoldthreadError.
    """
    if document.texts() == Document(onto).texts():
        return replace(document, thread=onto)
    common = onto
    if fingerprint(onto) != fingerprint(document.thread):
        common = without_later_comments(onto, document.thread) or onto
    move = _Move(document.thread, common)
    texts, seen = document.texts(), set()

    def mentions(old: Sequence[Mention]) -> Iterator[Mention]:
        for mention in old:
            span = move.span(mention.span)
            if span is None or span in seen:
                why = "repeats another" if span else "does not lie within one post"
                message = f"“{mention.span.words(texts[mention.span.post])}” {why}, and was left out."
                report.add(REPEATED_MENTION if span else LOST_MENTION, message, onto.id, span=mention.span)
                continue
            seen.add(span)
            head = mention.head and move.span(Span(mention.span.post, (mention.head,)))
            yield replace(
                mention,
                span=span,
                head=head.ranges[0] if head and head.post == span.post else None,
                apposition=mention.apposition and move.span(mention.apposition),
            )

    entities = [
        replace(entity, mentions=tuple(mentions(entity.mentions)), speaker=entity.speaker and move.post(entity.speaker))
        for entity in document.entities
    ]
    sentences = None if document.sentences is None else _moved_sentences(document, move, onto)
    return replace(document, thread=onto, sentences=sentences).with_entities(entities)


def _firm(text: str) -> str:
    return _SOFT.sub("", "".join(text.split()))


class _Characters:
    """A thread's characters without white space, and where each lies in its post."""

    def __init__(self, thread: Thread) -> None:
        self.thread = thread
        self.numbers = {post.id: n for n, post in enumerate(thread.posts)}
        self.offsets = [[n for word in _WORD.finditer(post.text) for n in range(*word.span())] for post in thread.posts]
        self.firsts = [0, *accumulate(map(len, self.offsets))]
        self.text = "".join("".join(post.text.split()) for post in thread.posts)

    def index(self, post: str, offset: int) -> int:
        n = self.numbers[post]
        return self.firsts[n] + bisect_left(self.offsets[n], offset)

    def pieces(self, start: int, end: int) -> Iterator[tuple[str, Range]]:
        """Where the characters from `start` to `end` lie: one range for each post that has some."""
        while start < end:
            n = bisect_right(self.firsts, start) - 1
            first, stop = self.firsts[n], min(end, self.firsts[n + 1])
            yield self.thread.posts[n].id, (self.offsets[n][start - first], self.offsets[n][stop - first - 1] + 1)
            start = stop

    def describe(self, index: int) -> str:
        for post, (start, _) in self.pieces(index, min(index + 1, len(self.text))):
            words = " ".join(self.thread.posts[self.numbers[post]].text[max(0, start - 20) : start + 20].split())
            return f"has “{words}” (post {post}, character {start:,})"
        return "has ended"


class _Move:
    def __init__(self, old: Thread, new: Thread) -> None:
        self.old, self.new = _Characters(old), _Characters(new)
        self.before, self.after = self._match()

    def _match(self) -> tuple[Sequence[int], Sequence[int]]:
        """For each old character, the new indices at which it starts and ends."""
        old, new = _SOFT.sub("_", self.old.text), _SOFT.sub("_", self.new.text)
        if old == new:
            return range(len(old) + 1), range(1, len(old) + 1)
        soft = "_" if old.strip("_") else ""
        before, after, at = [], [], 0
        for n, char in enumerate([*old, ""]):
            while char != "_" and soft and new.startswith(soft, at):
                at += 1
            before.append(at)
            if new[at : at + 1] == char:
                at += len(char)
            elif not soft or char != soft:
                raise GoldthreadError(
                    f"The texts differ: {self.old.thread.id!r} {self.old.describe(n)} "
                    f"where {self.new.thread.id!r} {self.new.describe(at)}."
                )
            after.append(at)
        return before, after

    def pieces(self, post: str, old: Range) -> list[tuple[str, Range]]:
        start, end = self.old.index(post, old[0]), self.old.index(post, old[1])
        return list(self.new.pieces(self.before[start], self.after[end - 1])) if start < end else []

    def span(self, old: Span) -> Span | None:
        pieces = [piece for part in old.ranges for piece in self.pieces(old.post, part)]
        if len({post for post, _ in pieces}) != 1:
            return None
        return Span(pieces[0][0], tuple(part for _, part in pieces))

    def post(self, old: str) -> str | None:
        """The post that has this one's characters."""
        text = self.old.thread.posts[self.old.numbers[old]].text
        span = self.span(Span(old, ((0, len(text)),)))
        return span.post if span else old if old in self.new.numbers else None


def _moved_sentences(document: Document, move: _Move, onto: Thread) -> dict[str, list[Sentence]]:
    moved: dict[str, list[Sentence]] = {post.id: [] for post in onto.posts}
    for post in document.thread.posts:
        for sentence in (document.sentences or {}).get(post.id, ()):
            pieces = [move.pieces(post.id, token) for token in sentence.tokens]
            for target, _ in groupby(name for found in pieces for name, _ in found):
                part = split_tokens(sentence, [[r for name, r in found if name == target] for found in pieces])
                # In a thread with comments, each post's author speaks.
                moved[target].append(replace(part, speaker=None) if onto.comments else part)
    return moved
