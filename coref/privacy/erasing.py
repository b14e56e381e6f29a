"""Taking a comment's words out of the texts around it: replies that quote it, and notes that repeat it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from coref.document import Span
from coref.privacy.words import WORD, words
from coref.speakers import is_anonymous
from coref.thread import Post, Range, Thread

BLANK = "█"
ERASED = "[erased]"

_TELLING_RUN = 3  # words in a row
_TELLING_WORD = 6  # letters
_COPIED_RUN = 8
_QUOTED = re.compile(r'“([^“”]+)”|"([^"]+)"')

Run = tuple[str, ...]
Quotations = dict[str, list[Range]]  # by the id of the comment that has them


def quotations_of(thread: Thread, comment: Post) -> Quotations:
    """The marked quotations in other comments whose words come from this one and from no other post."""
    own = _own_words(comment)
    if not own:
        return {}
    spoken = f" {' '.join(own)} "
    runs = set(_runs(own, _COPIED_RUN))
    others: list[str] = []  # filled only if a quotation matches, which is rare
    found: Quotations = {}
    earlier = _with_ancestors(thread, comment)
    for post in thread.comments:
        for start, end in () if post.id in earlier else post.quotes:
            quoted = words(post.text[start:end])
            # A quotation may be trimmed, or start with "Jane wrote:", so a long run of the words is enough.
            pieces = [f" {' '.join(piece)} " for piece in (quoted, *runs.intersection(_runs(quoted, _COPIED_RUN)))]
            pieces += [spoken] * (len(own) >= _TELLING_RUN and spoken in pieces[0])
            if shared := [piece for piece in pieces if piece.strip() and piece in spoken]:
                others = others or [f" {' '.join(_own_words(p))} " for p in _sources(thread, comment)]
                if any(all(piece not in other for other in others) for piece in shared):
                    found.setdefault(post.id, []).append((start, end))
    return found


def blanked(thread: Thread, quotations: Quotations) -> Thread:
    """Each character of these quotations is overwritten, so that no offset moves."""

    def overwritten(post: Post) -> Post:
        text = post.text
        for start, end in quotations[post.id]:
            text = text[:start] + re.sub(r"\S", BLANK, text[start:end]) + text[end:]
        return replace(post, text=text)

    return replace(thread, posts=tuple(overwritten(post) if post.id in quotations else post for post in thread.posts))


def is_within(span: Span, quotations: Quotations) -> bool:
    return any(start <= span.start and span.end <= end for start, end in quotations.get(span.post, ()))


def still_repeating(thread: Thread, comment: Post) -> list[str]:
    """The ids of the thread's comments that have a long run of this one's words, or its author's name."""
    article = set(_runs(words(thread.article.text), _COPIED_RUN))
    runs = set(_runs(_own_words(comment), _COPIED_RUN)) - article
    name = () if is_anonymous(comment.author) else tuple(words(comment.author or ""))

    def repeats(found: list[str]) -> bool:
        return not runs.isdisjoint(_runs(found, _COPIED_RUN)) or (bool(name) and name in _runs(found, len(name)))

    return [post.id for post in thread.comments if post.id != comment.id and repeats(words(post.text))]


class Traces:
    """What gives an erased comment away in a note, a name or a message.

    That is its author's name, three of its words in a row, a long word or a name of its own, or any piece of it in
    quotation marks. What the rest of the thread has too is no trace of it.
    """

    def __init__(self, comment: Post, rest: Thread) -> None:
        self._text = _folded(f"{comment.author or ''} {comment.text}")
        self._rest = _folded(" ".join(f"{post.author or ''} {post.text}" for post in rest.posts))
        elsewhere, own = words(self._rest), words(comment.text)
        self._runs: set[Run] = set(_runs(own, _TELLING_RUN)) - set(_runs(elsewhere, _TELLING_RUN))
        rare = set(own) - set(elsewhere)
        written = [word for word in WORD.findall(comment.text) if word.casefold() in rare]
        self._runs.update((word.casefold(),) for word in written if len(word) >= _TELLING_WORD)
        self._names = {word for word in written if len(word) > 2 and word != word.lower()}
        if not is_anonymous(comment.author) and all(post.author != comment.author for post in rest.posts):
            name = words(comment.author or "")
            parts = {part for part in name if len(part) > 2}.difference(elsewhere)
            self._runs.update([tuple(name), ("".join(name),), *((part,) for part in parts)] if name else [])
        if 1 < len(own) < _TELLING_RUN and rare:
            self._runs.add(tuple(own))
        self._lengths = set(map(len, self._runs))

    def removed_from(self, text: str) -> str:
        """With "[erased]" in place of each trace."""
        pieces = []
        for piece in text.split(ERASED):  # or a comment with that word would nest them
            for start, end in reversed(list(_joined(piece, self._places(piece)))):
                piece = piece[:start] + ERASED + piece[end:]
            pieces.append(piece)
        return ERASED.join(pieces)

    def _places(self, text: str) -> Iterator[Range]:
        for quotation in _QUOTED.finditer(text):
            group = quotation.lastindex or 0
            quoted = _folded(quotation[group].removesuffix("…"))
            if quoted and quoted in self._text and quoted not in self._rest:
                yield quotation.span(group)
        found = list(WORD.finditer(text))
        folded = [word[0].casefold() for word in found]
        yield from (word.span() for word in found if word[0] in self._names)
        for length in self._lengths:
            for first, run in enumerate(_runs(folded, length)):
                if run in self._runs:
                    yield found[first].start(), found[first + length - 1].end()


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())


def _joined(text: str, places: Iterable[Range]) -> Iterator[Range]:
    """Places that overlap, or have no word between them, as one."""
    current = None
    for start, end in sorted(places):
        if current and not WORD.search(text, current[1], start):
            current = current[0], max(current[1], end)
            continue
        if current:
            yield current
        current = start, end
    if current:
        yield current


def _with_ancestors(thread: Thread, comment: Post) -> set[str | None]:
    """What it replies to was written before it, and cannot be quoting it."""
    ids = {comment.id, comment.parent}
    for post in reversed(thread.comments):
        if post.id in ids:
            ids.add(post.parent)
    return ids


def _sources(thread: Thread, comment: Post) -> list[Post]:
    """The other posts that a quotation might come from. The comment's own replies are later, so they are not."""
    later = {comment.id}
    for post in thread.comments:
        if post.parent in later:
            later.add(post.id)
    return [post for post in thread.posts if post.id not in later]


def _own_words(post: Post) -> list[str]:
    edges = [0, *(edge for quote in sorted(post.quotes) for edge in quote), len(post.text)]
    return [word for start, end in zip(edges[::2], edges[1::2], strict=True) for word in words(post.text[start:end])]


def _runs(found: Sequence[str], length: int) -> Iterator[Run]:
    return zip(*(found[n:] for n in range(length)), strict=False)
