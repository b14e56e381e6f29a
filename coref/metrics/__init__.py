"""The metrics. A new one is a file with a function from an `Overlap` to `Counts`, and a line in each table below."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from coref.document import Document
from coref.metrics import bcub, blanc, ceaf, comment_to_article, lea, mentions, muc, pairwise
from coref.metrics.counts import Counts, add_counts
from coref.metrics.matching import Match, loose_matches
from coref.metrics.optional import optional_spans, without_unfound
from coref.metrics.overlap import Overlap, chain_numbers, chains_of

COUNTERS: dict[str, Callable[[Overlap], Counts]] = {
    "mentions": mentions.mentions,
    "muc": muc.muc,
    "bcub": bcub.bcub,
    "ceafm": ceaf.ceafm,
    "ceafe": ceaf.ceafe,
    "lea": lea.lea,
    "pairwise": pairwise.pairwise,
    "non_links": blanc.non_links,
    "comment_to_article": comment_to_article.comment_to_article,
}
CONLL_METRICS = ("muc", "bcub", "ceafe")

# What is reported, in order.
TITLES = {
    "comment_to_article": "Comment to article",
    "conll": "CoNLL",
    "mentions": "Mentions",
    "muc": "MUC",
    "bcub": "B³",
    "ceafm": "CEAF-m",
    "ceafe": "CEAF-e",
    "blanc": "BLANC",
    "lea": "LEA",
    "pairwise": "Pairwise",
}


@dataclass(frozen=True, slots=True)
class Scores:
    """Every metric's counts, for one document or for many."""

    counts: Mapping[str, Counts]

    @classmethod
    def of(cls, table: Overlap) -> "Scores":
        return cls({name: count(table) for name, count in COUNTERS.items()})

    @classmethod
    def total(cls, parts: Iterable["Scores"]) -> "Scores":
        all_counts = [part.counts for part in parts]
        return cls({name: add_counts(counts[name] for counts in all_counts) for name in COUNTERS})

    def __add__(self, other: "Scores") -> "Scores":
        return Scores.total([self, other])

    def as_json(self) -> dict[str, Any]:
        """`{"muc": {"recall", "precision", "f1"}, …, "conll": {"f1"}}`, as fractions. Undefined is None."""
        scores: dict[str, Any] = {name: counts.score() for name, counts in self.counts.items()}
        scores["blanc"] = blanc.blanc(self.counts["pairwise"], self.counts["non_links"])
        parts = [scores[name]["f1"] for name in CONLL_METRICS]
        scores["conll"] = {"f1": None if None in parts else sum(parts) / len(parts)}
        return {name: scores[name] for name in TITLES}

    def as_reference_json(self) -> dict[str, Any]:
        """As the reference scorer has it: 0 for what is undefined, in all but our own comment-to-article figure."""
        scores = self.as_json()
        for name in scores.keys() - {"comment_to_article"}:
            scores[name] = {part: value or 0.0 for part, value in scores[name].items()}
        scores["conll"]["f1"] = sum(scores[name]["f1"] for name in CONLL_METRICS) / len(CONLL_METRICS)
        return scores


def score_documents(
    pairs: Iterable[tuple[Document, Document]], *, singletons: bool = True, match: Match = "exact"
) -> Scores:
    """Score each (key, response), which are layers on the same thread. `singletons=False` drops them from both."""
    return Scores.total(Scores.of(_overlap(key, response, singletons, match)) for key, response in pairs)


def _overlap(key: Document, response: Document, singletons: bool, match: Match) -> Overlap:
    ours, theirs = chains_of(key, singletons=singletons), chains_of(response, singletons=singletons)
    matches = None
    if match != "exact":
        matches = loose_matches(key, response, chain_numbers(ours), chain_numbers(theirs), match)
    if optional := optional_spans(key):
        found = set(chain_numbers(theirs) if matches is None else matches.values())
        ours = [chain for chain in without_unfound(ours, optional, found) if singletons or len(chain) > 1]
    return Overlap(ours, theirs, matches)
