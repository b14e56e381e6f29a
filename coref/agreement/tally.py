"""A tally is all the counts of a comparison, by name. Tallies are stored as JSON, add up, and become figures last."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from coref.agreement.forms import FORMS
from coref.agreement.kinds import KINDS
from coref.agreement.places import PLACES
from coref.metrics import COUNTERS, Scores
from coref.metrics.counts import Counts

Tally = Mapping[str, Sequence[float]]


def add_tallies(tallies: Iterable[Tally]) -> Tally:
    parts = defaultdict(list)
    for tally in tallies:
        for name, counts in tally.items():
            parts[name].append(counts)
    return {name: list(map(sum, zip(*rows, strict=True))) for name, rows in parts.items()}


def swapped(tally: Tally) -> Tally:
    """With the second layer as the key: recall and precision change places."""
    return {name: (*row[2:], *row[:2]) if len(row) == len(Counts._fields) else row for name, row in tally.items()}


def figures(tally: Tally) -> dict[str, Any]:
    """Everything that a tally tells, as JSON. Undefined is None."""

    def breakdown(name: str) -> dict[str, Any]:
        return {**Counts(*tally.get(name, ())).score(), "mentions": sum(tally.get(f"cases/{name}", ()))}

    return {
        "scores": scores(tally),
        "alpha": mean_alpha(tally),
        "kappa": kappa(tally),
        "linking": scores(tally, "linking"),
        "places": {name: breakdown(f"places/{name}") for name in PLACES},
        "forms": {name: {stage: breakdown(f"{stage}/{name}") for stage in ("found", "linked")} for name in FORMS},
        "kinds": {name: tally.get(f"cases/kinds/{name}", (0,))[0] for name in KINDS},
    }


def scores(tally: Tally, group: str = "scores") -> dict[str, Any]:
    return Scores({name: Counts(*tally.get(f"{group}/{name}", ())) for name in COUNTERS}).as_json()


def mean_alpha(tally: Tally) -> float | None:
    """Documents weigh by their units. Chance is reckoned within each, since no entity spans two of them."""
    weighted, units = tally.get("alpha", (0, 0))
    return weighted / units if units else None


def kappa(tally: Tally) -> float | None:
    """Cohen's, on the mentions that both layers have and give a type."""
    ours: Counter[str] = Counter()
    theirs: Counter[str] = Counter()
    same = 0
    for name, (count, *_) in tally.items():
        if name.startswith("types/"):
            one, _tab, other = name.removeprefix("types/").partition("\t")
            ours[one] += int(count)
            theirs[other] += int(count)
            same += int(count) * (one == other)
    total = ours.total()
    by_chance = sum(count * theirs[name] for name, count in ours.items())
    return (same * total - by_chance) / (total**2 - by_chance) if by_chance < total**2 else None
