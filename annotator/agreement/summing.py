"""From stored counts to the report. docs/agreement.md describes its fields."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet

from annotator.models import CountedDocument, CountedPair, Layer
from coref.agreement.tally import Tally, add_tallies, figures, scores, swapped
from corpus.models import Project

TREND_POINTS = 10
ANNOTATOR, GOLD, MODEL = Layer.Kind.ANNOTATOR, Layer.Kind.GOLD, Layer.Kind.MODEL

ByPair = dict[tuple[str, str], Tally]  # by the two layers' names


class DocumentCounts(NamedTuple):
    row: CountedDocument
    pairs: dict[str, ByPair]  # by the first layer's kind
    between_annotators: Tally  # empty if it has only one
    work: dict[str, list[int]]  # words and active seconds, by annotator


def load_counts(counted: QuerySet[CountedDocument]) -> list[DocumentCounts]:
    """In the order of the documents' names, so that the same work always gives the same sums."""
    rows = counted.select_related("document").defer("figures").prefetch_related("pairs")
    return [counts_of(row, row.pairs.all()) for row in sorted(rows, key=lambda row: row.document.name)]


def counts_of(row: CountedDocument, its_pairs: Iterable[CountedPair]) -> DocumentCounts:
    pairs: dict[str, ByPair] = {kind: {} for kind in Layer.Kind.values}
    for pair in sorted(its_pairs, key=lambda each: (each.first, each.second)):
        pairs[pair.against][pair.first, pair.second] = pair.tally
    return _counts(row, pairs, row.work)


def renamed(counts: DocumentCounts, names: Mapping[str, str]) -> DocumentCounts:
    """In the order of the new names, also within a pair: the order of the old ones would tell who is who."""
    pairs = {}
    for kind, tallies in counts.pairs.items():
        found = {}
        for (first, second), tally in tallies.items():
            first, second = names[first] if kind == ANNOTATOR else first, names[second]
            if kind == ANNOTATOR and first > second:
                first, second, tally = second, first, swapped(tally)
            found[first, second] = tally
        pairs[kind] = dict(sorted(found.items()))
    return _counts(counts.row, pairs, {names[name]: work for name, work in counts.work.items()})


def _counts(row: CountedDocument, pairs: dict[str, ByPair], work: dict[str, list[int]]) -> DocumentCounts:
    together = add_tallies(pairs[ANNOTATOR].values())
    return DocumentCounts(row, pairs, together and {**together, "alpha": row.alpha}, work)


def build_report(project: Project, documents: Sequence[DocumentCounts]) -> dict[str, Any]:
    compared = [each for each in documents if each.between_annotators]
    by_pair = _by_pair(documents, ANNOTATOR)
    return {
        "project": project.name,
        "scheme": project.scheme.title,
        "singletons": project.scheme.singletons,
        "overall": described([each.between_annotators for each in compared]),
        "pairs": [{"annotators": list(pair), **described(by_pair[pair])} for pair in sorted(by_pair)],
        "documents": [_document(each) for each in compared],
        "trend": _trend(compared),
        "annotators": _annotators(documents),
        "anchoring": {
            "assisted": _group([each for each in documents if not each.row.document.unassisted]),
            "unassisted": _group([each for each in documents if each.row.document.unassisted]),
        },
    }


def described(tallies: Sequence[Tally]) -> dict[str, Any]:
    """All the figures of these documents' tallies."""
    return {"documents": len(tallies), **figures(add_tallies(tallies)), "intervals": _intervals(tallies)}


def _by_pair(documents: Iterable[DocumentCounts], against: str) -> dict[tuple[str, str], list[Tally]]:
    found = defaultdict(list)
    for each in documents:
        for pair, tally in each.pairs[against].items():
            found[pair].append(tally)
    return found


def _document(counts: DocumentCounts) -> dict[str, Any]:
    return {
        "name": counts.row.document.name,
        "annotators": sorted(counts.work),
        "unassisted": counts.row.document.unassisted,
        **figures(counts.between_annotators),
        "pairs": [{"annotators": list(pair), "scores": scores(t)} for pair, t in counts.pairs[ANNOTATOR].items()],
    }


def _trend(documents: Sequence[DocumentCounts]) -> list[dict[str, Any]]:
    """Batches of equally many documents are equally noisy, which weeks of unequal work are not."""
    in_order = sorted(documents, key=lambda each: each.row.finished)
    count = min(TREND_POINTS, len(in_order))
    batches = (in_order[len(in_order) * n // count : len(in_order) * (n + 1) // count] for n in range(count))
    return [
        {
            "since": batch[0].row.finished.isoformat(),
            "until": batch[-1].row.finished.isoformat(),
            **_scored([each.between_annotators for each in batch]),
        }
        for batch in batches
    ]


def _annotators(documents: Sequence[DocumentCounts]) -> list[dict[str, Any]]:
    work = defaultdict(list)
    for each in documents:
        for name, words_and_seconds in each.work.items():
            work[name].append(words_and_seconds)
    gold = _by_pair(documents, GOLD)

    def describe(name: str) -> dict[str, Any]:
        timed = [(words, seconds) for words, seconds in work[name] if seconds]  # an imported layer took no time
        words, seconds = sum(words for words, _ in timed), sum(seconds for _, seconds in timed)
        return {
            "name": name,
            "documents": len(work[name]),
            "active_seconds": seconds,
            "words_an_hour": round(3600 * words / seconds) if seconds else None,
            "gold": _scored(gold.get((GOLD, name), [])),
        }

    return list(map(describe, sorted(work)))


def _group(documents: Sequence[DocumentCounts]) -> dict[str, Any]:
    between = [each.between_annotators for each in documents if each.between_annotators]
    to_model = [add_tallies(each.pairs[MODEL].values()) for each in documents if each.pairs[MODEL]]
    return {
        name: {**_scored(tallies), "intervals": _intervals(tallies)}
        for name, tallies in (("agreement", between), ("model", to_model))
    }


def _scored(tallies: Sequence[Tally]) -> dict[str, Any]:
    return {"documents": len(tallies), "scores": scores(add_tallies(tallies))}


def _intervals(tallies: Sequence[Tally]) -> dict[str, list[float] | None]:
    from coref.agreement.bootstrap import intervals  # late, or every idle web process would hold NumPy

    return intervals(tallies)
