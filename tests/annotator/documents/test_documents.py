import pytest

from annotator.documents.corrections import drop_comment
from annotator.documents.finding import find_documents
from annotator.lifecycle import open_layer
from annotator.models import Layer
from annotator.queue import next_layer
from corpus.access import member_of
from corpus.documents import load_thread
from tests import stored
from tests.marked import comment, doc

THREAD = doc(
    "Brown quit. Subscribe now!", comment("Buy pills", "spam"), comment("Élan <b>gone</b>.", "Ann"), title="PM"
)


@pytest.fixture
def document(client, db):
    client.force_login(stored.person("meg", "manager"))
    return stored.document(THREAD)


def texts(document):
    return [post.text for post in load_thread(document).posts]


def test_the_preview_shows_scraped_text_as_text(client, document):
    assert "Élan &lt;b&gt;gone&lt;/b&gt;." in client.get(document.get_absolute_url()).text


def test_a_comment_is_dropped_and_the_article_corrected_before_annotation(client, document):
    url = document.get_absolute_url()
    client.post(f"{url}drop/", {"comment": "c1"})
    client.post(f"{url}article/", {"title": "PM quits", "text": "Brown quit.\r\n\r\nHe left."})
    assert stored.document(THREAD) == document
    assert texts(document) == ["PM quits", "Brown quit.\n\nHe left.", "Élan <b>gone</b>."]


def test_the_text_is_frozen_once_an_annotator_has_opened_it(client, document):
    open_layer(next_layer(member_of(stored.person("alice", "annotator"), "news")))
    url, before = document.get_absolute_url(), texts(document)
    for response in (
        client.post(f"{url}drop/", {"comment": "c1"}),
        client.post(f"{url}article/", {"title": "", "text": "Other."}),
    ):
        assert "has begun" in response.text
    assert texts(document) == before


def test_a_manager_assigns_withdraws_and_reopens(client, document):
    alice = member_of(stored.person("alice", "annotator"), "news")
    client.post("/projects/news/documents/chosen/", {"documents": [document.pk], "annotator": alice.pk})
    layer = Layer.objects.get(user=alice.user)
    client.post(f"/projects/news/assignments/{layer.pk}/")
    assert not Layer.objects.exists()
    finished = stored.layer(THREAD, "alice")
    client.post(f"/projects/news/assignments/{finished.pk}/", {"reopen": ""})
    assert Layer.objects.get().state == "started"


@pytest.mark.parametrize(
    ("words", "is_found"),
    [
        ("élan", True),
        ("BROWN qui", True),
        ("ann", True),
        ("blair", False),
        ("x" * 3_000, False),
        ("brown & !(' \\", True),
        ("\0&|", False),
    ],
)
def test_search_finds_words_and_commenters_and_takes_no_operators(document, words, is_found):
    assert list(find_documents(document.project, words)) == [document] * is_found


def test_filters_tell_documents_apart(document):
    other = stored.layer(doc("[Ann]1 said [she]1 left.", id="other"), "alice").document
    assert list(find_documents(document.project, only="unassigned")) == [document]
    assert list(find_documents(document.project, only="finished")) == [other]


def test_a_later_page_of_a_long_thread_knows_how_deep_its_replies_lie(client, document):
    replies = [comment(f"Reply {n}.", parent=f"c{n - 1}" if 198 < n < 203 else None) for n in range(1, 204)]
    rows = client.get(stored.document(doc("Long.", *replies, id="long")).get_absolute_url(), {"page": 2}).context[
        "rows"
    ]
    assert [(row.post.id, row.indent) for row, _ in rows] == [("c200", 2), ("c201", 3), ("c202", 4), ("c203", 0)]


def test_search_covers_a_long_thread_and_forgets_a_dropped_comment(db):
    document = stored.document(doc("Opening.", "filler " * 9_000, "if a <b or c> d", "closing " * 9_000 + "word"))
    assert list(find_documents(document.project, "opening word")) == [document]
    assert list(find_documents(document.project, "or")) == [document]
    drop_comment(document, "c3")
    assert not find_documents(document.project, "opening word")


def test_only_a_document_with_final_gold_is_offered_for_practice(client, document):
    page = f"/projects/news/documents/{document.pk}/"
    assert "Use it for practice" not in client.get(page).text
    gold = Layer.objects.create(document=document, kind=Layer.Kind.GOLD, state=Layer.State.FINISHED)
    assert "Use it for practice" in client.get(page).text

    client.post(page + "practice/", {"practice": "yes"})
    Layer.objects.filter(pk=gold.pk).update(state=Layer.State.STARTED)
    assert "Put it back in the corpus" in client.get(page).text
