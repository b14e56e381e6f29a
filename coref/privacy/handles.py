"""Finding speakers' names in a text, and putting their pseudonyms in their place."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from coref.document import Document, Mention, Sentence, Span
from coref.privacy.words import WORD, words
from coref.report import REPEATED_MENTION, Report
from coref.same_tokens import split_tokens
from coref.speakers import is_anonymous
from coref.thread import Post, Range, Thread

_SHORTEST_BARE_NAME = 3
_ADDRESS = re.compile(r"(?:@ ?|\bu/)\Z")  # @name, and Reddit's u/name
_POSSESSIVE = re.compile(r"(['’]s\b)")


class Handles:
    """Names are compared by their words, so `Jane Q. Public`, `@janeqpublic` and `jane_q_public` are one.

    A name of one plain word may also be an ordinary word, such as Will or Brown. Without an @ it counts only as its
    owner writes it or capitalised, and not at all if the article has that word.
    """

    def __init__(self, pseudonyms: Mapping[str, str], thread: Thread) -> None:
        self._article = f"{thread.title.text}\n{thread.article.text}"
        self._article_words = set(words(self._article)) if pseudonyms else set()
        self._names: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        self._parts: dict[str, str] = {}
        self._beginnings: set[str] = set()
        for name, shown in pseudonyms.items():
            if not is_anonymous(name) and (parts := words(name)):
                self._names["".join(parts)].append((name, shown))
                self._beginnings.update(accumulate(parts))
                for part in parts:
                    if len(part) >= _SHORTEST_BARE_NAME:
                        self._parts.setdefault(part, shown)
        self._exact = {name: shown for name, shown in pseudonyms.items() if not is_anonymous(name)}

    def find(self, text: str) -> Iterator[tuple[Range, str]]:
        """Each name's place, with its pseudonym. Of names that start at one word, the longest wins."""
        found, done = list(WORD.finditer(text)), 0
        for first, word in enumerate(found):
            start = word.start()
            key = word[0].casefold()
            if start < done or not (key in self._beginnings or key in self._parts):
                continue
            addressed = bool(_ADDRESS.search(text, max(0, start - 2), start))
            best = (word.end(), self._parts[key]) if addressed and key in self._parts else None
            for last in range(first, len(found)):
                end = found[last].end()
                if shown := self._owner(key, text[start:end], addressed):
                    best = end, shown
                following = found[last + 1] if last + 1 < len(found) else None
                if not following or len(gap := text[end : following.start()]) > 3 or "\n" in gap:
                    break
                key += following[0].casefold()
                if key not in self._beginnings:
                    break
            if best:
                done = best[0]
                yield (start, done), best[1]

    def _owner(self, key: str, written: str, addressed: bool) -> str | None:
        if written in self._exact and addressed:
            return self._exact[written]
        for name, shown in self._names.get(key, ()):
            is_plain_word = name.isalpha() and name.casefold() == words(name)[0] and name[1:] == name[1:].lower()
            is_bare_name = len(key) >= _SHORTEST_BARE_NAME and key not in self._article_words
            if addressed or not (is_plain_word or key.isdigit()):
                return self._exact.get(written, shown)
            if is_bare_name and written in (name, name.capitalize()):
                return self._exact.get(written, shown)
        return None

    def replaced(self, text: str) -> str:
        return _Edit(text, list(self.find(text))).text

    def in_entity_name(self, name: str) -> str:
        """A name that the article uses stays, unless it is a speaker's: Gordon Brown is not the commenter Brown."""
        key = "".join(words(name))
        if name in self._exact or key in self._names:
            return self._exact.get(name) or self._names[key][0][1]
        if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", self._article):
            return name
        owner, *owned = _POSSESSIVE.split(name, maxsplit=1)  # Jane's dog
        if (key := "".join(words(owner))) in self._parts and key not in self._article_words:
            return self._parts[key] + self.replaced("".join(owned))
        return self.replaced(name)


def with_handles_replaced(document: Document, handles: Handles, report: Report) -> Document:
    """Mentions and tokens move with their characters. One that ends inside a name takes in its whole pseudonym."""
    thread = document.thread
    edits = {post.id: _Edit(post.text, found) for post in thread.posts if (found := list(handles.find(post.text)))}
    if not edits:
        return document
    for post, edit in edits.items():
        report.add("handles replaced", f"Names replaced in the text: {len(edit.starts):,}.", thread.id, f"post {post}")

    def span(old: Span) -> Span:
        return Span(old.post, edits[old.post].ranges(old.ranges)) if old.post in edits else old

    taken: set[Span] = set()

    def mentions(found: Sequence[Mention]) -> Iterator[Mention]:
        for old in found:
            if (new := span(old.span)) in taken:
                report.add(REPEATED_MENTION, "Two mentions lay in one name. One was left out.", thread.id, span=new)
                continue
            taken.add(new)
            head = old.head and span(Span(new.post, (old.head,))).ranges[0]
            yield replace(old, span=new, head=head, apposition=old.apposition and span(old.apposition))

    posts = tuple(edits[post.id].post(post) if post.id in edits else post for post in thread.posts)
    sentences = document.sentences and {
        post: edits[post].sentences(found) if post in edits else found for post, found in document.sentences.items()
    }
    entities = [replace(entity, mentions=tuple(mentions(entity.mentions))) for entity in document.entities]
    return replace(document, thread=replace(thread, posts=posts), sentences=sentences).with_entities(entities)


class _Edit:
    """A text with some ranges replaced, and where its other ranges land."""

    def __init__(self, text: str, replacements: Sequence[tuple[Range, str]]) -> None:
        self.starts = [start for (start, _), _ in replacements]
        self.ends = [end for (_, end), _ in replacements]
        self.shifts = [0, *accumulate(len(new) - (end - start) for (start, end), new in replacements)]
        kept = (text[start:end] for start, end in zip([0, *self.ends], [*self.starts, len(text)], strict=True))
        self.text = "".join(next(kept) + new for _, new in replacements) + next(kept)

    def range(self, old: Range) -> Range:
        start, end = old
        before, through = bisect_right(self.ends, start), bisect_left(self.starts, end)
        if before < through:
            start, end = min(start, self.starts[before]), max(end, self.ends[through - 1])
        return start + self.shifts[before], end + self.shifts[through]

    def ranges(self, old: Sequence[Range]) -> tuple[Range, ...]:
        moved: list[Range] = []
        for start, end in map(self.range, old):
            moved.append((moved.pop()[0] if moved and start <= moved[-1][1] else start, end))
        return tuple(moved)

    def post(self, old: Post) -> Post:
        return replace(old, text=self.text, quotes=tuple(map(self.range, old.quotes)))

    def sentences(self, old: Sequence[Sentence]) -> list[Sentence]:
        """The first token of a name takes its pseudonym, and the others go."""
        sentences, done = [], 0
        for sentence in old:
            pieces = []
            for start, end in map(self.range, sentence.tokens):
                pieces.append([(max(start, done), end)] if end > done else [])
                done = end
            if any(pieces):
                sentences.append(split_tokens(sentence, pieces) if all(pieces) else _without_tree(sentence, pieces))
        return sentences


def _without_tree(sentence: Sentence, pieces: Sequence[Sequence[Range]]) -> Sentence:
    """A token that goes may be the head of others."""
    return split_tokens(replace(sentence, heads=(), deps=()), pieces)
