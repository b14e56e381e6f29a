"""Measure the precision of each of the rules' kinds of evidence, and write the table that gives them their confidence.

python -m benchmarks.calibration FOLDER      (as for benchmarks.resolvers; it reads no test split)
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.resolvers.keys import read_threads, right_spans
from coref.document import Document
from coref.parsing import parse
from coref.resolvers.chains import as_entities
from coref.resolvers.rules import sift
from coref.resolvers.rules.discourse import Discourse
from coref.resolvers.rules.guesses import PRECISION_FILE, UNMEASURED, as_chains, evidence
from coref.schemes import SCHEMES, Scheme
from coref.training.corpora import COMMERCIAL_GENRES, read_gum

# Rare evidence is drawn towards UNMEASURED, as if it had been seen this many times more.
_PRIOR_COUNT = 4
# Threads are what the product is for, and there are few of them to measure on.
_THREAD_WEIGHT = 2

Outcomes = defaultdict[str, list[bool]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    ontonotes: Outcomes = defaultdict(list)
    all_mentions: Outcomes = defaultdict(list)
    layers = (read_gum(folder, "train", name, COMMERCIAL_GENRES) for name in ("ontogum_chains", "gum_chains"))
    for key, full_key in zip(*layers, strict=True):
        parsed = parse(key)
        _count(ontonotes, parsed, SCHEMES["ontonotes"])
        _count(all_mentions, replace(parsed, entities=full_key.entities), SCHEMES["all-mentions"])
    for key in read_threads(folder, "dev"):
        _count(ontonotes, parse(key), SCHEMES["ontonotes"], _THREAD_WEIGHT)
    # Singletons, appositions and predicates can only be judged by the scheme that marks them.
    outcomes = sorted((all_mentions | ontonotes).items())
    table = {k: round((sum(v) + UNMEASURED * _PRIOR_COUNT) / (len(v) + _PRIOR_COUNT), 2) for k, v in outcomes}
    PRECISION_FILE.write_text(json.dumps(table, indent=1) + "\n", encoding="utf-8")
    print(f"Wrote {len(table)} figures to {PRECISION_FILE}.")


def _count(outcomes: Outcomes, key: Document, scheme: Scheme, weight: int = 1) -> None:
    for label, is_right in _judged(key, scheme):
        outcomes[label] += [is_right] * weight


def _judged(key: Document, scheme: Scheme) -> Iterator[tuple[str, bool]]:
    discourse = Discourse(key)
    clusters = sift(discourse, scheme)
    right = right_spans(key, key.with_entities(as_entities(as_chains(discourse, clusters, scheme), key, scheme)))
    for cluster in clusters.all():
        if scheme.singletons or len(cluster.phrases) > 1:
            yield from ((label, phrase.span in right) for phrase, label in evidence(cluster, clusters, scheme))


if __name__ == "__main__":
    main()
