"""`goldthread score`. It loads neither Django nor spaCy."""

import argparse
import gc
import json
import sys
from collections.abc import Iterator
from typing import Any

from coref.formats import read_documents
from coref.metrics import TITLES, score_documents
from coref.metrics.heads import is_parsed, lacks_heads
from coref.metrics.pairing import Pair, paired
from coref.metrics.tables import aligned, percent
from coref.report import Report

_WARNINGS_OF_A_KIND = 5
_NO_BEARING_ON_SCORES = ("columns left out", "speakers changed")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("key", metavar="KEY", help="the right answer: a file or folder in any annotated format")
    parser.add_argument("response", metavar="RESPONSE", help="what is scored")
    parser.add_argument(
        "--singletons",
        choices=("keep", "drop"),
        default="keep",
        help="entities of one mention, on both sides (default: keep)",
    )
    parser.add_argument(
        "--match",
        choices=("exact", "head", "partial"),
        default="exact",
        help="when two mentions are the same (default: exact)",
    )
    parser.add_argument("--json", action="store_true", help="print fractions as JSON")


def run(args: argparse.Namespace) -> None:
    gc.disable()  # documents hold no cycles, and looking for some among their tokens is slow
    report = Report()
    keys, responses = (read_documents(path, report, keep_repeats=True) for path in (args.key, args.response))
    pairs = paired(keys, responses, report)
    if args.match != "exact":
        pairs = _noting_guessed_heads(pairs, args.match, report)
    scores = score_documents(pairs, singletons=args.singletons == "keep", match=args.match)

    report.entries = [entry for entry in report.entries if entry.kind not in _NO_BEARING_ON_SCORES]
    undefined = [TITLES[name] for name, score in scores.as_json().items() if score["f1"] is None]
    if undefined := [title for title in undefined if title not in (TITLES["comment_to_article"], TITLES["conll"])]:
        report.add("undefined", f"{', '.join(undefined)}: nothing to count. Given as 0, as the reference scorer does.")
    sys.stderr.write(report.as_text(_WARNINGS_OF_A_KIND))
    figures = scores.as_reference_json()
    sys.stdout.write(json.dumps(figures, indent=2) + "\n" if args.json else _table(figures))


def _noting_guessed_heads(pairs: Iterator[Pair], match: str, report: Report) -> Iterator[Pair]:
    for key, response in pairs:
        unmarked = lacks_heads(key) or (match == "head" and lacks_heads(response))
        if unmarked and not (is_parsed(key) or is_parsed(response)):
            report.add("heads guessed", "Some mentions have no marked head, and there is no parse.", key.thread.id)
        yield key, response


def _table(figures: dict[str, Any]) -> str:
    rows = [
        [TITLES[name], *(percent(score[part]) if part in score else "" for part in ("recall", "precision", "f1"))]
        for name, score in figures.items()
        if score["f1"] is not None
    ]
    return aligned([["", "Recall", "Precision", "F1"], *rows])
