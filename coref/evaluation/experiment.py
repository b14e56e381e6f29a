"""Running the rows of a plan on documents that have a key."""

from collections.abc import Collection, Iterator, Sequence
from math import ceil
from random import Random
from typing import NamedTuple

from coref.agreement.comparison import Comparison
from coref.agreement.tally import Tally
from coref.document import Document
from coref.errors import GoldthreadError
from coref.evaluation.plan import Plan, Row, System
from coref.metrics.overlap import chains_of
from coref.parsing import Progress, parse
from coref.resolvers import resolve
from coref.resolvers.learning import Learner
from coref.schemes import Scheme

_STEPS_A_TRAINING = 10


class Result(NamedTuple):
    label: str
    number: int  # of the key
    response: Document
    tally: Tally


def result(label: str, number: int, key: Document, response: Document, scheme: Scheme) -> Result:
    return Result(label, number, response, Comparison(key, response, singletons=scheme.singletons).tally())


def run(
    systems: Sequence[System],
    keys: Sequence[Document],
    scheme: Scheme,
    plan: Plan,
    progress: Progress,
    reserved: Collection[int] = (),
) -> Iterator[Result]:
    """One result for each resolver's row and each key. The keys with `reserved` numbers are never trained on."""
    rows = [row for row in plan.rows(systems) if row.system.resolver]
    learners = {row.system: Learner(row.system.resolver or "", scheme) for row in rows if row.percent}
    folds = _folds(len(keys), plan.fold_count, reserved) if learners else []
    done, total = 0, sum(len(keys) + _STEPS_A_TRAINING * len(folds) * bool(row.percent) for row in rows)

    def respond(row: Row, number: int, key: Document, model: bytes | None) -> Result:
        nonlocal done
        spans = [span for chain in chains_of(key, singletons=scheme.singletons) for span in chain]
        given = spans if plan.gold_mentions else None
        response = resolve(key.with_entities(()), scheme, row.system.resolver or "", model=model, mentions=given)
        progress(done := done + 1, total)
        return result(row.label, number, key, response, scheme)

    def training_progress(part: int, whole: int) -> None:
        progress(done + _STEPS_A_TRAINING * part // whole, total)

    for number, key in enumerate(map(parse, keys) if rows else ()):
        yield from (respond(row, number, key, row.system.model) for row in rows if not row.percent)
    for row in (row for row in rows if row.percent):
        for training, held_out in folds:
            chosen = (keys[n] for n in training[: ceil(len(training) * row.percent / 100)])
            model = learners[row.system].learn(chosen, training_progress, without=row.without)
            done += _STEPS_A_TRAINING
            yield from (respond(row, n, keys[n], model) for n in held_out)


def _folds(count: int, folds: int, reserved: Collection[int]) -> list[tuple[list[int], list[int]]]:
    """For each fold the documents to train on, and those to score. They are shuffled, always in the same way."""
    numbers = sorted(Random(0).sample(range(count), count), key=lambda n: n in reserved)
    usable = [n for n in numbers if n not in reserved]
    if len(usable) < folds:
        raise GoldthreadError(f"{folds} folds need {folds} documents to train on, and there are {len(usable)}.")
    parts = [set(numbers[start::folds]) for start in range(folds)]
    return [([n for n in usable if n not in part], sorted(part)) for part in parts]
