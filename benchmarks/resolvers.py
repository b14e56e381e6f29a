"""Each resolver's accuracy and speed on OntoGUM and on comment threads, and how true its confidence is.

python -m benchmarks.resolvers FOLDER [--split dev|test]      (docs/resolvers.md says what FOLDER holds)
"""

import argparse
import json
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import fmean

from coref.document import Document, Span
from coref.formats import read_documents
from coref.metrics import score_documents
from coref.metrics.tables import aligned
from coref.parsing import parse
from coref.report import Report
from coref.resolvers import OWN, RESOLVERS, resolve
from coref.resolvers.packing import pack
from coref.schemes import SCHEMES
from coref.thread import make_thread
from coref.training.corpora import read_gum

_SCHEME = SCHEMES["ontonotes"]
_BANDS = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    parser.add_argument("--resolver", nargs="+", choices=RESOLVERS, default=["rules", "neural"])
    parser.add_argument("--weights", type=Path, help="the neural resolver's, in place of the shipped ones")
    args = parser.parse_args()
    parse(Document(make_thread("warm-up", text="It loads the model.")))
    corpora = {"OntoGUM": list(read_gum(args.folder, args.split)), "Threads": read_threads(args.folder, args.split)}
    parsed = {corpus: _timed(map(parse, keys)) for corpus, keys in corpora.items()}
    accuracy = ["CoNLL F1", "Mention P", "Mention R", "Comment to article F1"]
    rows = [["Resolver", "Data", *accuracy, "Tokens a CPU second", "Once parsed"]]
    bands = [["Resolver", "Confidence", "Suggestions", "Mean confidence", "Right"]]
    for name in args.resolver:
        model = pack({OWN: args.weights.read_bytes()}) if args.weights and name == "neural" else None
        run = partial(resolve, scheme=_SCHEME, name=name, model=model)
        run(Document(make_thread("warm-up", text="It loads the model.")))
        pairs = []
        for corpus, (keys, parsing) in parsed.items():
            responses, seconds = _timed(map(run, keys))
            found = list(zip(keys, responses, strict=True))
            tokens = sum(len(s.tokens) for key in keys for post in (key.sentences or {}).values() for s in post)
            speeds = (f"{tokens / spent:,.0f}" for spent in (parsing + seconds, seconds))
            rows.append([name, corpus, *_accuracy(found), *speeds])
            pairs += found
        bands += ([name, *row] for row in _confidence_bands(pairs))
    print(aligned(rows), aligned(bands), sep="\n", end="")


def read_threads(folder: Path, half: str) -> list[Document]:
    ids = json.loads((folder / "threads" / "halves.json").read_text(encoding="utf-8"))[half]
    return [d for d in read_documents(folder / "threads" / "a.jsonl", Report()) if d.thread.id in ids]


def right_spans(key: Document, response: Document) -> set[Span]:
    """Those that the key has, in the entity that it gives to most of their own entity, and to more than one."""
    in_key = {mention.span: entity.id for entity, mention in key.mentions()}
    right = set()
    for entity in response.entities:
        spans = [mention.span for mention in entity.mentions if mention.span in in_key]
        for id, count in Counter(in_key[span] for span in spans).most_common(1):
            if count >= min(len(entity.mentions), 2):
                right |= {span for span in spans if in_key[span] == id}
    return right


def _timed(work: Iterator[Document]) -> tuple[list[Document], float]:
    start = time.process_time()
    return list(work), time.process_time() - start


def _accuracy(pairs: list[tuple[Document, Document]]) -> list[str]:
    scores = score_documents(pairs, singletons=False).as_json()
    mentions = scores["mentions"]
    fractions = scores["conll"]["f1"], mentions["precision"], mentions["recall"], scores["comment_to_article"]["f1"]
    return ["" if part is None else f"{100 * part:.1f}" for part in fractions]


def _confidence_bands(pairs: list[tuple[Document, Document]]) -> Iterator[list[str]]:
    bands = defaultdict(list)
    for key, response in pairs:
        right = right_spans(key, response)
        for _, mention in response.without_singletons().mentions():
            confidence = mention.confidence or 0
            bands[min(int(confidence * _BANDS), _BANDS - 1)].append((confidence, mention.span in right))
    for band, found in sorted(bands.items()):
        means = (f"{fmean(column):.2f}" for column in zip(*found, strict=True))
        yield [f"{band / _BANDS:.1f} to {(band + 1) / _BANDS:.1f}", f"{len(found):,}", *means]


if __name__ == "__main__":
    main()
