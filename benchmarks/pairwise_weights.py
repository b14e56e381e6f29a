"""Rebuild the weights that `pairwise` ships with, from the genres of GUM's training split that allow commercial use.

python -m benchmarks.pairwise_weights FOLDER WORDNET      (docs/resolvers.md says what they hold)
"""

import argparse
from pathlib import Path

from coref.parsing import parse
from coref.resolvers.pairwise import propose, weights_file
from coref.resolvers.pairwise.features import GROUPS
from coref.resolvers.pairwise.training import train
from coref.resolvers.pairwise.wordnet import write_extract
from coref.schemes import SCHEMES
from coref.training.corpora import COMMERCIAL_GENRES, read_gum

_LAYERS = {"ontonotes": "ontogum_chains", "all-mentions": "gum_chains"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("wordnet", type=Path)
    args = parser.parse_args()
    write_extract(args.wordnet)
    texts = [parse(document) for document in read_gum(args.folder, "train", genres=COMMERCIAL_GENRES)]
    for name, layer in _LAYERS.items():
        scheme, keys = SCHEMES[name], read_gum(args.folder, "train", layer, COMMERCIAL_GENRES)
        documents = [text.with_entities(key.entities) for text, key in zip(texts, keys, strict=True)]
        model = train([(d, propose(d, scheme)) for d in documents], scheme, list(GROUPS), lambda done, total: None)
        size = weights_file(scheme).write_bytes(model.to_bytes())
        print(f"{weights_file(scheme).name}: {len(documents)} documents, {size:,} bytes")


if __name__ == "__main__":
    main()
