"""A parsed sentence in the form that the rules read: words, a tree, and its place in the thread."""

import re
from collections import Counter
from dataclasses import dataclass, field

from coref.document import Document, Sentence
from coref.thread import Post

_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")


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
        for n, word in enumerate(passage.words):
            votes[passage.lower[n]] += -1 if word.islower() else _looks_proper(passage, n)
    for passage in passages:
        passage.proper = [_is_proper(passage, n, votes[word]) for n, word in enumerate(passage.lower)]


def _looks_proper(passage: Passage, n: int) -> bool:
    word, tag = passage.words[n], passage.sentence.tags[n]
    if tag.startswith("NNP"):
        return True
    is_acronym = word.isupper() and len(word) > 1 and any(map(str.islower, passage.words[max(n - 2, 0) : n + 3]))
    return tag.startswith("NN") and (is_acronym or passage.sentence.names[n].endswith(("PERSON", "ORG", "GPE")))


def _is_proper(passage: Passage, n: int, votes: int) -> bool:
    word, tag = passage.words[n], passage.sentence.tags[n]
    if word[:1] == "@":
        return len(word) > 1
    if word.islower():
        return votes >= -1 if tag.startswith("NNP") else votes > 0 and tag.startswith("NN")
    return any(map(str.isalpha, word)) and (_looks_proper(passage, n) or (votes > 0 and tag.startswith("NN")))
