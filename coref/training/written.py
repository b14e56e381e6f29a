"""The model-written, model-labelled texts in `texts/`, whose README gives their format."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from coref.document import Document, Entity, Mention, Sentence, Span
from coref.thread import ARTICLE, TITLE, Post, make_thread
from coref.tokens import tokenised
from coref.training.marked_text import unmark

FOLDER = Path(__file__).with_name("texts")

_TITLE = re.compile(r"^#(?: +|$)(.*)", re.MULTILINE)
_POST = re.compile(r"^@(article|\d+)(?:>(\d+))?(?: +(.+))?$", re.MULTILINE)
_TURN = re.compile(r"^\{(.+?)\} ", re.MULTILINE)


def written_documents() -> Iterator[Document]:
    for path in sorted(FOLDER.glob("*.txt")):
        yield from read_written(path)


def read_written(path: Path) -> Iterator[Document]:
    _, *parts = _TITLE.split(path.read_text(encoding="utf-8"))
    for number, (title, body) in enumerate(zip(parts[::2], parts[1::2], strict=True), 1):
        yield _document(f"{path.stem}-{number}", title, body)


def _document(id: str, title: str, body: str) -> Document:
    _, *parts = _POST.split(body)
    marked = [Post(TITLE, title)]
    for post, parent, author, text in zip(*(parts[n::4] for n in range(4)), strict=True):
        marked.append(Post(post, text.strip(), author, parent=parent))
    posts, entities = [], defaultdict(list)
    for post in marked:
        text, mentions = unmark(_TURN.sub("", post.text))
        posts.append(replace(post, text=text))
        for number, characters in mentions:
            entities[number].append(Mention(Span(post.id, (characters,))))
    heading, article, *comments = posts
    thread = make_thread(id, title=heading.text, text=article.text, author=article.author, comments=comments)
    document = Document(thread, tuple(Entity(number, tuple(found)) for number, found in entities.items()))
    return _with_speakers(tokenised(document.without_singletons()), marked[1].text)


def _with_speakers(document: Document, article: str) -> Document:
    turns = [(len(unmark(_TURN.sub("", article[: turn.start()]))[0]), turn[1]) for turn in _TURN.finditer(article)]

    def spoken(sentence: Sentence) -> Sentence:
        speaker = next((name for start, name in reversed(turns) if start <= sentence.tokens[0][0]), None)
        return replace(sentence, speaker=speaker)

    sentences = dict(document.sentences or {})
    return replace(document, sentences=sentences | {ARTICLE: [spoken(sentence) for sentence in sentences[ARTICLE]]})
