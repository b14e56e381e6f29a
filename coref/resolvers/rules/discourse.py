"""A document as the sieves see it: its phrases, who speaks each, and where each may look for an antecedent."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator

from coref.document import Document
from coref.resolvers.rules.passages import read_passages
from coref.resolvers.rules.phrases import Phrase, find_phrases
from coref.resolvers.rules.quotations import Quotation, find_quotations
from coref.speakers import is_anonymous, speakers
from coref.thread import ARTICLE, TITLE, Post

# Bounds on every search, which keep the cost in proportion to the text.
_ANCESTORS = 3
_MATCHES_A_POST = 12

_ADDRESS = re.compile(r"\s*(?:@|(?:hi|hey|dear|thanks|thank you),? )?([^,:\n]{2,40})", re.IGNORECASE)


class Discourse:
    def __init__(self, document: Document) -> None:
        self.thread = document.thread
        self.passages = read_passages(document)
        self.speakers = speakers(document.thread)
        self._quotations = find_quotations(document.thread)
        self.by_post = {post: self._own_phrases(post) for post in self.passages}
        self.phrases = [phrase for phrases in self.by_post.values() for phrase in phrases]
        for order, phrase in enumerate(self.phrases):
            phrase.order = order
        self.answers = self._answered_posts()

    def quotation(self, phrase: Phrase) -> Quotation | None:
        quotations, at = self._quotations[phrase.post], phrase.head_range[0]
        n = bisect_right(quotations, at, key=lambda quotation: quotation.range[0])
        return quotations[n - 1] if n and at < quotations[n - 1].range[1] else None

    def context(self, post: str) -> list[str]:
        """The posts that a reader of this one has in mind, nearest first: never the comment that is merely above it."""
        posts = [post]
        while len(posts) <= _ANCESTORS and posts[-1] in self.answers:
            posts.append(self.answers[posts[-1]])
        return list(dict.fromkeys([*posts, ARTICLE, TITLE])) if post != TITLE else posts

    def before(self, phrase: Phrase, limit: int) -> list[Phrase]:
        """The phrases before this one in its post, nearest first."""
        phrases = self.by_post[phrase.post]
        n = phrase.order - phrases[0].order
        return phrases[max(n - limit, 0) : n][::-1]

    def _own_phrases(self, post: str) -> list[Phrase]:
        """Text that is copied from another post is annotated there."""
        found = (phrase for passage in self.passages[post] for phrase in find_phrases(passage))
        return [phrase for phrase in found if not ((quotation := self.quotation(phrase)) and quotation.source)]

    def _answered_posts(self) -> dict[str, str]:
        """The comment that each comment answers. Where a site has no replies, people name or quote each other."""
        answers = {}
        latest: dict[str, str] = {}
        for post in self.thread.comments:
            quoted = next((q.source for q in self._quotations[post.id] if q.source not in (None, TITLE, ARTICLE)), None)
            if answered := _addressed(post, latest) or post.parent or quoted:
                answers[post.id] = answered
            if post.author and not is_anonymous(post.author):
                latest |= dict.fromkeys(handles(post.author), post.id)
        return answers


def handles(author: str) -> list[str]:
    """What others may call an author: the whole name, or its first word."""
    words = re.findall(r"\w+", author.lower())
    return list(dict.fromkeys(["".join(words), *(word for word in words[:1] if len(word) > 2)]))


def _addressed(post: Post, latest: dict[str, str]) -> str | None:
    opening = _ADDRESS.match(post.text)
    if not opening:
        return None
    whole, *first_word = handles(opening[1])
    return latest.get(whole) or (latest.get(first_word[0]) if first_word and "@" in opening[0][:2] else None)


class Index:
    """Finds the earlier phrases that have a key, nearest in the thread first."""

    def __init__(self, discourse: Discourse, keys: Callable[[Phrase], Iterable[Hashable]]) -> None:
        self._discourse = discourse
        self._phrases: defaultdict[tuple[str | None, Hashable], list[Phrase]] = defaultdict(list)
        for phrase in discourse.phrases:
            for key in keys(phrase):
                self._phrases[phrase.post, key].append(phrase)
                self._phrases[None, key].append(phrase)

    def in_context(self, key: Hashable, phrase: Phrase) -> Iterator[Phrase]:
        for post in self._discourse.context(phrase.post):
            yield from self._earlier(post, key, phrase)

    def anywhere(self, key: Hashable, phrase: Phrase) -> Iterator[Phrase]:
        yield from self.in_context(key, phrase)
        yield from self._earlier(None, key, phrase)

    def _earlier(self, post: str | None, key: Hashable, phrase: Phrase) -> list[Phrase]:
        found = self._phrases.get((post, key), [])
        n = bisect_left(found, phrase.order, key=lambda other: other.order)
        return found[max(n - _MATCHES_A_POST, 0) : n][::-1]
