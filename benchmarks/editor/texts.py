"""Real text with made-up mentions, of one word each and in chains of three, the same for every tool."""

import gzip
import random
import re
from collections.abc import Sequence
from dataclasses import replace
from html import escape
from itertools import pairwise
from pathlib import Path

from coref.document import Document, Entity, Mention, Span
from coref.thread import ARTICLE, Post, make_thread

MENTIONS_A_WORD = 0.15
CHAIN = 3
LARGE_ENTITY = 200
LARGE_NAMES = ("Xylophone", "Zeppelin")

_PAGE = """<!doctype html><meta charset="utf-8"><title>Static</title>
<style>main {{ max-width: 42rem; margin: auto; font: 1rem/2.2 serif }}
.mark {{ border-bottom: 2px solid teal; background: #0881 }}</style>
<main>{}</main>"""


def read_paragraphs(path: Path, words: int) -> list[list[str]]:
    """The first so many words of a text file, which may be gzipped."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        paragraphs = [paragraph.split() for paragraph in re.split(r"\n\s*\n", file.read()) if paragraph.strip()]
    taken = []
    for paragraph in paragraphs:
        taken.append(paragraph[:words])
        if (words := words - len(paragraph)) <= 0:
            return taken
    raise SystemExit(f"{path} is {words:,} words too short.")


def as_article(name: str, paragraphs: list[list[str]]) -> Document:
    return _marked(Document(make_thread(name, text="\n\n".join(map(" ".join, paragraphs)))))


def as_comments(name: str, paragraphs: list[list[str]], count: int) -> Document:
    """A short article, and comments of its length, three in four of them replies."""
    words = [word for paragraph in paragraphs for word in paragraph]
    cuts = [len(words) * n // (count + 1) for n in range(count + 2)]
    article, *texts = (" ".join(words[start:end]) for start, end in pairwise(cuts))
    comments = [
        Post(f"c{n}", text, f"reader{n % 150}", "2020-01-01T12:00:00Z", f"c{n - 1}" if n % 4 else None)
        for n, text in enumerate(texts)
    ]
    return _marked(Document(make_thread(name, text=article, comments=comments)))


def _marked(document: Document) -> Document:
    posts = document.thread.posts
    words = [Span(post.id, (word.span(),)) for post in posts for word in re.finditer("[A-Za-z]+", post.text)]
    count = round(MENTIONS_A_WORD * sum(len(post.text.split()) for post in posts))
    mentions = [Mention(words[n]) for n in sorted(random.Random(0).sample(range(len(words)), count))]
    return document.with_entities([Entity(str(n), tuple(mentions[n : n + CHAIN])) for n in range(0, count, CHAIN)])


def with_large_entities(document: Document) -> Document:
    """Two entities take their mentions from the others, evenly through the text."""
    mentions = [mention for _, mention in document.mentions()]
    step = len(mentions) // LARGE_ENTITY
    large = [Entity(name, tuple(mentions[n::step][:LARGE_ENTITY]), name) for n, name in enumerate(LARGE_NAMES)]
    taken = {mention.span for entity in large for mention in entity.mentions}
    rest = [replace(e, mentions=tuple(m for m in e.mentions if m.span not in taken)) for e in document.entities]
    return document.with_entities(large + rest)


def static_page(document: Document) -> str:
    """The least that a browser can do to show this text with its mentions marked."""
    spans: dict[str, list[Span]] = {post.id: [] for post in document.thread.posts}
    for _, mention in document.mentions():
        spans[mention.span.post].append(mention.span)
    return _PAGE.format("".join(_static_post(post, sorted(spans[post.id])) for post in document.thread.posts))


def _static_post(post: Post, spans: Sequence[Span]) -> str:
    parts, at = [f"<b>{escape(post.author)}</b><p>" if post.author else "<p>"], 0
    for span in spans:
        parts += [escape(post.text[at : span.start]), f'<span class="mark">{span.words(post.text)}</span>']
        at = span.end
    return "".join([*parts, escape(post.text[at:]), "</p>"]).replace("\n\n", "</p><p>")


def for_peers(document: Document) -> dict[str, object]:
    """An article, in the form that the peers' drivers read."""
    spans = [mention.span.ranges[0] for _, mention in document.mentions()]
    links = [(n, n - 1) for n in range(len(spans)) if n % CHAIN]
    return {"text": document.texts()[ARTICLE], "spans": spans, "relations": links}
