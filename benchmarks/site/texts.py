"""Long annotated threads, put together from the posts of a few short ones."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise
from pathlib import Path
from typing import NamedTuple

from coref.document import Document, Entity, Mention, Span
from coref.formats import read_documents
from coref.formats.goldthread import json_line
from coref.report import Report
from coref.thread import ARTICLE, Post, make_thread
from coref.thread_json import thread_to_json

FEWEST_WORDS, MOST_WORDS = 2_000, 15_000
_WORDS_A_COMMENT = 75
_WORDS_OF_AN_ARTICLE = 600
_BETWEEN = "\n\n"

Pair = tuple[Document, Document]  # two annotators' layers of one thread


class _Piece(NamedTuple):
    turn: int  # each use of a source has entities of its own
    source: Pair
    post: Post

    @property
    def words(self) -> int:
        return len(self.post.text.split())


def read_sources(folder: Path) -> list[Pair]:
    first, second = (read_documents(folder / f"{name}.jsonl", Report()) for name in "ab")
    return list(zip(first, second, strict=True))


def sizes(documents: int) -> list[int]:
    """In words, from the fewest to the most. As in real corpora, most are nearer the fewest."""
    shares = ((n / (documents - 1)) ** 1.6 for n in range(documents))
    return [round(FEWEST_WORDS * (MOST_WORDS / FEWEST_WORDS) ** share) for share in shares]


def made_up(name: str, words: int, sources: Sequence[Pair]) -> Pair:
    """An article and a comment for each 75 words, by its name always the same."""
    chance = random.Random(name)
    article: list[_Piece] = []
    rest: list[_Piece] = []
    total = 0
    for piece in _pieces(sources, chance):
        is_opening = piece.post.id == ARTICLE and sum(each.words for each in article) < _WORDS_OF_AN_ARTICLE
        (article if is_opening else rest).append(piece)
        if (total := total + piece.words) >= words:
            break
    comments = min(len(rest), words // _WORDS_A_COMMENT)
    cuts = pairwise(len(rest) * n // comments for n in range(comments + 1))
    posts = {ARTICLE: article} | {f"c{n}": rest[start:end] for n, (start, end) in enumerate(cuts)}
    texts = {key: _BETWEEN.join(piece.post.text for piece in pieces) for key, pieces in posts.items()}
    replies = [
        Post(f"c{n}", texts[f"c{n}"], f"reader{chance.randrange(comments)}", None, f"c{n - 1}" if n % 3 else None)
        for n in range(comments)
    ]
    text = Document(make_thread(name, title=f"The thread {name}", text=texts[ARTICLE], comments=replies))
    return text.with_entities(_entities(posts, 0)), text.with_entities(_entities(posts, 1))


def thread_json(pairs: Iterable[Pair]) -> bytes:
    """Their text alone, as a file to import."""
    return "".join(json_line(thread_to_json(first.thread)) for first, _ in pairs).encode()


def _pieces(sources: Sequence[Pair], chance: random.Random) -> Iterator[_Piece]:
    for turn in count():
        source = chance.choice(sources)
        article, *comments = source[0].thread.posts[1:]
        chance.shuffle(comments)
        yield from (_Piece(turn, source, post) for post in [article, *comments] if post.text)


def _entities(posts: dict[str, list[_Piece]], layer: int) -> list[Entity]:
    mentions = defaultdict(list)
    for key, pieces in posts.items():
        offset = 0
        for piece in pieces:
            for entity, mention in piece.source[layer].mentions():
                if mention.span.post == piece.post.id:
                    mentions[f"{piece.turn}.{entity.id}"].append(_moved(mention, key, offset))
            offset += len(piece.post.text) + len(_BETWEEN)
    return [Entity(name, tuple(found)) for name, found in mentions.items()]


def _moved(mention: Mention, post: str, offset: int) -> Mention:
    span = Span(post, tuple((start + offset, end + offset) for start, end in mention.span.ranges))
    return replace(mention, span=span, head=None, apposition=None)
