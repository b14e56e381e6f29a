"""How much of RoBERTa is used, and how. Layers count from 0."""

WIDTH, INNER_WIDTH, HEADS = 768, 3072, 12
FROZEN_LAYERS, ADAPTED_LAYERS = range(5), range(5, 9)

# The inputs and outputs of a layer's matrices. In an adapted layer, each has the product of two thin ones added.
MATRICES = {
    "ask": (WIDTH, 3 * WIDTH),  # queries, keys and values
    "gather": (WIDTH, WIDTH),
    "widen": (WIDTH, INNER_WIDTH),
    "narrow": (INNER_WIDTH, WIDTH),
}

STATE_WIDTH = 2 * WIDTH  # from the last frozen layer and the last adapted one
ATTENTION_WIDTH = 2 * HEADS * len(ADAPTED_LAYERS)  # each head, in each direction
