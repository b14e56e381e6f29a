"""Running the rows of a plan on documents that have a key."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from coref.agreement.comparison import Comparison
from coref.agreement.tally import Tally
from coref.document import Document
from coref.evaluation.folds import Fold
from coref.evaluation.plan import Plan, Row, System
from coref.metrics.overlap import chains_of
from coref.parsing import Progress, parse
from coref.resolvers import resolve
from coref.resolvers.learning import MAX_TOKENS, Learner, up_to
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
    folds: Sequence[Fold] = (),
) -> Iterator[Result]:
    """One result for each resolver's row and each key. A plan with trained rows needs `folds`."""
    rows = [row for row in plan.rows(systems) if row.system.resolver]
    learners = {row.system: Learner(row.system.resolver or "", scheme) for row in rows if row.percent}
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
    for fold in folds:
        # A curve's shares are of what training would read, or in a large corpus they would all reach its limit.
        training = list(up_to(MAX_TOKENS, (keys[n] for n in fold.training)))
        for row in (row for row in rows if row.percent):
            chosen = training[: ceil(len(training) * row.percent / 100)]
            model = learners[row.system].learn(chosen, training_progress, without=row.without)
            done += _STEPS_A_TRAINING
            yield from (respond(row, n, keys[n], model) for n in fold.held_out)
