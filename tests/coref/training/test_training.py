from importlib.util import find_spec

import pytest

from coref.errors import GoldthreadError
from coref.parsing import parse
from coref.resolvers.chains import as_entities
from coref.resolvers.neural import find_chains, train
from coref.resolvers.neural.words import Words
from coref.resolvers.rules.discourse import Discourse
from coref.schemes import SCHEMES
from coref.training.corpora import COMMERCIAL_GENRES, read_gum
from coref.training.examples import read_gold
from coref.training.occupations import occupation_documents
from tests.marked import chains, doc
from tests.public_data import DATA, needs_public_data

ONTONOTES = SCHEMES["ontonotes"]
needs_torch = pytest.mark.skipif(not find_spec("torch"), reason="torch comes with the train extra")


def test_a_coordination_and_its_first_part_have_different_pivots():
    gold = parse(doc("[[The mayor]1 and [her]1 son]2 left."))
    words = Words(Discourse(gold))
    read = read_gold(gold, words)
    found = {words.lower[n]: read.edges[n].tolist() for n in read.entity.nonzero()[0]}
    assert found == {"mayor": [1, 0], "and": [2, 2], "her": [0, 0]}


def test_each_job_is_as_often_a_womans_as_a_mans():
    found = [chain for document in occupation_documents() for chain in chains(document)]
    for his, hers in zip(found[::2], found[1::2], strict=True):
        assert his[0] == hers[0]
        assert his[-1].lower() in ("he", "him", "his", "himself")
        assert hers[-1].lower() in ("she", "her", "herself")


@needs_public_data
def test_no_job_of_winobias_is_trained_on():
    theirs = {job.lower() for path in (DATA / "winobias").glob("*_occupations.txt") for job in path.read_text().split()}
    ours = {word for made in occupation_documents() for post in made.thread.posts for word in post.text.lower().split()}
    assert theirs
    assert not theirs & ours


@needs_public_data
def test_only_training_splits_with_commercial_licences_are_read():
    genres = {document.thread.id.split("_")[1] for document in read_gum(DATA, "train", genres=COMMERCIAL_GENRES)}
    assert genres == {"academic", "bio", "court", "interview", "news", "voyage"}


@needs_torch
def test_tuning_learns_a_projects_own_habit():
    gold, steps = parse(doc("[Cats]1 sleep all day. [Dogs]1 bark at night.")), []

    def found(model):
        return chains(gold.with_entities(as_entities(find_chains(gold, ONTONOTES, model), gold, ONTONOTES)))

    model = train([gold] * 8, ONTONOTES, lambda *step: steps.append(step))
    assert found(None) != found(model) == chains(gold)
    assert steps == [(n, len(steps)) for n in range(1, len(steps) + 1)]


@needs_torch
def test_tuning_without_entities_is_refused():
    with pytest.raises(GoldthreadError, match="no entities"):
        train([parse(doc("[Ann]1 left."))], ONTONOTES)
