"""Each page and endpoint on both corpora in turn, so that the machine's moods touch both alike."""

import statistics
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

MOST_SECONDS = 0.2
MOST_RATIO = 2
KINDS = {
    "page": "Pages, and reading through the API",
    "action": "Actions",
    "bulk": "Work on the whole corpus, timed once",
}
_SLOWEST_SHOWN = 5


class Timed(NamedTuple):
    label: str
    kind: str
    usual: list[float]
    large: list[float]

    @property
    def ratio(self) -> float:
        return statistics.median(self.large) / statistics.median(self.usual)

    @property
    def worst_p95(self) -> float:
        return max(_p95(self.usual), _p95(self.large))

    @property
    def misses(self) -> list[str]:
        missed = {"slow": self.worst_p95 > MOST_SECONDS, "grows": self.ratio > MOST_RATIO}
        return [word for word, is_so in missed.items() if is_so]

    def row(self) -> list[str]:
        times = [figure(each) for each in (self.usual, self.large) for figure in (statistics.median, _p95)]
        return [self.label, *(f"{1000 * each:,.0f}" for each in times), f"{self.ratio:.1f}", ", ".join(self.misses)]


def measure(
    usual: Callable[..., Any], large: Callable[..., Any], only: str, repeats: int
) -> tuple[list[Timed], list[str]]:
    """Those whose label has `only` in it: what was timed, and what was not and why."""
    timed, untimed = [], []
    for number, (label, kind) in enumerate(usual("visiting:labels")):
        if only in label:
            times = [call("visiting:time_visit", number, repeats) for call in (usual, large)]
            if reason := next((each for each in times if isinstance(each, str)), None):
                untimed.append(f"Not timed: {label}: {reason}")
            else:
                timed.append(Timed(label, kind, *times))
    return timed, untimed


def tables(timed: list[Timed], *, everything: bool) -> Iterator[list[list[str]]]:
    """One for each kind. By default it has only those that miss a target, and the slowest of the rest."""
    for kind, title in KINDS.items():
        if of_kind := [each for each in timed if each.kind == kind]:
            yield _table(title, of_kind, everything)


def _table(title: str, timed: list[Timed], everything: bool) -> list[list[str]]:
    ordered = sorted(timed, key=lambda each: (not each.misses, -each.worst_p95))
    meeting = [each for each in ordered if not each.misses]
    shown = [each for each in ordered if everything or each not in meeting[_SLOWEST_SHOWN:]]
    return [
        [f"{title} (ms; ~ is the project)", "Usual", "p95", "Ten times", "p95", "Ratio", "Misses"],
        *(each.row() for each in shown),
        [f"{len(meeting)} of {len(timed)} meet both targets", *[""] * 6],
    ]


def _p95(times: list[float]) -> float:
    return sorted(times)[(95 * len(times) - 1) // 100]
