"""CorefUD: CoNLL-U with `Entity` brackets, written to pass `udvalidate --level 2 --coref`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import repeat
from operator import itemgetter

from coref.document import Document, Sentence
from coref.formats.conllu import comment_value, escape_spaces
from coref.formats.corefud_brackets import Brackets
from coref.formats.corefud_reader import read
from coref.formats.grid import Grid, Row
from coref.formats.names import is_flat
from coref.report import Report
from coref.speakers import speakers
from coref.thread import Post

__all__ = ["HOLDS", "name", "read", "write"]

HOLDS = {
    *("tokens", "speakers", "parts of speech", "dependencies", "posts", "quotations"),
    *("heads", "attributes", "entity types", "entity names", "knowledge-base ids", "groups"),
}

_UPOS = {
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN", "PUNCT", "SCONJ"),
    *("SYM", "VERB", "X"),
}
_RELATION = re.compile(
    "(acl|advcl|advmod|amod|appos|aux|case|cc|ccomp|clf|compound|conj|cop|csubj|dep|det|discourse|dislocated|expl|fixed"
    "|flat|goeswith|iobj|list|mark|nmod|nsubj|nummod|obj|obl|orphan|parataxis|punct|reparandum|root|vocative|xcomp)"
    "(:[a-z]+)?"
)


def name(document: Document) -> str:
    return comment_value(document.thread.id)


def write(documents: Iterable[Document], report: Report) -> Iterator[str]:
    entities_before = 0  # ids are unique in the whole file, because udapi merges entities across documents
    sentence_ids: set[str] = set()
    for document in documents:
        grid = Grid(document, report, _valid_forms)
        brackets = Brackets(grid, entities_before)
        entities_before += brackets.count
        yield f"# newdoc id = {name(document)}\n# global.Entity = eid-etype-head-other\n"
        yield "".join(_comments(meta__sourceURL=document.thread.url, guessed_heads="all" * brackets.all_guessed))
        yield "".join(_sentences(grid, brackets.cells, sentence_ids))


def _valid_forms(words: list[str]) -> list[str]:
    """The validator also takes the replacement character for broken UTF-8."""
    joined = "".join(words)
    if joined.split() == [joined] and "\ufffd" not in joined:
        return words
    return [" ".join(word.replace("\ufffd", "_").split()) or "_" for word in words]


def _comments(**values: str | None) -> Iterator[str]:
    return (f"# {key.replace('__', '::')} = {comment_value(value)}\n" for key, value in values.items() if value)


def _sentences(grid: Grid, cells: dict[int, str], taken: set[str]) -> Iterator[str]:
    thread, rows = grid.document.thread, grid.rows
    flat = is_flat(thread) and not (thread.article.published or thread.article.quotes)
    authors, posts = {} if is_flat(thread) else speakers(thread), iter(thread.posts)
    prefix, end_before, relabelled = re.sub(r"[\s/]", "_", name(grid.document)), 0, 0
    for n, row in enumerate(rows):
        post, sentence = row.post, row.sentence
        opens_post = n == 0 or rows[n - 1].post is not post
        if opens_post and not flat:
            for passed in posts:  # posts without words too, for the sake of their replies
                yield from _post_comments(passed)
                if passed is post:
                    break
        new_paragraph = opens_post or post.text.count("\n", end_before, sentence.tokens[0][0]) > 1
        id = sentence.id if sentence.id and re.fullmatch(r"[^\s/]+(/[^\s/]+)?", sentence.id) else f"{prefix}-{n + 1}"
        while id in taken:
            id += f"-{len(taken)}"
        taken.add(id)
        yield "# newpar\n" * new_paragraph + f"# sent_id = {id}\n"
        if speaker := sentence.speaker or authors.get(post.id):
            yield f"# speaker = {comment_value(speaker)}\n"
        following = rows[n + 1] if n + 1 < len(rows) and rows[n + 1].post is post else None
        heads, deps = _tree(sentence)
        relabelled += bool(sentence.deps) and deps != list(sentence.deps)
        yield _sentence(row, heads, deps, *_spacing(row, opens_post, following), cells)
        end_before = sentence.tokens[-1][1]
    if relabelled:
        message = f"In {relabelled:,} sentences, relations that Universal Dependencies lacks were written as dep."
        grid.report.add("dependencies changed", message, thread.id)
    for post in posts:
        if post.is_comment and not flat:
            grid.report.add("post left out", "No words follow this empty comment.", thread.id, f"post {post.id}")


def _post_comments(post: Post) -> Iterator[str]:
    return _comments(
        post_id=post.id,
        post_parent=post.parent,
        post_author=post.author,
        post_published=post.published,
        post_quotes=",".join(f"{start}-{end}" for start, end in post.quotes if post.text.strip()),
        post_deleted="yes" * post.deleted,
    )


def _spacing(row: Row, opens_post: bool, following: Row | None) -> tuple[list[str], str]:
    """The sentence's MISC column as far as it is about white space, and its text."""
    text, tokens = row.post.text, row.sentence.tokens
    starts = [start for start, _ in tokens]
    starts.append(following.sentence.tokens[0][0] if following else len(text))
    gaps = [text[end:start] for (_, end), start in zip(tokens, starts[1:], strict=True)]
    misc = ["_" if gap == " " else f"SpacesAfter={escape_spaces(gap)}" if gap else "SpaceAfter=No" for gap in gaps]
    if not following:
        misc[-1] = f"SpacesAfter={escape_spaces(gaps[-1])}" if gaps[-1] else "_"
    if opens_post and starts[0]:
        misc[0] = f"{misc[0]}|SpacesBefore={escape_spaces(text[: starts[0]])}".removeprefix("_|")
    pieces = [" "] * (2 * len(gaps))
    pieces[::2], pieces[1::2] = row.words, [gap and " " for gap in gaps]
    return misc, "".join(pieces[:-1])


def _sentence(
    row: Row, heads: Sequence[int], deps: list[str], misc: list[str], text: str, cells: dict[int, str]
) -> str:
    sentence = row.sentence
    for n, cell in enumerate(map(cells.get, range(row.first, row.first + len(misc)))):
        if cell:
            misc[n] = cell if misc[n] == "_" else f"{cell}|{misc[n]}"
    upos = sentence.upos if _UPOS.issuperset(sentence.upos) else [tag if tag in _UPOS else "X" for tag in sentence.upos]
    tags, blank = map(_xpos, sentence.tags) if sentence.tags else repeat("_"), repeat("_")
    ids, parents = map(_number, range(len(misc))), map(_number, heads)
    rows = zip(ids, row.words, blank, upos or repeat("X"), tags, blank, parents, deps, blank, misc, strict=False)
    lines = "\n".join(map("\t".join, rows))
    return f"# text = {text}\n{lines}\n\n"


@lru_cache(maxsize=5000)
def _number(index: int) -> str:
    return str(index + 1)


@lru_cache(maxsize=5000)
def _xpos(tag: str) -> str:
    return "_".join(tag.split()) or "_"


@lru_cache(maxsize=5000)
def _relation(label: str) -> str:
    return label if label != "root" and _RELATION.fullmatch(label) else "dep"


def _tree(sentence: Sentence) -> tuple[Sequence[int], list[str]]:
    """The sentence's own tree, or else the flat one that the validator accepts."""
    heads, count = sentence.heads, len(sentence.tokens)
    if not _is_tree(heads):
        return [-1, *[0] * (count - 1)], ["root", *["dep"] * (count - 1)]
    deps = list(map(_relation, sentence.deps)) or ["dep"] * count
    deps[heads.index(-1)] = "root"
    return heads, deps


def _is_tree(heads: Sequence[int]) -> bool:
    if heads.count(-1) != 1:
        return False
    above: Sequence[int] = [*heads, -1]  # the index -1 leads to itself
    for _ in range(len(heads).bit_length()):  # each round doubles the number of steps towards the root
        above = itemgetter(*above)(above)
        if above.count(-1) == len(above):
            return True
    return False
