"""The sizes of the head, and its weights before it has learnt anything."""

import numpy as np

from coref.resolvers.neural.arrays import Weights
from coref.resolvers.neural.likeness import VIEWS
from coref.resolvers.neural.network import STYLES, TYPES
from coref.resolvers.neural.pairs import EDGE_SLOTS, PAIR_SLOTS
from coref.resolvers.neural.sizes import ATTENTION_WIDTH, STATE_WIDTH
from coref.resolvers.neural.words import LABEL_SLOTS

_WORD, _PAIR, _SMALL = 384, 192, 64
TABLES = {
    "labels": (LABEL_SLOTS, _SMALL),
    "edge_features": (EDGE_SLOTS, _SMALL),
    "pair_features": (PAIR_SLOTS, _PAIR),
    "rough_features": (PAIR_SLOTS, 1),
}
_LAYERS = {
    "states": (STATE_WIDTH, _WORD),
    "label": (_SMALL, _WORD),
    "narrow": (_WORD, _SMALL),
    "context": (5 * _SMALL, _WORD),
    "itself": (_SMALL, _WORD),
    "phrase": (_WORD, _WORD),
    "describe": (_WORD, _PAIR),
    "mention": (_PAIR, len(STYLES)),
    "type": (_PAIR, len(TYPES)),
    **dict.fromkeys(("pivot0", "pivot1", "edge0", "edge1", "beyond0", "beyond1"), (_WORD, _SMALL)),
    **dict.fromkeys(("edge_score0", "edge_score1", "inside0", "inside1"), (_SMALL, len(STYLES))),
    **dict.fromkeys(("seek", "offer"), (_WORD, _SMALL)),
    "rough_likeness": (VIEWS, 1),
    **dict.fromkeys(("match", "anaphor", "antecedent"), (_WORD, _PAIR)),
    "product": (_PAIR, _PAIR),
    "likeness": (VIEWS, _PAIR),
    "attention": (ATTENTION_WIDTH, _PAIR),
    "compare": (_PAIR, _SMALL),
    "link": (_SMALL, len(STYLES)),
    "any_link": (_SMALL, 1),
}


def first_head() -> Weights:
    draw = np.random.default_rng(0)
    weights = {name: draw.normal(0, 0.1, shape) for name, shape in TABLES.items()}
    for name, (inputs, outputs) in _LAYERS.items():
        weights[name] = draw.normal(0, (3 * inputs) ** -0.5, (inputs, outputs))
        weights[f"{name}.bias"] = np.zeros(outputs)
    return {name: array.astype(np.float32) for name, array in weights.items()}
