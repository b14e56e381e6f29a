"""A parsed sentence in the form that the rules read: words, a tree, and its place in the thread."""

import re
from collections import Counter
from dataclasses import dataclass, field

from coref.document import Document, Sentence
from coref.thread import Post

_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
PROPER_TAGS = ("NNP", "NNPS")


@dataclass(eq=False, slots=True)
class Passage:
    post: Post
    number: int  # within the post
    paragraph: int
    sentence: Sentence
    words: list[str]
    lower: list[str]
    children: list[list[int]]
    proper: list[bool] = field(default_factory=list)  # whether each word is part of a name

    def dependents(self, head: int, *deps: str) -> list[int]:
        return [n for n in self.children[head] if self.sentence.deps[n] in deps]

    def word(self, n: int) -> str:
        """In lower case, and empty outside the sentence."""
        return self.lower[n] if 0 <= n < len(self.lower) else ""


def read_passages(document: Document) -> dict[str, list[Passage]]:
    """By post id, in reading order."""
    found = {post.id: _passages(post, document) for post in document.thread.posts}
    _mark_names([passage for passages in found.values() for passage in passages])
    return found


def _passages(post: Post, document: Document) -> list[Passage]:
    passages: list[Passage] = []
    paragraph = end = 0
    for sentence in (document.sentences or {}).get(post.id, ()):
        if not sentence.tokens:
            continue
        paragraph += bool(_PARAGRAPH_BREAK.search(post.text, end, sentence.tokens[0][0]))
        end = sentence.tokens[-1][1]
        words = [post.text[start:stop] for start, stop in sentence.tokens]
        children: list[list[int]] = [[] for _ in words]
        for n, head in enumerate(sentence.heads):
            if head >= 0:
                children[head].append(n)
        lower = [word.lower() for word in words]
        passages.append(Passage(post, len(passages), paragraph, sentence, words, lower, children))
    return passages


def _mark_names(passages: list[Passage]) -> None:
    """The tagger misses a name that is typed in lower case or opens a sentence. The rest of the document tells."""
    votes: Counter[str] = Counter()
    for passage in passages:
        for n, (word, tag) in enumerate(zip(passage.words, passage.sentence.tags, strict=True)):
            if tag in PROPER_TAGS and not word.islower():
                votes[passage.lower[n]] += 1
            elif word.islower():
                votes[word] -= 1
    for passage in passages:
        passage.proper = [
            (tag in PROPER_TAGS and (not word.islower() or votes[word] >= -1))
            or (tag.startswith("NN") and votes[word.lower()] > 0)
            or (word[:1] == "@" and len(word) > 1)
            for word, tag in zip(passage.words, passage.sentence.tags, strict=True)
        ]
