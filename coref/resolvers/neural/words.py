"""What the parse and the `rules` resolver say about each word, as arrays for the network."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from zlib import crc32

import numpy as np

from coref.document import Span
from coref.resolvers.neural.trees import Trees
from coref.resolvers.rules import sift
from coref.resolvers.rules.discourse import Discourse, handle_key, handles
from coref.resolvers.rules.extents import is_pronoun
from coref.resolvers.rules.passages import Passage
from coref.resolvers.rules.phrases import Phrase
from coref.resolvers.rules.quotations import find_quotations
from coref.resolvers.rules.words import PRONOUNS, singular
from coref.schemes import SCHEMES
from coref.thread import ARTICLE, TITLE

LABEL_SLOTS = 4096
CLASSES = ("i", "you", "we", "he", "she", "it", "they", "this", "name", "nominal", "other")
ANCESTORS = 3
_GENDERS = (None, "male", "female")
_MAX_COMPOUND = 4


class Words:
    """Each array has a row for each word of the document."""

    def __init__(self, discourse: Discourse) -> None:
        passages = [passage for found in discourse.passages.values() for passage in found]
        self.discourse, self.trees = discourse, Trees(passages)
        self.clusters = sift(discourse, SCHEMES["ontonotes"])
        self.lower = [word for passage in passages for word in passage.lower]
        self.compounds = [_compound(passage, n) for passage in passages for n in range(len(passage.words))]
        self._pronouns = [PRONOUNS[w] if is_pronoun(p, n) else None for p in passages for n, w in enumerate(p.lower)]
        self.phrases = self._phrases_by_pivot()
        self.rules = [link.rule if p and (link := self.clusters.links.get(p)) else "" for p in self.phrases]
        self._place_in_thread()
        self._mark_quotations()
        self._compare()
        names = [name for passage in passages for name in passage.sentence.names]
        shapes = [_shape(word) for passage in passages for word in passage.words]
        columns = [self.trees.tags, self.trees.deps, names, shapes, *zip(*self._labels(), strict=True)]
        self.labels = np.array([[_slot(n, label) for label in column] for n, column in enumerate(columns)]).T.copy()

    def __len__(self) -> int:
        return len(self.lower)

    def _phrases_by_pivot(self) -> list[Phrase | None]:
        spans = {span: phrase for phrase in self.discourse.phrases if (span := self.trees.words(phrase.span))}
        phrases: list[Phrase | None] = [None] * len(self)
        self.phrase_edges = np.full((len(self), 2), -1)
        for span, pivot in self.trees.pivots(spans).items():
            phrases[pivot], self.phrase_edges[pivot] = spans[span], span
        return phrases

    def _place_in_thread(self) -> None:
        discourse, passages = self.discourse, self.trees.passages
        # The title and the article are one text, number 0.
        numbers = {post.id: n for n, post in enumerate(discourse.thread.comments, 1)} | {TITLE: 0, ARTICLE: 0}
        self.post = np.array([numbers[passage.post.id] for passage in passages])
        self.ancestors = np.full((len(numbers), ANCESTORS), -1)
        for comment in discourse.thread.comments:
            above = [numbers[post] for post in discourse.context(comment.id)[1:] if numbers[post]][:ANCESTORS]
            self.ancestors[numbers[comment.id], : len(above)] = above
        self.sentence = _numbered(passages)
        self.post_start = np.searchsorted(self.post, self.post)
        self.post_end = np.searchsorted(self.post, self.post, side="right") - 1
        speakers = [passage.sentence.speaker or discourse.speakers[passage.post.id] for passage in passages]
        self.speaker, self.addressee = np.split(_numbered([*speakers, *self._addressees(speakers)]), 2)

    def _addressees(self, speakers: list[str]) -> Iterator[str | None]:
        """A comment speaks to the author of what it answers, and a turn in a transcript to whoever spoke last."""
        discourse, current, before = self.discourse, None, None
        for passage, speaker in zip(self.trees.passages, speakers, strict=True):
            if speaker != current:
                current, before = speaker, current
            post = passage.post
            yield discourse.speakers[discourse.answers.get(post.id, ARTICLE)] if post.is_comment else before

    def _mark_quotations(self) -> None:
        self.quotation, self.copied = np.zeros(len(self), int), np.zeros(len(self), bool)
        for post, quotations in find_quotations(self.discourse.thread).items():
            for quotation in quotations:
                if span := self.trees.words(Span(post, (quotation.range,))):
                    inside = slice(span[0], span[1] + 1)
                    self.quotation[inside], self.copied[inside] = inside.stop, bool(quotation.source)

    def _compare(self) -> None:
        """Equal numbers mean equal values, and 0 means none."""
        phrases, pivots = self.phrases, {phrase: n for n, phrase in enumerate(self.phrases)}
        clusters = [phrase and self.clusters[phrase] for phrase in phrases]
        links = [phrase and self.clusters.links.get(phrase) for phrase in phrases]
        self.cluster = _numbered(clusters)
        self.antecedent = np.array([pivots.get(link.antecedent, -1) if link else -1 for link in links])
        pronouns = zip(self._pronouns, self.lower, strict=True)
        self.lemma = _numbered((pronoun,) if pronoun else singular(word) for pronoun, word in pronouns)
        self.latest_like = np.array(list(_latest_alike(self.lemma.tolist())))
        self.compound = _numbered(self.compounds)
        self.wording = _numbered(phrase and phrase.words for phrase in phrases)
        self.content = np.array([_bits(phrase) for phrase in phrases], np.uint64)
        self.kind = np.array(list(map(_class, phrases, self._pronouns)), np.int16)
        self.gender = np.array([_GENDERS.index(phrase and phrase.traits.gender) for phrase in phrases])
        self.cluster_gender = np.array([_GENDERS.index(cluster and cluster.traits.gender) for cluster in clusters])
        self.plural = np.array([(None, False, True).index(p.traits.plural) if p else 0 for p in phrases])
        self.parent = np.array(self.trees.parents)

    def _labels(self) -> Iterator[tuple[Hashable, ...]]:
        lemmas = self.lemma.tolist()
        totals, seen = Counter(lemmas), Counter[int]()
        posts, clusters = [passage.post.id for passage in self.trees.passages], self.cluster.tolist()
        in_title = {cluster for cluster, post in zip(clusters, posts, strict=True) if cluster and post == TITLE}
        in_article = Counter(self.cluster[(self.post == 0) & (self.cluster > 0)].tolist())
        ranks = {cluster: rank for rank, (cluster, _) in enumerate(in_article.most_common(3))}
        sentences = (self.sentence - self.sentence[self.post_start]).clip(max=2).tolist()
        authors = {handle for post in self.discourse.thread.posts for handle in handles(post.author or "")}
        for n, (lemma, phrase) in enumerate(zip(lemmas, self.phrases, strict=True)):
            repeats = min(seen[lemma], 2), min(totals[lemma] - seen[lemma] - 1, 2)
            seen[lemma] += 1
            size = min(len(self.clusters[phrase].phrases).bit_length(), 5) if phrase else 0
            yield (
                CLASSES[self.kind[n]],
                repeats,
                size,
                self.rules[n],
                phrase and (phrase.determiner, phrase.coordination, bool(phrase.sides)),
                phrase and phrase.kind,
                phrase and tuple(phrase.traits),
                bool(self.quotation[n]),
                (posts[n] if posts[n] in (TITLE, ARTICLE) else posts[n] in self.discourse.answers, sentences[n]),
                (clusters[n] in in_title, ranks.get(clusters[n])),
                handle_key(self.lower[n]) in authors,
            )


def _numbered(values: Iterable[Hashable]) -> np.ndarray:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(value, len(numbers) + 1) if value else 0 for value in values])


@lru_cache(LABEL_SLOTS, typed=True)
def _slot(column: int, label: Hashable) -> int:
    """Hashed, so that the weights need no list of labels."""
    return crc32(f"{column} {label}".encode()) % LABEL_SLOTS


def _shape(word: str) -> str:
    return "upper" if word.isupper() else "title" if word[:1].isupper() else "lower"


def _class(phrase: Phrase | None, pronoun: str | None) -> int:
    return CLASSES.index((phrase.pronoun or phrase.form) if phrase else pronoun or "other")


def _compound(passage: Passage, n: int) -> str:
    """The word with the nouns that lead up to it, and without spaces: "macbookair"."""
    first, tags = n, passage.sentence.tags
    while first > max(n + 1 - _MAX_COMPOUND, 0) and tags[first].startswith("NN") and tags[first - 1].startswith("NN"):
        first -= 1
    return "".join(passage.lower[first : n + 1])[:60]


def _latest_alike(values: list[int]) -> Iterator[int]:
    latest: dict[int, int] = {}
    for n, value in enumerate(values):
        yield latest.get(value, -1)
        latest[value] = n


def _bits(phrase: Phrase | None) -> int:
    """Its nouns, verbs, numbers and adjectives as a set that NumPy can intersect."""
    words = {*phrase.modifiers, phrase.noun} if phrase and not phrase.pronoun else ()
    return sum({1 << crc32(singular(word).encode()) % 64 for word in words})
