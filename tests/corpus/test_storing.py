from dataclasses import replace

import pytest

from annotator.layers import read_layer
from annotator.models import Layer
from coref.document import Document
from coref.errors import GoldthreadError
from coref.formats import find_format, read_documents, write_documents
from coref.report import Report
from coref.thread import Post, make_thread
from corpus.documents import load_document, load_thread
from corpus.removed_comments import remember_removal, without_comments
from corpus.storing import replace_text, store
from tests import stored
from tests.marked import chains, comment, doc

pytestmark = pytest.mark.django_db

FIRST = Post("7", "He lied.", "Ann")
SECOND = Post("9", "He did not.", "Bob")
REPLY = Post("12", "Prove it.", "Cy", parent="7")


def thread(*comments, id="brown", title="Brown quits", text="Gordon Brown quit.", url=None):
    return Document(make_thread(id, title=title, text=text, url=url, comments=comments))


def texts(document):
    document.refresh_from_db()
    return [post.text for post in load_thread(document).comments]


def through_conll(value, tmp_path):
    write_documents([value], tmp_path / "x.conll", find_format("conll2012"), Report())
    return next(read_documents(tmp_path / "x.conll", Report()))


def test_a_thread_comes_back_as_it_went_in():
    value = thread(replace(FIRST, published="2010-05-11", quotes=((0, 2),)), REPLY, SECOND, url="https://a.example/1")
    assert load_thread(stored.document(value)) == value.thread


def test_importing_again_makes_no_duplicate_even_under_another_name():
    assert stored.document(thread(FIRST)) == stored.document(thread(FIRST, id="brown (1)"))


def test_a_new_reply_takes_its_place_and_flags_finished_layers():
    layer = stored.layer(doc("[Brown]1 quit.", comment("[He]1 lied.", "Ann"), comment("[He]1 did not.", "Bob")), "a")
    later = doc("Brown quit.", comment("He lied.", "Ann"), comment("He did not.", "Bob"), comment("Why?", parent="c1"))
    assert texts(stored.document(later)) == ["He lied.", "Why?", "He did not."]
    layer = Layer.objects.get(pk=layer.pk)
    assert layer.has_new_text
    assert chains(read_layer(layer, load_document(layer.document))) == [["Brown", "He", "He"]]


def test_comments_are_known_by_their_words_when_ids_have_shifted():
    stored.document(thread(replace(FIRST, id="c1"), replace(SECOND, id="c2")))
    shifted = thread(replace(FIRST, id="c1"), replace(REPLY, id="c2", parent="c1"), replace(SECOND, id="c3"))
    assert texts(stored.document(shifted)) == ["He lied.", "Prove it.", "He did not."]


def test_an_edited_comment_keeps_its_stored_text_and_is_reported():
    document, report = stored.document(thread(FIRST)), Report()
    store(document.project, thread(replace(FIRST, text="He erred."), SECOND), report)
    assert texts(document) == ["He lied.", "He did not."]
    assert report.counts() == {"text kept": 1}


@pytest.mark.parametrize("url", [None, "https://a.example/"])
def test_a_shared_name_or_url_alone_makes_two_documents(url):
    stored.document(thread(FIRST, id="index", url=url))
    other = stored.document(thread(SECOND, id="index", url=url, title="Rain", text="It rained."))
    assert other.name == "index-2"


def test_a_dropped_comment_stays_out_of_later_imports():
    value = thread(FIRST, REPLY, SECOND)
    document = stored.document(value)
    for dropped in (FIRST, SECOND):
        remember_removal(document, dropped)
    replace_text(document, without_comments(value.thread, {FIRST.id, SECOND.id}))
    assert stored.document(thread(FIRST, REPLY, SECOND, Post("20", "Late.", "Di"))) == document
    assert texts(document) == ["", "Prove it.", "Late."]


def test_a_flat_file_joins_the_thread_with_its_characters(tmp_path):
    value = doc("[Gordon Brown]1 quit.", "Good.", "I am pro-[Brown]1.", title="[PM]1 quits")
    document = stored.document(value)
    tokens = load_document(document).sentences
    layer = stored.layer(through_conll(value, tmp_path), "a")
    assert layer.document == document
    assert chains(read_layer(layer, load_document(document))) == [["PM", "Gordon Brown", "Brown"]]
    assert load_document(document).sentences == tokens


def test_a_file_without_the_later_comments_joins_and_has_not_seen_them(tmp_path):
    document = stored.document(doc("Brown quit.", "He lied.", "So?"))
    layer = stored.layer(through_conll(doc("[Brown]1 quit.", "[He]1 lied."), tmp_path), "a")
    assert layer.document == document
    assert layer.submission.posts == ["title", "article", "c1"]
    assert layer.has_new_text


def test_an_annotated_file_with_other_characters_is_another_document():
    document = stored.document(doc("Brown quit.", comment("He lied.", "Ann")))
    assert stored.layer(doc("[Brown]1 quit.", comment("Then [he]1 lied.", "Ann")), "a").document != document


def test_one_document_in_ten_is_unassisted_from_the_fifth_on():
    documents = [stored.document(doc(f"Story {number}.", id=f"s{number}")) for number in range(1, 21)]
    assert [number for number, document in enumerate(documents, 1) if document.unassisted] == [5, 15]


def test_a_thread_without_text_is_refused():
    with pytest.raises(GoldthreadError, match="no text"):
        stored.document(doc(" "))
