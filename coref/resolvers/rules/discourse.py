"""A document as the sieves see it: its phrases, which of them are quoted, and where each may look for an antecedent."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator

from coref.document import Document, Span
from coref.resolvers.rules.passages import read_passages
from coref.resolvers.rules.phrases import Phrase, find_phrases, given_phrases
from coref.resolvers.rules.quotations import Quotation, find_quotations
from coref.speakers import is_anonymous, speakers
from coref.thread import ARTICLE, TITLE, Post

# Bounds on every search, which keep the cost in proportion to the text.
_ANCESTORS = 3
_MATCHES_A_POST = 12

_ADDRESS = re.compile(
    r"\s*(?:@(\S+)|(?:(?:hi|hey|dear|thanks|thank you|to),?:? )?([^,:\n]{2,40})[,:\n])", re.IGNORECASE
)


class Discourse:
    def __init__(self, document: Document, mentions: Collection[Span] | None = None) -> None:
        """Where `mentions` are given, they are the phrases."""
        self.thread = document.thread
        self.passages = read_passages(document)
        self.speakers = speakers(document.thread)
        self.first_posts: dict[str | None, str] = {  # by speaker
            speaker: post for post, speaker in reversed(self.speakers.items()) if post != TITLE
        }
        self._quotations = find_quotations(document.thread)
        self._quoted: dict[Phrase, Quotation] = {}
        given = None if mentions is None else given_phrases(self.passages, mentions)
        self.by_post = {post: self._own_phrases(post, given) for post in self.passages}
        self.phrases = [phrase for phrases in self.by_post.values() for phrase in phrases]
        for order, phrase in enumerate(self.phrases):
            phrase.order = order
        self.answers = self._answered_posts()

    def quotation(self, phrase: Phrase) -> Quotation | None:
        return self._quoted.get(phrase)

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

    def _own_phrases(self, post: str, given: dict[str, list[Phrase]] | None) -> list[Phrase]:
        """Text that is copied from another post is annotated there."""
        quotations, own = self._quotations[post], []
        found = (phrase for passage in self.passages[post] for phrase in find_phrases(passage))
        for phrase in found if given is None else given[post]:
            at = phrase.head_range[0]
            n = bisect_right(quotations, at, key=lambda quotation: quotation.range[0])
            if n and at < quotations[n - 1].range[1]:
                if quotations[n - 1].source and given is None:
                    continue
                self._quoted[phrase] = quotations[n - 1]
            own.append(phrase)
        return own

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
    return [key for key in map(handle_key, (author, author.partition(" ")[0])) if len(key) > 1]


def handle_key(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def _addressed(post: Post, latest: dict[str, str]) -> str | None:
    """The last comment of the author whom this one opens by naming: "@ann_lee no", or "Ann, no"."""
    opening = _ADDRESS.match(post.text)
    return latest.get(handle_key(opening[1] or opening[2])) if opening else None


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
        yield from self.latest(key, phrase)

    def latest(self, key: Hashable, phrase: Phrase) -> list[Phrase]:
        return self._earlier(None, key, phrase)

    def _earlier(self, post: str | None, key: Hashable, phrase: Phrase) -> list[Phrase]:
        found = self._phrases.get((post, key), [])
        n = bisect_left(found, phrase.order, key=lambda other: other.order)
        return found[max(n - _MATCHES_A_POST, 0) : n][::-1]
