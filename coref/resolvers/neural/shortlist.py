"""Which words are compared with which. Each mention has a bounded number of candidates, so cost grows with the text."""

from collections import defaultdict, deque
from collections.abc import Iterator

import numpy as np

from coref.resolvers.neural.words import Words

_LEAST_SCORE = -3.5  # a chance of 3%
_MOST_A_WORD = 0.4
_BLOCK = 256
_RECENT, _OPENING, _A_POST, _A_KEY = 250, 300, 40, 3


def likely_pivots(words: Words, scores: np.ndarray) -> np.ndarray:
    """In reading order. Text that is copied from another post is annotated there."""
    best = np.argsort(-scores)[: int(_MOST_A_WORD * len(words)) + 10]
    return np.sort(best[(scores[best] > _LEAST_SCORE) & ~words.copied[best]])


def blocks(words: Words, pivots: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Runs of mentions, each with its candidates.

    Those are the recent mentions, the article's opening, the comments above, and the latest like words anywhere.
    """
    latest: defaultdict[tuple[int, int], deque[int]] = defaultdict(lambda: deque(maxlen=_A_KEY))
    posts = words.post[pivots]
    opening = pivots[: min(_OPENING, np.searchsorted(posts, 1))]
    for start in range(0, len(pivots), _BLOCK):
        mentions = pivots[start : start + _BLOCK]
        ends = np.searchsorted(posts, np.unique(words.ancestors[words.post[mentions]]), side="right")
        found = [pivots[max(start - _RECENT, 0) : start], mentions, opening[:start]]
        found += (pivots[max(end - _A_POST, 0) : end] for end in ends)
        keys = [(n, int(values[word])) for word in mentions for n, values in enumerate((words.lemma, words.cluster))]
        found.append(np.array([word for key in set(keys) if key[1] for word in latest[key]], int))
        yield mentions, np.unique(np.concatenate(found))
        for word, key in zip(mentions.repeat(2).tolist(), keys, strict=True):
            latest[key].append(word)
