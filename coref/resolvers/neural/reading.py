"""All that the head knows of a document."""

from typing import NamedTuple

import numpy as np

from coref.resolvers.neural import pairs
from coref.resolvers.neural.arrays import NUMPY, Library
from coref.resolvers.neural.encoding import Encoding
from coref.resolvers.neural.likeness import Likeness, Scaling
from coref.resolvers.neural.words import Words

_SHORTLIST = 24


class Block(NamedTuple):
    """Every pair of a run of mentions and their candidates, which are words: [mention, candidate, …]."""

    mentions: np.ndarray
    candidates: np.ndarray
    in_view: np.ndarray
    likeness: np.ndarray
    features: np.ndarray


class Shortlist(NamedTuple):
    """The pairs of a block that are worth a close look: [mention, shortlisted, …]."""

    places: np.ndarray  # among the block's candidates
    antecedents: np.ndarray
    in_view: np.ndarray
    likeness: np.ndarray
    attention_rows: np.ndarray
    features: np.ndarray


class Reading:
    def __init__(self, words: Words, encoding: Encoding, scaling: Scaling, lib: Library = NUMPY) -> None:
        self.words, self.encoding, self.scaling = words, encoding, scaling
        self._likeness = Likeness(words, lib.numpy(encoding.states), scaling)

    def block(self, mentions: np.ndarray, candidates: np.ndarray) -> Block:
        later = mentions[:, None]
        return Block(
            mentions,
            candidates,
            pairs.in_view(self.words, later, candidates),
            self._likeness.between(mentions, candidates),
            pairs.rough_features(self.words, later, candidates),
        )

    def shortlist(self, block: Block, rough_scores: np.ndarray) -> Shortlist:
        size = min(_SHORTLIST, len(block.candidates))
        places = np.argpartition(-rough_scores, size - 1, axis=1)[:, :size]
        chosen = np.arange(len(places))[:, None], places
        later, antecedents = block.mentions[:, None], block.candidates[places]
        return Shortlist(
            places,
            antecedents,
            block.in_view[chosen],
            block.likeness[chosen],
            self.encoding.attention_rows(later, antecedents),
            pairs.pair_features(self.words, later, antecedents),
        )
