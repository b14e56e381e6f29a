import tomllib

import pytest

from coref.errors import GoldthreadError
from coref.parsing import parse
from coref.resolvers.neural.words import Words
from coref.resolvers.rules.discourse import Discourse
from coref.training.corpora import COMMERCIAL_GENRES, read_gum
from coref.training.examples import read_gold
from coref.training.occupations import occupation_documents
from coref.training.salience import salience_table
from coref.training.written import read_written, written_documents
from tests.marked import chains, comment, doc
from tests.public_data import DATA, needs_public_data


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


def written(tmp_path, text):
    (tmp_path / "texts.txt").write_text(text, encoding="utf-8")
    return list(read_written(tmp_path / "texts.txt"))


def test_a_written_thread_keeps_its_replies_and_drops_lone_mentions(tmp_path):
    text = "# [Harbury]1 shuts [a pool]3\n@article Jo\n[It]1 is poor.\n@1 Al\nAre [you]2?\n@2>1 Jo\n[I]2 am.\n"
    [document] = written(tmp_path, text)
    assert chains(document) == [["Harbury", "It"], ["you", "I"]]
    assert [(post.author, post.parent) for post in document.thread.comments] == [("Al", None), ("Jo", "1")]


def test_a_written_transcript_gives_each_sentence_its_speaker(tmp_path):
    [document] = written(tmp_path, "#\n@article\n{Al} Did [you]1 go? Why?\n\n{Jo} [I]1 did.\n")
    assert document.texts()["article"] == "Did you go? Why?\n\nI did."
    assert [sentence.speaker for sentence in document.sentences["article"]] == ["Al", "Al", "Jo"]


@pytest.mark.parametrize("text", ["[Ann left.", "Ann]1 left.", "[Ann] left."])
def test_broken_brackets_are_refused(tmp_path, text):
    with pytest.raises(GoldthreadError, match="bracket"):
        written(tmp_path, f"#\n@article\n{text}\n")


def test_every_written_text_reads_and_has_entities():
    documents = list(written_documents())
    assert len(documents) > 900
    assert all(document.entities for document in documents)


def test_the_pronouns_weights_follow_the_gold():
    def subject_weight(article):
        others = comment("[Cy Day]2 sold [a car]3. [It]3 was his, and they said that this was so.")
        return tomllib.loads(salience_table([parse(doc(article, others))] * 5))["subject"][0]

    assert subject_weight("[Tom Reed]1 met Bob Hill. [He]1 left.") > 0
    assert subject_weight("Tom Reed met [Bob Hill]1. [He]1 left.") < 0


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
