"""Between a thread and the one text that most formats hold."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from coref.document import Document, Entity, Mention, Sentence, Span
from coref.formats.files import place
from coref.report import REPEATED_MENTION, Report
from coref.thread import ARTICLE, Range, Thread, make_thread


def flat_text(thread: Thread) -> tuple[str, dict[str, int]]:
    """The posts that have text, with a blank line between them, and where each starts."""
    posts = [post for post in thread.posts if post.text]
    starts = accumulate((len(post.text) + 2 for post in posts), initial=0)
    return "\n\n".join(post.text for post in posts), {post.id: at for post, at in zip(posts, starts, strict=False)}


def flat_document(
    name: str, text: str, entities: Iterable[Entity], sentences: Sequence[Sentence] | None = None
) -> Document:
    by_post = None if sentences is None else {ARTICLE: sentences}
    return Document(make_thread(name, text=text), sentences=by_post).with_entities(list(entities))


class TokenText:
    """The text of a file that has only tokens: a space between tokens, and a line for each sentence."""

    def __init__(self) -> None:
        self.tokens: list[Range] = []
        self._lines: list[str] = []

    def add(self, words: Sequence[str]) -> list[Range]:
        """Append a sentence, and return its tokens."""
        end = self.tokens[-1][1] if self.tokens else -1
        tokens = [(end + 1, end := end + 1 + length) for length in map(len, words)]
        self.tokens += tokens
        self._lines.append(" ".join(words))
        return tokens

    def span(self, first: int, last: int) -> Span:
        return Span(ARTICLE, ((self.tokens[first][0], self.tokens[last][1]),))

    def __str__(self) -> str:
        return "\n".join(self._lines)


class Chains:
    """Collects a file's mentions into entities. Of mentions with one span it keeps the first, and reports the rest."""

    def __init__(self, path: Path, document: str, report: Report) -> None:
        self._path, self._document, self._report = path, document, report
        self._mentions: dict[str, list[Mention]] = {}
        self._owners: dict[Span, str] = {}

    def add(self, entity: str, mention: Mention, line: int | None) -> None:
        if (owner := self._owners.get(mention.span)) is None:
            self._owners[mention.span] = entity
            self._mentions.setdefault(entity, []).append(mention)
            return
        if owner == entity:
            message = f"One span is in chain {entity} twice. It was kept once."
        else:
            message = f"One span is in chains {owner} and {entity}. It was kept in {owner} and left out of {entity}."
        self._report.add(REPEATED_MENTION, message, self._document, place(self._path, line), mention.span)

    def entities(self, described: Iterable[Entity] = ()) -> list[Entity]:
        """With their mentions in the order of the text. `described` gives names and types, by id."""
        known = {entity.id: entity for entity in described}
        chains = ((id, tuple(sorted(mentions, key=_position))) for id, mentions in self._mentions.items())
        return [replace(known[id], mentions=found) if id in known else Entity(id, found) for id, found in chains]


def _position(mention: Mention) -> tuple[Range, ...]:
    return mention.span.ranges
