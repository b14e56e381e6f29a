"""Between a thread and the one text that most formats hold."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from operator import attrgetter
from pathlib import Path
from typing import Any

from coref.document import Document, Entity, Mention, Sentence, Span
from coref.formats.files import place
from coref.report import REPEATED_MENTION, Report
from coref.thread import ARTICLE, TITLE, Range, Thread, make_thread

SPEAKER_CHANGES = "The speaker changes within a sentence. Each sentence keeps its first speaker."

# The names that projects give to an identity relation, in formats that leave the names to them.
IDENTITY = re.compile(
    r"^(?!.*(bridg|split|near|non|part))"
    r"(.*(co[-_]?ref|equiv|alias|(?<![a-z])ident|same|anaph|cataph|anteced|refers)|(ana|cata)$)",
    re.IGNORECASE,
)


def flat_text(thread: Thread) -> tuple[str, dict[str, int]]:
    """The posts that have text, with a blank line between them, and where each starts."""
    posts = [post for post in thread.posts if post.text]
    starts = accumulate((len(post.text) + 2 for post in posts), initial=0)
    return "\n\n".join(post.text for post in posts), {post.id: at for post, at in zip(posts, starts, strict=False)}


def flat_chains(
    document: Document, starts: Mapping[str, int]
) -> list[tuple[Entity, list[tuple[list[Range], Mention]]]]:
    """Each entity's mentions with their ranges in the flat text, all in its order."""
    chains = []
    for entity in document.entities:
        placed = [
            ([(starts[m.span.post] + a, starts[m.span.post] + b) for a, b in m.span.ranges], m) for m in entity.mentions
        ]
        chains.append((entity, sorted(placed, key=lambda each: each[0])))
    return sorted(chains, key=lambda chain: chain[1][0][0])


def connected(links: Iterable[tuple[str, str]]) -> Callable[[str], str]:
    """A function that gives one id for all the ids that the links connect."""
    parents: dict[str, str] = {}

    def root(id: str) -> str:
        while (parent := parents.get(id, id)) != id:
            parents[id] = id = parents.get(parent, parent)
        return id

    for one, other in links:
        parents[root(one)] = root(other)
    return root


def typed_by_label(entity: Entity) -> Entity:
    """Where a file labels mentions and not entities, a label that all of an entity's mentions share is its type."""
    labels = {mention.attributes.get("label") for mention in entity.mentions}
    if len(labels) > 1 or labels == {None}:
        return entity
    bare = (replace(m, attributes={k: v for k, v in m.attributes.items() if k != "label"}) for m in entity.mentions)
    return replace(entity, type=labels.pop(), mentions=tuple(bare))


def flat_document(
    name: str, text: str, entities: Iterable[Entity], sentences: Sequence[Sentence] | None = None
) -> Document:
    by_post = None if sentences is None else {TITLE: [], ARTICLE: sentences}
    return Document(make_thread(name, text=text), tuple(entities), by_post)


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

    def entities(self, details: Mapping[str, Mapping[str, Any]] | None = None) -> list[Entity]:
        """With each post's mentions in the order of its text. `details` has entities' other fields, by id."""
        details = details or {}
        for mentions in self._mentions.values():
            if len(mentions) > 1:
                mentions.sort(key=_span)
        return [Entity(id, tuple(mentions), **details.get(id, {})) for id, mentions in self._mentions.items()]


_span = attrgetter("span")
