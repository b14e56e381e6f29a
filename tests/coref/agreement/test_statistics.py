import random

import pytest
from nltk.metrics import AnnotationTask, masi_distance

from coref.agreement.alpha import alpha, rate
from coref.agreement.bootstrap import intervals
from coref.agreement.comparison import Comparison
from coref.agreement.tally import add_tallies, scores
from coref.metrics.overlap import chains_of
from tests.marked import doc


def layers(*marked):
    return [chains_of(doc(text)) for text in marked]


def tally(first, second):
    return Comparison(doc(first), doc(second), singletons=True).tally()


def test_alpha_equals_that_of_nltk_unaided():
    chance = random.Random(2)
    for coders in (2, 3, 5):
        labels = [[chance.randrange(7) for _ in range(30)] for _ in range(coders)]
        chains = layers(*(" ".join(f"[w]{n}" if n else "w" for n in row) for row in labels))
        weighted, units = alpha(chains)
        assert weighted / units == pytest.approx(AnnotationTask(rate(chains), masi_distance).alpha())


def test_alpha_is_exactly_1_for_the_same_grouping_and_below_for_another():
    assert alpha(layers("[a]1 [b]1 [c]2 [d]2", "[a]5 [b]5 [c]3 [d]3")) == (4, 4)
    assert alpha(layers("[a]1 [b]1 [c]2 [d]2", "[a]1 [b]2 [c]1 [d]2"))[0] < 0


def test_alpha_is_undefined_where_chance_explains_everything():
    assert alpha(layers("a", "a")) == alpha(layers("[a]1 [b]1", "[a]1 [b]1")) == (0, 0)


def test_an_interval_holds_its_figure_and_narrows_with_more_documents():
    documents = [tally("[a]1 [b]1 [c]1", "[a]1 [b]1 [c]1"), tally("[a]1 [b]1 [c]1", "[a]1 [b]2 [c]2")]
    few, many = (intervals(documents * times)["conll"] for times in (3, 30))
    assert few[0] < many[0] < scores(add_tallies(documents))["conll"]["f1"] < many[1] < few[1]
    assert intervals(documents * 3)["conll"] == few


def test_one_document_gives_no_interval_even_beside_an_empty_one():
    one = tally("[a]1 [b]1 [c]1", "[a]1 [b]1 c")
    assert intervals([one])["conll"] is intervals([one, tally("a", "a")])["conll"] is None
