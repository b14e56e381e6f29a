"""One thread in its many copies, and threads that only look alike."""

from dataclasses import replace

import pytest

from annotator.documents.corrections import correct_article, drop_comment, has_begun
from annotator.layers import read_layer
from coref.document import Document
from coref.errors import GoldthreadError
from coref.formats import WRITABLE, find_format, write_documents
from coref.report import Report
from coref.thread import Post, make_thread
from corpus.documents import load_document, load_thread
from corpus.sources import Found, read_sources
from corpus.storing import store
from tests import stored
from tests.marked import chains, comment, doc

pytestmark = pytest.mark.django_db

ANN = Post("7", "He lied, and it's plain...", "Ann")
BOB = Post("9", "He did not - ask her.", "Bob")
REPLY = Post("12", "Prove it.", "Cy", parent="7")
BOT = Post("1", "Please keep it civil. I am a bot, and this notice is posted under every thread.", "AutoModerator")


def thread(*comments, id="brown", title="Brown quits", text="Gordon Brown quit.", **rest):
    return Document(make_thread(id, title=title, text=text, comments=comments, **rest))


def bare(*comments, **rest):
    return thread(*comments, title="", text="", **rest)


def imported(*values, **options):
    """Each one's document."""
    documents = [store(stored.project(), each, Report(), is_frozen=has_begun, **options).document for each in values]
    for document in documents:
        document.refresh_from_db()
    return documents


def tree(document):
    return [(post.id, post.parent, post.text) for post in load_thread(document).comments]


def test_the_page_of_an_exported_thread_adds_only_what_is_new_despite_its_ids_url_and_typography():
    export = thread(ANN, BOB, id="18", url="http://www.a.example/brown")
    shown = [Post("x", "He lied, and it\u2019s plain…", "ann"), Post("y", "He did not \u2013 ask her.", "Bob")]
    page = thread(*shown, replace(REPLY, parent="x"), title="Brown quits | A", url="https://a.example/brown/?utm_x=1")
    first, second = imported(export, page)
    assert first == second
    assert tree(first) == [("7", None, ANN.text), ("12", "7", REPLY.text), ("9", None, BOB.text)]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (thread(ANN, BOB), thread(ANN, BOB, REPLY, id="brown (1)")),
        (bare(ANN, BOB, id="comments"), bare(ANN, BOB, REPLY, id="comments (1)")),
        (thread(ANN, BOB, url="https://a.example/?p=18"), thread(ANN, BOB, REPLY, id="x", url="https://a.example/x")),
        (bare(ANN, id="5x7abc"), bare(BOB, id="5x7abc")),
        (thread(text=""), thread(ANN, text="")),
    ],
)
def test_these_are_one_thread(first, second):
    assert len(set(imported(first, second))) == 1


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (thread(BOT, url="https://a.example/?id=1"), thread(BOT, ANN, url="https://a.example/?id=2")),
        (thread(BOT, ANN, id="monday"), thread(BOT, BOB, id="tuesday")),
        (bare(BOT, ANN, id="comments"), bare(BOT, BOB, id="comments")),
        (bare(ANN, id="1", url="https://a.example/"), bare(BOB, id="2", url="https://a.example/")),
        (bare(Post("c1", "First!"), id="1"), bare(Post("c1", "First!"), id="2")),
    ],
)
def test_these_are_two_threads(first, second):
    assert len(set(imported(first, second))) == 2


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(("id", "url"), [("1", None), ("disqus-77", "https://a.example/brown")])
def test_an_article_and_its_comments_join_in_either_order(step, id, url):
    document, _ = imported(*[bare(ANN, id=id, url=url), thread(id="1", url=url, author="Jo")][::step])
    posts = [(post.text, post.author) for post in load_thread(document).posts]
    assert posts == [("Brown quits", "Jo"), ("Gordon Brown quit.", "Jo"), (ANN.text, "Ann")]
    assert load_document(document).sentences["article"]


def test_an_article_that_comes_after_annotation_began_stays_out_and_is_reported():
    layer, report = stored.layer(doc("", "[He]1 said [he]1 quit.", id="brown"), "alice"), Report()
    store(stored.project(), thread(), report, is_frozen=has_begun)
    assert (load_thread(layer.document).article.text, report.counts()) == ("", {"came too late": 2})


def test_a_parent_that_arrives_later_gets_its_reply_and_completes_the_thread():
    document, _ = imported(thread(REPLY, BOB), thread(ANN, REPLY, BOB))
    assert (tree(document), document.incomplete) == (
        [("9", None, BOB.text), ("7", None, ANN.text), ("12", "7", REPLY.text)],
        "",
    )


def test_a_later_part_replies_to_the_comments_of_an_earlier_one(tmp_path):
    imported(bare(ANN, BOB, id="t"))
    (tmp_path / "may.csv").write_text("thread,id,parent,comment\nt,12,7,Prove it.\n")
    (found,) = read_sources([tmp_path / "may.csv"])
    (document,) = imported(found.document, absent_parents=found.absent_parents)
    assert (tree(document)[1], document.incomplete) == (("12", "7", "Prove it."), "")


def test_a_copy_that_lacks_comments_takes_none_away_and_its_new_ones_are_not_taken_for_edits():
    first, second = Post("c1", "He lied."), Post("c2", "Buy pills here")
    document, _ = imported(
        thread(first, second), thread(first, Post("c2", "So it ends."), incomplete="One is missing.")
    )
    assert ([text for *_, text in tree(document)], document.incomplete) == (
        ["He lied.", "Buy pills here", "So it ends."],
        "",
    )


def test_the_same_few_words_on_another_day_are_another_comment():
    may, june = Post("1", "Thanks", "Ann", "2024-05-01"), Post("2", "Thanks", "Ann", "2024-06-01")
    assert imported(thread(may), thread(june, BOB))[0].comment_count == 3


def test_a_comment_deleted_since_is_known_by_its_replies():
    later = thread(Post("gone", "", deleted=True), replace(REPLY, id="r", parent="gone"))
    assert imported(thread(ANN, REPLY), later)[0].edition == 1


def test_dropping_one_copy_of_a_double_post_leaves_the_other_to_be_annotated():
    (document,) = imported(doc("Brown quit.", "He lied.", "He lied."))
    drop_comment(document, "c2")
    layer = stored.layer(doc("[Brown]1 quit.", "[He]1 lied."), "alice")
    assert chains(read_layer(layer, load_document(document))) == [["Brown", "He"]]


def test_an_annotated_file_joins_though_it_orders_the_comments_otherwise():
    (document,) = imported(doc("Brown quit.", comment("He lied.", "Ann"), comment("Not he.", "Cy")))
    value = doc(
        "[Brown]1 quit.", comment("[He]1 lied.", "Ann"), comment("Poor [man]1.", "Bob"), comment("Not [he]1.", "Cy")
    )
    layer = stored.layer(value, "alice")
    assert (layer.document, layer.has_new_text) == (document, False)
    assert chains(read_layer(layer, load_document(layer.document))) == [["Brown", "He", "he", "man"]]


def test_annotation_of_the_text_before_a_correction_is_refused_with_that_cause():
    (document,) = imported(doc("Brown quit. He left. Subscribe!"))
    correct_article(document, "", "Brown quit. He left.")
    with pytest.raises(GoldthreadError, match="before it was corrected"):
        stored.layer(doc("[Brown]1 quit. [He]1 left. Subscribe!"), "alice")


@pytest.mark.parametrize("format", [name for name in WRITABLE if find_format(name).readable])
@pytest.mark.parametrize("article", ["[Gordon Brown]1 quit.", ""])
def test_each_format_joins_the_thread_that_has_grown_since(format, article, tmp_path):
    value = doc(article, comment("[Brown]1 lied.", "Ann"), comment("Did [he]1?", "Bob"))
    grown = make_thread(
        "thread", text=value.thread.article.text, comments=[*value.thread.comments, replace(REPLY, parent="c1")]
    )
    (document,) = imported(Document(grown))
    path = tmp_path / f"out{find_format(format).suffix}"
    write_documents([value], path, find_format(format), Report())
    (found,) = [result for result in read_sources([path]) if isinstance(result, Found)]
    layer = stored.layer(found.document, "alice")
    assert (layer.document, layer.has_new_text) == (document, True)
    assert chains(read_layer(layer, load_document(document))) == chains(value)


def test_a_name_may_hold_the_narrow_space_of_a_screenshots_time():
    assert imported(thread(id="saved 10.32\u202fPM"))[0].name == "saved 10.32\u202fPM"
