from random import Random

import pytest

from coref.errors import GoldthreadError
from coref.evaluation import experiment
from coref.evaluation.folds import deal
from coref.evaluation.plan import Plan, System
from coref.evaluation.summary import differences, summarise
from coref.metrics import score_documents
from coref.parsing import parse
from coref.resolvers.learning import Learner
from coref.schemes import SCHEMES
from tests.lessons import lessons
from tests.marked import doc

SCHEME = SCHEMES["ontonotes"]
RULES, PAIRWISE = System("rules", "rules"), System("pairwise", "pairwise")


def run(systems, keys, plan, reserved=()):
    folds = deal([key.thread.id for key in keys], plan.fold_count, reserved)
    return list(experiment.run(systems, [*map(parse, keys)], SCHEME, plan, lambda done, total: None, folds))


def test_the_figures_are_the_scorer_s():
    keys = lessons(3)
    results = run([RULES], keys, Plan())
    [row] = summarise(Plan().rows([RULES]), [(each.label, each.number, each.tally) for each in results])
    pairs = [(keys[each.number], each.response) for each in results]
    assert row["scores"] == score_documents(pairs, singletons=False).as_json()


@pytest.fixture
def trained_on(monkeypatch):
    found = []

    def learn(self, documents, progress, **options):
        found.append({int(document.thread.id[-1]) for document in documents})

    monkeypatch.setattr(Learner, "learn", learn)
    return found


def test_cross_validation_trains_on_neither_the_scored_nor_the_reserved_documents(trained_on):
    results = run([RULES], lessons(6), Plan(folds=2), {"lesson-4"})
    scored = [each.number for each in results if each.label == "rules, trained"]
    assert sorted(scored) == list(range(6))
    assert trained_on == [set(scored[3:]) - {4}, set(scored[:3]) - {4}]


def test_a_curve_rises_also_where_training_cannot_read_the_whole_fold(trained_on, monkeypatch):
    monkeypatch.setattr(experiment, "MAX_TOKENS", 180)  # four lessons, of a fold's six
    run([RULES], lessons(8), Plan(folds=4, curve=True))
    assert [*map(len, trained_on)] == [1, 2, 4] * 4


def test_the_parts_of_a_document_are_never_on_both_sides_of_a_fold():
    names = [f"{name}{part}" for name in "abcde" for part in ("", "_part1", "_part2")]
    for training, held_out in deal(names, 3, {"e_part1"}):
        assert {names[n][0] for n in training} == set("abcd") - {names[n][0] for n in held_out}


def test_too_few_documents_for_the_folds_are_refused():
    with pytest.raises(GoldthreadError, match=r"3 folds need 3 documents.*there are 2\. The test split"):
        deal(["a", "b", "c"], 3, {"a"})


def test_a_curve_and_an_ablation_are_rows_tested_against_their_baselines():
    rows = {row.label: row.against for row in Plan(curve=True, ablate=True).rows([RULES, PAIRWISE])}
    assert rows["rules"] is None
    assert rows["pairwise"] == rows["rules, trained on 25%"] == "rules"
    assert rows["pairwise without WordNet"] == "pairwise, trained"
    assert sum("without" in label for label in rows) == 9


def tallies(*are_right):
    key, wrong = doc("[Ann]1 met [Bob]2. [She]1 likes [him]2."), doc("[Ann]1 met [Bob]2. [She]2 likes [him]1.")
    return [experiment.result("", 0, key, key if is_right else wrong, SCHEME).tally for is_right in are_right]


def test_a_gain_on_every_document_is_significant():
    found = differences(tallies(*[False] * 8), tallies(*[True] * 8))
    assert found["conll"] == {"gain": pytest.approx(2 / 3), "p": 2 / 2**8}
    assert found["comment_to_article"] == {"gain": None, "p": None}


def test_a_gain_on_balance_is_not():
    assert differences(tallies(1, 1, 0, 0, 0), tallies(0, 0, 1, 1, 1))["conll"]["p"] > 0.3
    assert differences(tallies(1, 1, 0, 0, 0), tallies(1, 1, 0, 0, 0))["conll"] == {"gain": 0, "p": 1}


def test_four_documents_give_no_p():
    assert differences(tallies(0, 0, 0, 0), tallies(1, 1, 1, 1))["conll"]["p"] is None


def counted(right, of=100):
    return {f"scores/{name}": (right, of, right, of) for name in ("muc", "bcub", "ceafe", "comment_to_article")}


def test_noise_on_six_documents_is_seldom_significant():
    chance = Random(0)

    def system():
        return [counted(chance.gauss(60, 8)) for _ in range(6)]

    assert sum(differences(system(), system())["conll"]["p"] < 0.05 for _ in range(300)) <= 21


def test_documents_without_comments_are_no_evidence_about_comments():
    flat = [counted(60) | {"scores/comment_to_article": (0, 0, 0, 0)}] * 20
    found = differences([*flat, counted(50), counted(50)], [*flat, counted(60), counted(60)])
    assert found["comment_to_article"] == {"gain": pytest.approx(0.1), "p": None}
