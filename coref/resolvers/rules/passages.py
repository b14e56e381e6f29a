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
    """The tagger misses a name in lower case, and takes any word of a heading for one. The other sentences tell."""
    capitalised: Counter[str] = Counter()
    plain: Counter[str] = Counter()
    for passage in passages:
        plain.update(filter(str.islower, passage.words))
        if not _is_heading(passage):
            capitalised.update(w.lower() for n, w in enumerate(passage.words) if _looks_proper(passage, n))
    for passage in passages:
        heading = _is_heading(passage)
        passage.proper = [
            _is_proper(passage, n, capitalised[word], plain[word], heading) for n, word in enumerate(passage.lower)
        ]


def _is_heading(passage: Passage) -> bool:
    """Or shouting: there are no long words in lower case."""
    return not any(len(word) > 3 and word.islower() for word in passage.words) and len(passage.words) > 3


def _looks_proper(passage: Passage, n: int) -> bool:
    word, tag = passage.words[n], passage.sentence.tags[n]
    if word.islower() or not any(map(str.isalpha, word)):
        return False
    if tag.startswith("NNP"):
        return True
    is_acronym = word.isupper() and len(word) > 1 and any(map(str.islower, passage.words[max(n - 2, 0) : n + 3]))
    return tag.startswith("NN") and (is_acronym or passage.sentence.names[n].endswith(("PERSON", "ORG", "GPE")))


def _is_proper(passage: Passage, n: int, capitalised: int, plain: int, heading: bool) -> bool:
    """The counts say how often the document has this word as a name, and in lower case."""
    word, tag = passage.words[n], passage.sentence.tags[n]
    if word[:1] == "@":
        return len(word) > 1
    if _looks_proper(passage, n):
        return not (heading and plain > capitalised)
    if word.islower() and not passage.post.is_comment:
        return tag.startswith("NNP") and capitalised >= plain
    return (tag.startswith("NN") and capitalised >= max(plain, 1)) or (tag.startswith("NNP") and plain == 1)
