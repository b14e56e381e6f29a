"""Finding quoted text, and the earlier post that it was copied from."""

import re
from dataclasses import dataclass

from coref.thread import Post, Range, Thread

# A quotation that runs over several paragraphs opens each of them and closes only the last.
_MARKED = re.compile(
    r"""“[^“”"\n]*[”"]?  |  (?<![\w.,!?])"(?:[^"“”\n]*["”]|\w[^"“”\n]*$)  |  ``.{0,2000}?''
    |  (?<!\w)‘(?:[^‘’\n]|’(?=\w))*’  |  ^>.*""",
    re.MULTILINE | re.VERBOSE,
)
_WORD = re.compile(r"\w+")
# Fewer words than this are repeated by chance, or as a name.
_COPY_WORDS = 4


@dataclass(frozen=True, slots=True)
class Quotation:
    range: Range
    source: str | None  # the id of the post that it is copied from


def find_quotations(thread: Thread) -> dict[str, list[Quotation]]:
    """Each post's quotations, in order and apart."""
    texts = {post.id: post.text for post in thread.posts}
    first_seen: dict[int, str] = {}
    found = {}
    for post in thread.posts:
        found[post.id] = [Quotation(at, _source(post, at, texts, first_seen)) for at in _quoted_ranges(post)]
        if thread.comments:
            for run in _runs(post.text):
                first_seen.setdefault(run, post.id)
    return found


def _quoted_ranges(post: Post) -> list[Range]:
    ranges: list[Range] = []
    marked = [match.span() for match in _MARKED.finditer(post.text)]
    for start, end in sorted([*post.quotes, *marked], key=lambda at: (at[0], -at[1])):
        if not ranges or start >= ranges[-1][1]:
            ranges.append((start, end))
        elif end > ranges[-1][1]:
            ranges[-1] = (ranges[-1][0], end)
    return ranges


def _source(post: Post, at: Range, texts: dict[str, str], first_seen: dict[int, str]) -> str | None:
    if not post.is_comment:
        return None
    quoted = post.text[at[0] : at[1]]
    if post.parent and at in post.quotes and quoted.strip("> \n") in texts[post.parent]:
        return post.parent
    if at not in post.quotes and 2 * sum(map(str.istitle, quoted.split())) > len(quoted.split()):
        return None  # the name of a work, which is a mention each time
    runs = _runs(quoted)
    sources = [first_seen[run] for run in runs if run in first_seen]
    return sources[len(sources) // 2] if sources and len(sources) >= 0.7 * len(runs) else None


def _runs(text: str) -> list[int]:
    words = _WORD.findall(text.lower())
    return [hash(tuple(words[n : n + _COPY_WORDS])) for n in range(len(words) - _COPY_WORDS + 1)]
