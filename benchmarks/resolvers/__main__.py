"""Each resolver's accuracy and speed on OntoGUM and on comment threads, and how true its confidence is.

python -m benchmarks.resolvers FOLDER [--split dev|test]      (docs/resolvers.md says what FOLDER holds)
"""

import argparse
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from benchmarks.resolvers.keys import read_threads, right_spans
from coref.document import Document
from coref.formats import read_documents
from coref.metrics import score_documents
from coref.metrics.pairing import paired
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
    parser.add_argument("--xrenner", type=Path, metavar="PYTHON", help="a Python that has xrenner, to run beside them")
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
            speeds = (f"{_tokens(keys) / spent:,.0f}" for spent in (parsing + seconds, seconds))
            rows.append([name, corpus, *_accuracy(found), *speeds])
            pairs += found
        bands += ([name, *row] for row in _confidence_bands(pairs))
    if args.xrenner:
        rows.append(_xrenner(args.xrenner, corpora["OntoGUM"], args.folder / "gum" / f"{args.split}.jsonl.gz"))
    print(aligned(rows), aligned(bands), sep="\n", end="")


def _xrenner(python: Path, keys: list[Document], file: Path) -> list[str]:
    """It has no parser, so it is given GUM's gold trees."""
    command: list[str | Path] = [python, "-W", "ignore", Path(__file__).with_name("xrenner_peer.py"), file]
    conll, _, seconds = subprocess.check_output(command, text=True).rstrip().rpartition("\n")
    with TemporaryDirectory() as folder:
        (output := Path(folder, "xrenner.conll")).write_text(conll, encoding="utf-8")
        responses = list(read_documents(output, Report()))
    pairs = list(paired(keys, responses, Report()))
    return ["xrenner", "OntoGUM", *_accuracy(pairs), "", f"{_tokens(keys) / float(seconds):,.0f}"]


def _tokens(documents: list[Document]) -> int:
    return sum(len(s.tokens) for document in documents for post in (document.sentences or {}).values() for s in post)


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
