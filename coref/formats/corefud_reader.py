"""Reading CoNLL-U: the words, their trees, and the posts that our own comments describe."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import unquote

from coref.document import Document, Sentence
from coref.formats.columns import blocks, tab_columns
from coref.formats.conllu import unescape_spaces
from coref.formats.corefud_fields import BracketFields
from coref.formats.corefud_mentions import Mentions
from coref.formats.files import BrokenFileError, located, place, stem
from coref.report import Report
from coref.speakers import speakers
from coref.thread import ARTICLE, TITLE, Post, Range, make_thread

_FIRST_ROW = re.compile(r"\n(?!#)")
_COMMENT = re.compile(
    r"\n#[ \t]*(newdoc|newpar|sent_id|speaker|global\.Entity|meta::sourceURL|guessed_heads|post_[a-z]+)"
    r"(?:(?: id)?[ \t]*=[ \t]*(.*\S))?[ \t]*$",
    re.MULTILINE,
)
_SPACES = re.compile(r"Space(?<![^|]Space)s?(After|Before)=([^|]*)")  # a literal start is found fastest
_MULTIWORD = re.compile(r"(\d{1,9})-(\d{1,9})")
_EMPTY_NODE = re.compile(r"\d+\.\d+")
_ID, _FORM, _LEMMA, _UPOS, _XPOS, _FEATS, _HEAD, _DEPREL, _DEPS, _MISC = range(10)
_NUMBERS = [str(number) for number in range(1, 500)]


def read(path: Path, report: Report) -> Iterator[Document]:
    fields, current, count = "eid-etype-head-other", None, 0
    waiting: list[tuple[str, str]] = []
    for lines, block in blocks(path):
        rows_start = found.start() + 1 if (found := _FIRST_ROW.search(block)) and block[0] == "#" else 0
        header, body = block[:rows_start], block[rows_start:]
        waiting += _COMMENT.findall("\n" + header)
        if not body:
            continue
        comments = dict(waiting)
        fields = comments.get("global.Entity", fields)
        if current is None or "newdoc" in comments:
            if current:
                yield current.document()
            count += 1
            id = unquote(comments.get("newdoc", "")) or stem(path) + f"-{count}" * (count > 1)
            mentions = Mentions(BracketFields(fields, guessed_heads="guessed_heads" in comments), path, id, report)
            current = _Document(id, path, lines.start, comments, mentions)
        current.add(waiting, body, lines.start + header.count("\n"))
        waiting = []
    if current:
        yield current.document()


class _Post:
    def __init__(self, id: str) -> None:
        self.id = id
        self.details: dict[str, str] = {}
        self.pieces: list[str] = []
        self.length = 0
        self.gap: str | None = None  # what the last word said follows it
        self.sentences: list[tuple[list[Range], str | None, dict[str, Any]]] = []

    def add(self, words: list[str], misc: list[str], new_paragraph: bool) -> list[Range]:
        before = ("\n\n" if new_paragraph else " ") * bool(self.pieces) if self.gap is None else self.gap
        gaps: list[Any] = [" "] * (len(words) - 1) + [None]
        for n in [n for n, cell in enumerate(misc) if "Space" in cell]:
            if n and f"|{misc[n]}".endswith("|SpaceAfter=No"):  # the first word may have SpacesBefore too
                gaps[n] = ""
                continue
            for side, value in _SPACES.findall(misc[n]):
                if side == "After":
                    gaps[n] = "" if value == "No" else " " if value == "Yes" else unescape_spaces(value)
                elif n == 0 and not self.pieces:
                    before = unescape_spaces(value)
        self.gap, gaps[-1] = gaps[-1], ""
        pieces = [before] * (2 * len(words) + 1)
        pieces[1::2], pieces[2::2] = words, gaps
        edges = list(accumulate(map(len, pieces), initial=self.length))
        self.pieces.append("".join(pieces))
        self.length = edges[-1]
        return list(zip(edges[1:-1:2], edges[2::2], strict=True))

    def post(self) -> Post:
        text, get = "".join(self.pieces) + (self.gap or ""), self.details.get
        pairs = ((int(start), int(end)) for start, end in re.findall(r"(\d{1,9})-(\d{1,9})", get("quotes", "")))
        quotes = tuple((start, end) for start, end in pairs if start < end <= len(text))
        return Post(self.id, text, get("author"), get("published"), get("parent"), quotes, "deleted" in self.details)


class _Document:
    def __init__(self, id: str, path: Path, line: int, comments: dict[str, str], mentions: Mentions) -> None:
        self.id, self.path, self.line, self.mentions = id, path, line, mentions
        self.url = unquote(comments.get("meta::sourceURL", "")) or None
        self.posts = {TITLE: _Post(TITLE), ARTICLE: _Post(ARTICLE)}
        self.current = self.posts[ARTICLE]
        self.has_posts = False
        self.unread: dict[str, None] = {}

    def add(self, comments: list[tuple[str, str]], body: str, line: int) -> None:
        for key, value in comments:
            if key == "post_id" and value:
                self.current, self.has_posts = self.posts.setdefault(unquote(value), _Post(unquote(value))), True
            elif key.startswith("post_"):
                self.current.details[key[5:]] = unquote(value)
        table = self._table(body, line)
        nodes: Sequence[int | None] = range(len(table[_ID]))
        all_misc = table[_MISC]
        if table[_ID] != _NUMBERS[: len(nodes)]:
            table, nodes = self._only_words(table, line)
        words = table[_FORM]
        if "" in words:
            raise BrokenFileError(self.path, line + nodes.index(words.index("")), "The word is empty.")
        given = dict(comments)
        tokens = self.current.add(words, table[_MISC], "newpar" in given)
        columns = _columns(table) | {"id": given.get("sent_id") or None}
        speaker = given.get("speaker")
        self.current.sentences.append((tokens, unquote(speaker) if speaker else None, columns))
        self.mentions.add(self.current.id, tokens, all_misc, nodes, line)
        if table[_LEMMA][0] != "_" or table[_FEATS][0] != "_":
            self.unread["lemmas, features, enhanced dependencies and other MISC attributes"] = None

    def _table(self, body: str, line: int) -> list[list[str]]:
        if table := tab_columns(body, 10):
            if " \n" in body:
                table[_MISC] = list(map(str.rstrip, table[_MISC]))
            return table
        n, width = next((n, width) for n, row in enumerate(body.split("\n")) if (width := row.count("\t") + 1) != 10)
        raise BrokenFileError(
            self.path, line + n, f"A row must have 10 columns between tabs, but this one has {width}."
        )

    def _only_words(self, table: list[list[str]], line: int) -> tuple[list[list[str]], list[int | None]]:
        """The table without multiword tokens and empty nodes, and each row's word: None for an empty node."""
        ids = table[_ID]
        others = [n for n, id in enumerate(ids) if not id.isdecimal()]
        words = [column.copy() for column in table]
        for n in reversed(others):
            for column in words:
                del column[n]
        nodes: list[int | None] = list(range(len(words[_ID])))
        for n in others:
            nodes.insert(n, None if "." in ids[n] else -1)
            if span := _MULTIWORD.fullmatch(ids[n]):
                if "Entity=" in table[_MISC][n]:
                    raise BrokenFileError(self.path, line + n, "Entity belongs on words, not on a multiword token.")
                self._space_parts(words, slice(int(span[1]) - 1, int(span[2])), table[_FORM][n], table[_MISC][n])
            elif _EMPTY_NODE.fullmatch(ids[n]):
                self.unread["empty nodes"] = None
            else:
                self._refuse_id(ids[n], line + n)
        if not words[_ID]:
            raise BrokenFileError(self.path, line, "The sentence has no words.")
        if words[_ID] != _NUMBERS[: len(words[_ID])]:
            for n, id in enumerate(words[_ID]):
                if id != str(n + 1):
                    self._refuse_id(id, line + nodes.index(n))
        return words, nodes

    def _space_parts(self, words: list[list[str]], parts: slice, form: str, misc: str) -> None:
        """The words of a multiword token touch if they spell it, and the last has its white space."""
        cells = words[_MISC][parts]
        if "".join(words[_FORM][parts]) == form:
            cells = ["SpaceAfter=No"] * len(cells)
        else:
            self.unread["the spelling of contractions, such as du for de le"] = None
        if cells:
            words[_MISC][parts] = [*cells[:-1], misc]

    def _refuse_id(self, id: str, line: int) -> NoReturn:
        raise BrokenFileError(self.path, line, f"Words must be numbered 1, 2, 3, but this is {id[:20]!r}.")

    def document(self) -> Document:
        title, article, *comments = (post.post() for post in self.posts.values())
        with located(self.path, self.line):
            thread = make_thread(
                self.id,
                title=title.text,
                text=article.text,
                author=article.author or title.author,
                published=article.published or title.published,
                quotes=article.quotes,
                url=self.url,
                comments=comments,
            )
        authors = speakers(thread) if self.has_posts else {}
        sentences = {
            id: [
                Sentence(tokens, None if who == authors.get(id) else who, **rest)
                for tokens, who, rest in post.sentences
            ]
            for id, post in self.posts.items()
        }
        if self.unread:
            message = f"Not read: {'; '.join(self.unread)}."
            self.mentions.report.add("columns left out", message, self.id, place(self.path, self.line))
        return Document(thread, tuple(self.mentions.entities()), sentences)


def _columns(table: list[list[str]]) -> dict[str, Any]:
    """Those that say something. A file without a parser has `_`, or else `X`, `root` and `dep`."""
    count = len(table[_ID])
    columns: dict[str, Any] = {}
    if table[_XPOS].count("_") < count:
        columns["tags"] = table[_XPOS]
    if not {"_", "X"}.issuperset(table[_UPOS]):
        columns["upos"] = table[_UPOS]
    if not {"_", "root", "dep"}.issuperset(table[_DEPREL]) or (count == 1 and "upos" in columns):
        heads = list(map(_head, table[_HEAD]))
        if min(heads) >= -1 and max(heads) < count:
            columns |= {"heads": heads, "deps": table[_DEPREL]}
    return columns


@lru_cache(maxsize=5000)
def _head(written: str) -> int:
    return int(written) - 1 if re.fullmatch(r"\d{1,9}", written) else -2
