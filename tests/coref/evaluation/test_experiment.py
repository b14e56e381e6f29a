import pytest

from coref.errors import GoldthreadError
from coref.evaluation import experiment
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
    return list(experiment.run(systems, [*map(parse, keys)], SCHEME, plan, lambda done, total: None, reserved))


def test_the_figures_are_the_scorer_s():
    keys = lessons(3)
    results = run([RULES], keys, Plan())
    [row] = summarise(Plan().rows([RULES]), [(each.label, each.number, each.tally) for each in results])
    pairs = [(keys[each.number], each.response) for each in results]
    assert row["scores"] == score_documents(pairs, singletons=False).as_json()


def test_cross_validation_trains_on_neither_the_scored_nor_the_reserved_documents(monkeypatch):
    trained_on, learn = [], Learner.learn

    def watched(self, documents, progress, **options):
        documents = list(documents)
        trained_on.append({int(document.thread.id[-1]) for document in documents})
        return learn(self, documents, progress, **options)

    monkeypatch.setattr(Learner, "learn", watched)
    scored = [each.number for each in run([RULES], lessons(6), Plan(folds=2), {4}) if each.label == "rules, trained"]
    assert sorted(scored) == list(range(6))
    assert trained_on == [set(scored[3:]) - {4}, set(scored[:3]) - {4}]


def test_too_few_documents_for_the_folds_are_refused():
    with pytest.raises(GoldthreadError, match="3 folds need 3 documents"):
        run([RULES], lessons(3), Plan(folds=3), {0})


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
    assert found["conll"] == {"gain": pytest.approx(2 / 3), "p": pytest.approx(1 / 1001)}
    assert found["comment_to_article"] == {"gain": None, "p": None}


def test_a_gain_on_balance_is_not():
    assert differences(tallies(1, 1, 0, 0, 0), tallies(0, 0, 1, 1, 1))["conll"]["p"] > 0.3
    assert differences(tallies(1, 1, 0, 0, 0), tallies(1, 1, 0, 0, 0))["conll"] == {"gain": 0, "p": 1}


def test_four_documents_give_no_p():
    assert differences(tallies(0, 0, 0, 0), tallies(1, 1, 1, 1))["conll"]["p"] is None
