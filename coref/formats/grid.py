"""A document as numbered tokens, with its mentions on them: what the writers of tokens start from."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from coref.characters import printable_words, without_spaces
from coref.document import Document, Entity, Mention, Sentence, Span
from coref.formats.losses import leave_out
from coref.formats.names import is_flat
from coref.report import Report
from coref.speakers import speakers
from coref.thread import Post

Run = tuple[int, int]  # the first and the last token, counted over the whole document


class Row(NamedTuple):
    post: Post
    sentence: Sentence
    first: int  # the number of its first token
    words: list[str]


class Placed(NamedTuple):
    runs: tuple[Run, ...]
    mention: Mention


class Grid:
    """The document has been through `same_tokens`. With `spaces`, words may have spaces inside."""

    def __init__(self, document: Document, report: Report, *, spaces: bool = False) -> None:
        self.document, self.report = document, report
        self.rows: list[Row] = []
        self._posts: dict[str, tuple[int, list[int], list[int]]] = {}
        count = 0
        for post in document.thread.posts:
            sentences = (document.sentences or {})[post.id]
            tokens = [token for sentence in sentences for token in sentence.tokens]
            self._posts[post.id] = count, [start for start, _ in tokens], [end for _, end in tokens]
            for sentence in sentences:
                self.rows.append(Row(post, sentence, count, self._words(post, sentence, spaces)))
                count += len(sentence.tokens)

    def _words(self, post: Post, sentence: Sentence, spaces: bool) -> list[str]:
        text = post.text
        words = [text[start:end] for start, end in sentence.tokens]
        shown = printable_words(words, spaces=spaces)
        if shown != words:
            for old, new, token in zip(words, shown, sentence.tokens, strict=True):
                if old != new:
                    message = f"The token {old!r} was written as {new!r}."
                    self.report.add("token changed", message, self.document.thread.id, span=Span(post.id, (token,)))
        return shown

    def runs(self, span: Span) -> tuple[Run, ...]:
        """The tokens that the span touches. Ranges with no token between them are one run."""
        before, starts, ends = self._posts[span.post]
        runs: list[Run] = []
        for start, end in span.ranges:
            first, last = before + bisect_right(ends, start), before + bisect_left(starts, end) - 1
            if first <= last:
                runs.append((runs.pop()[0] if runs and first <= runs[-1][1] + 1 else first, last))
        return tuple(runs)

    def chains(self, *, gaps: bool = False, crossing: bool = False) -> list[tuple[Entity, list[Placed]]]:
        """The entities that keep a mention, all in the order of the text. What cannot be written is reported.

        `gaps` allows discontinuous mentions, and `crossing` mentions of one entity that overlap without nesting.
        """
        chains = []
        taken: set[tuple[Run, ...]] = set()
        for entity in self.document.entities:
            placed = sorted((Placed(self.runs(m.span), m) for m in entity.mentions), key=_outer_first)
            if kept := list(self._writable(placed, taken, gaps, crossing)):
                chains.append((entity, kept))
        return sorted(chains, key=lambda chain: _outer_first(chain[1][0]))

    def _writable(self, chain: list[Placed], taken: set[tuple[Run, ...]], gaps: bool, cross: bool) -> Iterator[Placed]:
        around: list[tuple[Run, ...]] = []  # the kept mentions that reach as far as this one's start
        for placed in chain:
            runs = placed.runs
            around = [other for other in around if runs and other[-1][1] >= runs[0][0]]
            if not runs:
                why = "is only white space"
            elif runs in taken:
                why = "has the same tokens as another mention"
            elif len(runs) > 1 and not gaps:
                why = "is discontinuous, which the format cannot show"
            elif around and not cross and any(_tangled(other, runs) for other in around):
                why = "crosses another mention of its entity, which brackets cannot show"
            else:
                taken.add(runs)
                around.append(runs)
                yield placed
                continue
            leave_out(self.document, placed.mention, why, self.report)

    def speakers(self) -> list[str]:
        """For each row, a name without white space, or `-` for nobody. Different speakers get different names."""
        thread = self.document.thread
        authors = {} if is_flat(thread) else speakers(thread)
        found = [row.sentence.speaker or authors.get(row.post.id) for row in self.rows]
        names: dict[str | None, str] = {None: "-"}
        taken = {"-", "_"}
        for speaker in dict.fromkeys(filter(None, found)):
            name = base = printable_words([without_spaces(speaker) or "_"])[0]
            number = 1
            while name in taken:
                number += 1
                name = f"{base}_{number}"
            names[speaker] = name
            taken.add(name)
        return [names[speaker] for speaker in found]


def _outer_first(placed: Placed) -> tuple[int, int]:
    return (placed.runs[0][0], -placed.runs[-1][1]) if placed.runs else (-1, 0)


def _tangled(earlier: tuple[Run, ...], later: tuple[Run, ...]) -> bool:
    """Whether brackets would be read back as other mentions. `later` starts within the extent of `earlier`."""
    if len(earlier) > 1 and len(later) > 1:  # their numbered parts could not be told apart
        return True
    nested = any(first <= later[0][0] and later[-1][1] <= last for first, last in earlier)
    if nested or len(earlier) == len(later):
        return not nested
    holds_earlier = any(first <= earlier[0][0] and earlier[-1][1] <= last for first, last in later)
    return not holds_earlier and any(a <= d and c <= b for a, b in earlier for c, d in later)
