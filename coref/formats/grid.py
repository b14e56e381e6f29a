"""A document as numbered tokens, with its mentions on them: what the writers of tokens start from."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from coref.characters import printable_words, without_spaces
from coref.document import Document, Entity, Mention, Sentence, Span
from coref.formats.losses import DISCONTINUOUS, leave_out
from coref.formats.names import is_flat
from coref.report import Report
from coref.same_tokens import token_edges
from coref.speakers import speakers
from coref.thread import Post, Range

_MAX_SPEAKER_LENGTH = 60  # trainers put the name into the text at each change of speaker

Run = tuple[int, int]  # the first and the last token, counted over the whole document


class Row(NamedTuple):
    post: Post
    sentence: Sentence
    first: int  # the number of its first token
    words: list[str]


@dataclass(slots=True)
class Placed:
    runs: tuple[Run, ...]
    mention: Mention


class Grid:
    """The document has been through `with_bare_mentions` and `same_tokens`. `words` makes tokens fit to write."""

    def __init__(
        self, document: Document, report: Report, words: Callable[[list[str]], list[str]] = printable_words
    ) -> None:
        self.document, self.report = document, report
        self.rows: list[Row] = []
        # By post: the number of its first token, and the start and the end of each of its tokens, in one list.
        self.edges: dict[str, tuple[int, list[int]]] = {}
        self._texts = document.texts()
        count = 0
        for post in document.thread.posts:
            sentences = (document.sentences or {})[post.id]
            self.edges[post.id] = count, token_edges(sentences)
            for sentence in sentences:
                self.rows.append(Row(post, sentence, count, self._words(post, sentence, words)))
                count += len(sentence.tokens)

    def _words(self, post: Post, sentence: Sentence, fitted: Callable[[list[str]], list[str]]) -> list[str]:
        text = post.text
        words = [text[start:end] for start, end in sentence.tokens]
        shown = fitted(words)
        if shown != words:
            for old, new, token in zip(words, shown, sentence.tokens, strict=True):
                if old != new:
                    message = f"The token {old!r} was written as {new!r}."
                    self.report.add("token changed", message, self.document.thread.id, span=Span(post.id, (token,)))
        return shown

    def run(self, post: str, within: Range) -> Run:
        """The tokens that the range touches."""
        before, edges = self.edges[post]
        return before + bisect_right(edges, within[0]) // 2, before + (bisect_left(edges, within[1]) - 1) // 2

    def chains(self, *, gaps: bool = False, crossing: bool = False) -> list[tuple[Entity, list[Placed]]]:
        """The entities that keep a mention, all in the order of the text. What cannot be written is reported.

        `gaps` allows discontinuous mentions, and `crossing` mentions of one entity that overlap without nesting.
        """
        chains, run = [], self.run
        for entity in self.document.entities:
            placed = []
            for mention in entity.mentions:
                post, ranges = mention.span
                runs = (run(post, ranges[0]),) if len(ranges) == 1 else tuple(run(post, part) for part in ranges)
                placed.append(Placed(runs, mention))
            if len(placed) > 1 or len(placed[0].runs) > 1:
                placed = list(self._writable(sorted(placed, key=_outer_first), gaps, crossing))
            if placed:
                chains.append((entity, placed))
        return sorted(chains, key=lambda chain: _outer_first(chain[1][0]))

    def _writable(self, chain: list[Placed], gaps: bool, crossing: bool) -> Iterator[Placed]:
        around: list[tuple[Run, ...]] = []  # kept mentions that may reach this one
        for placed in chain:
            runs, mention = placed.runs, placed.mention
            while around and around[-1][-1][1] < runs[0][0]:
                around.pop()
            if len(runs) > 1 and not gaps:
                why = DISCONTINUOUS
            elif around and not crossing and any(_tangled(other, runs) for other in around):
                why = "crosses another mention of its entity, which brackets cannot show"
            else:
                around.append(runs)
                yield placed
                continue
            leave_out(self.document.thread.id, self._texts[mention.span.post], mention, why, self.report)

    def speakers(self) -> list[str]:
        """For each row, a name without white space, or `-` for nobody. Different speakers get different names."""
        thread = self.document.thread
        authors = {} if is_flat(thread) else speakers(thread)
        found = [row.sentence.speaker or authors.get(row.post.id) for row in self.rows]
        names: dict[str | None, str] = {None: "-"}
        taken = {"-", "_"}
        for speaker in dict.fromkeys(filter(None, found)):
            name = base = printable_words([without_spaces(speaker)[:_MAX_SPEAKER_LENGTH] or "_"])[0]
            number = 1
            while name in taken:
                number += 1
                name = f"{base}_{number}"
            names[speaker] = name
            taken.add(name)
        return [names[speaker] for speaker in found]


def _outer_first(placed: Placed) -> tuple[int, int]:
    return (placed.runs[0][0], -placed.runs[-1][1])


def _tangled(earlier: tuple[Run, ...], later: tuple[Run, ...]) -> bool:
    """Whether brackets would be read back as other mentions."""
    if earlier[-1][1] < later[0][0]:
        return False
    if len(earlier) > 1 and len(later) > 1:  # their numbered parts could not be told apart
        return True
    nested = any(first <= later[0][0] and later[-1][1] <= last for first, last in earlier)
    if nested or len(earlier) == len(later):
        return not nested
    holds_earlier = any(first <= earlier[0][0] and earlier[-1][1] <= last for first, last in later)
    return not holds_earlier and any(a <= d and c <= b for a, b in earlier for c, d in later)
