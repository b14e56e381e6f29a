"""CorefUD: CoNLL-U with `Entity` brackets, written to pass `udvalidate --level 2 --coref`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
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

_ROW = ["ID", "\t", "FORM", "\t_\t", "X", "\t", "_", "\t_\t", "HEAD", "\t", "DEPREL", "\t_\t", "MISC", "\n"]
_NUMBERS = [*map(str, range(1, 500)), "0"]  # by a word's index, and -1 for the root
_SENTENCE_ID = re.compile(r"[^\s/]+(/[^\s/]+)?")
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
    spaces, misc = _spacing(grid)
    for token, cell in cells.items():
        misc[token] = cell if misc[token] == "_" else f"{cell}|{misc[token]}"
    for n, row in enumerate(rows):
        post, sentence = row.post, row.sentence
        opens_post = n == 0 or rows[n - 1].post is not post
        if opens_post and not flat:
            for passed in posts:  # posts without words too, for the sake of their replies
                yield from _post_comments(passed)
                if passed is post:
                    break
        new_paragraph = opens_post or post.text.count("\n", end_before, sentence.tokens[0][0]) > 1
        id = sentence.id if sentence.id and _SENTENCE_ID.fullmatch(sentence.id) else f"{prefix}-{n + 1}"
        while id in taken:
            id += f"-{len(taken)}"
        taken.add(id)
        yield "# newpar\n" * new_paragraph + f"# sent_id = {id}\n"
        if speaker := sentence.speaker or authors.get(post.id):
            yield f"# speaker = {comment_value(speaker)}\n"
        heads, deps = _tree(sentence)
        relabelled += bool(sentence.deps) and deps != list(sentence.deps)
        own = slice(row.first, row.first + len(row.words))
        yield _sentence(row, heads, deps, spaces[own], misc[own])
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


def _spacing(grid: Grid) -> tuple[list[str], list[str]]:
    """For each token: what follows it in its sentence's text, and its MISC cell as far as that is about white space."""
    spaces, misc = [], []
    for post in grid.document.thread.posts:
        text, (first, edges) = post.text, grid.edges[post.id]
        if not edges:
            continue
        gaps = [text[end:start] for end, start in zip(edges[1::2], [*edges[2::2], len(text)], strict=True)]
        spaces += [gap and " " for gap in gaps]
        misc += ["_" if gap == " " else _spaces_after(gap) if gap else "SpaceAfter=No" for gap in gaps]
        misc[-1] = _spaces_after(gaps[-1]) if gaps[-1] else "_"
        if edges[0]:
            misc[first] = f"{misc[first]}|SpacesBefore={escape_spaces(text[: edges[0]])}".removeprefix("_|")
    return spaces, misc


@lru_cache(maxsize=100)
def _spaces_after(gap: str) -> str:
    return f"SpacesAfter={escape_spaces(gap)}"


def _sentence(row: Row, heads: Sequence[int], deps: list[str], spaces: list[str], misc: list[str]) -> str:
    """Whole columns are put between the tabs at once, which is faster than joining each row."""
    sentence, count = row.sentence, len(row.words)
    text = spaces * 2
    text[::2], text[1::2], text[-1] = row.words, spaces, "\n"
    numbers = _NUMBERS if count < len(_NUMBERS) else [*map(str, range(1, count + 1)), "0"]
    cells = _ROW * count
    cells[0::14], cells[2::14] = numbers[:count], row.words
    if upos := sentence.upos:
        cells[4::14] = upos if _UPOS.issuperset(upos) else [tag if tag in _UPOS else "X" for tag in upos]
    if sentence.tags:
        cells[6::14] = map(_xpos, sentence.tags)
    cells[8::14], cells[10::14], cells[12::14] = [numbers[head] for head in heads], deps, misc
    return f"# text = {''.join(text)}{''.join(cells)}\n"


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
