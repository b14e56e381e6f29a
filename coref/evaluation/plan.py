"""What an evaluation compares: the systems, and the rows that follow from its options."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from coref.errors import GoldthreadError
from coref.resolvers import find_resolver

DEFAULT_FOLDS, MAX_FOLDS = 3, 10
_CURVE_PERCENTS = (25, 50)


class System(NamedTuple):
    label: str
    resolver: str | None  # None for a layer that exists already
    model: bytes | None = None


class Row(NamedTuple):
    label: str
    against: str | None  # the row that it is tested against
    system: System
    percent: int = 0  # of each fold's training documents; 0 for the system as it is
    without: str | None = None  # a group of features


@dataclass(frozen=True)
class Plan:
    gold_mentions: bool = False
    folds: int = 0
    curve: bool = False
    ablate: bool = False

    @property
    def fold_count(self) -> int:
        return self.folds or DEFAULT_FOLDS * (self.curve or self.ablate)

    def check(self, systems: Sequence[System], language: str) -> None:
        resolvers = [system.resolver for system in systems if system.resolver]
        for resolver in resolvers:
            find_resolver(resolver).check(language, given_mentions=self.gold_mentions)
        if not systems:
            raise GoldthreadError("Choose at least one resolver.")
        if self.folds and not 2 <= self.folds <= MAX_FOLDS:
            raise GoldthreadError(f"Cross-validation takes 2 to {MAX_FOLDS} folds, not {self.folds}.")
        if self.ablate and "pairwise" not in resolvers:
            raise GoldthreadError("Only pairwise has groups of features to leave out. Choose it too.")
        if self.fold_count and not resolvers:
            raise GoldthreadError("Cross-validation needs a resolver to train.")
        for label, name, _ in systems:
            if self.gold_mentions and not name:
                raise GoldthreadError(f"{label} has its own mentions, and cannot be given the gold's.")
            if self.fold_count and name and name != label:
                raise GoldthreadError(f"Cross-validation trains each resolver anew. Choose {name} in place of {label}.")

    def rows(self, systems: Sequence[System]) -> list[Row]:
        rows = [Row(system.label, systems[0].label if n else None, system) for n, system in enumerate(systems)]
        for system in systems if self.fold_count else ():
            if not (name := system.resolver):
                continue
            whole = Row(f"{name}, trained", system.label, system, 100)
            parts = _CURVE_PERCENTS if self.curve else ()
            rows += [*(whole._replace(label=f"{whole.label} on {part}%", percent=part) for part in parts), whole]
            if self.ablate and name == "pairwise":
                from coref.resolvers.pairwise.features import GROUPS  # the web server seldom needs the resolver

                rows += (Row(f"{name} without {group}", whole.label, system, 100, group) for group in GROUPS)
        return rows
