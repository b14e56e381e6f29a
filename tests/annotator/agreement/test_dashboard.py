import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotator.lifecycle import finish_layer, reopen_layer
from annotator.models import Exposure
from corpus.models import Job
from tests import stored
from tests.marked import doc

pytestmark = pytest.mark.django_db

HOME = "/projects/news/agreement/"
COUNTING = "Newer work is being counted"
RIGHT = doc("[Ann]1 met [Bo]2.", "<i>[She]1 likes [him]2.", id="meeting")
WRONG = doc("[Ann]1 met [Bo]2.", "<i>[She]2 likes [him]1.", id="meeting")
OTHER = doc("[Cy]1 left.", "[He]1 did.", id="leaving")


@pytest.fixture(autouse=True)
def manager(client):
    client.force_login(stored.person("mia", "manager", "annotator"))


def annotate(**layers):
    made = [stored.layer(value, name) for name, value in layers.items()]
    stored.run_jobs("agreement")
    return made


def page(client, url=HOME):
    response = client.get(url)
    assert response.status_code == 200, url
    return BeautifulSoup(response.text, "lxml").main


def words(element):
    return " ".join(element.get_text().split())


def lead(client):
    return words(page(client).select_one(".lead strong"))


def test_empty_pages_say_what_to_do_next(client):
    assert "Import documents" in words(page(client))
    annotate(ann=RIGHT)
    assert all(text in words(page(client)) for text in ("Invite annotators", "1 of 2 layers finished"))
    assert "once two people have finished" in words(page(client, HOME + "pairs/"))
    assert "once two people have finished" in words(page(client, HOME + "documents/"))
    assert "No disagreement here" in words(page(client, HOME + "cases/"))


def test_the_leading_figure_opens_its_mentions_in_context(client):
    annotate(ann=RIGHT, bo=WRONG), annotate(ann=OTHER, bo=OTHER)
    link = page(client).select_one(".lead strong a")
    assert words(link) == "33.3"
    first, _ = page(client, link["href"]).select(".case")
    assert (words(first.blockquote), words(first.mark)) == ("<i>She likes him.", "She")
    assert [words(linked) for linked in first.select("ul")] == ["Ann article", "Bo article"]
    assert [words(mark) for mark in page(client, link["href"] + "&agreed=1").select("mark")] == ["He"]
    assert Exposure.objects.filter(user__username="mia").count() == 2


def test_every_link_of_the_dashboard_opens(client):
    annotate(ann=RIGHT, bo=WRONG, gold=RIGHT), annotate(ann=OTHER, bo=OTHER)
    links = {link["href"] for link in page(client).select("a[href]")}
    assert len(links) > 25
    for link in links | {HOME + "pairs/", HOME + "documents/"}:
        assert client.get(link).status_code == 200, link


def test_cases_are_paged_across_documents_without_gaps(client):
    for name in "xy":
        numbers = [f"{name}{n}" for n in range(20)]
        annotate(ann=doc(" ".join(f"[{n}]1" for n in numbers), id=name), bo=doc(" ".join(numbers), id=name))
    shown = [[words(mark) for mark in page(client, f"{HOME}cases/?page={n}").select("mark")] for n in (1, 2)]
    assert list(map(len, shown)) == [25, 15]
    assert shown[0] + shown[1] == [f"{name}{n}" for name in "xy" for n in range(20)]


def test_undefined_is_shown_as_undefined(client):
    empty = doc("[Cats]1 and dogs.", id="empty")
    annotate(ann=empty, bo=empty)
    assert lead(client) == "undefined"
    annotate(ann=RIGHT, bo=RIGHT)
    assert lead(client) == "100.0"
    last = page(client, HOME + "documents/").select("tbody tr")[-1]
    assert {words(cell) for cell in last.select(".number")} == {"undefined"}


def test_the_page_says_so_until_newer_work_is_counted(client):
    annotate(ann=OTHER, bo=OTHER)
    assert COUNTING not in words(page(client))
    stored.layer(RIGHT, "ann"), stored.layer(WRONG, "bo")
    assert COUNTING in words(page(client).select_one("[data-live]"))
    stored.run_jobs("agreement")
    assert (COUNTING in words(page(client)), lead(client)) == (False, "33.3")


def test_a_change_that_queued_no_job_is_noticed_too(client):
    annotate(ann=OTHER, bo=OTHER)
    annotate(ann=RIGHT, bo=WRONG)[0].document.delete()
    assert COUNTING in words(page(client))
    stored.run_jobs("agreement")
    assert lead(client) == "100.0"


def test_a_failed_count_shows_its_cause_and_can_be_run_again(client):
    stored.layer(RIGHT, "ann"), stored.layer(RIGHT, "bo")
    Job.objects.update(state="failed", error="The disk is full.")
    assert "out of date. The disk is full." in words(page(client))
    client.post(page(client).form["action"])
    stored.run_jobs("agreement")
    assert lead(client) == "100.0"


ROUTES = ["", "pairs/", "documents/", "cases/", "cases/?against=gold", "report/html/", "report/json/", "report/csv/"]
URLS = [*(HOME + route for route in ROUTES), "/api/projects/news/agreement/"]


def test_annotators_and_outsiders_get_nothing(client):
    annotate(ann=RIGHT, bo=WRONG)
    for user, status in ((stored.person("ann", "annotator"), 403), (stored.person("stranger"), 404)):
        client.force_login(user)
        assert {client.get(url).status_code for url in URLS} == {status}


def test_a_manager_learns_nothing_of_a_document_that_they_have_yet_to_finish(client):
    annotate(ann=OTHER, bo=OTHER), annotate(secret=RIGHT, bo=WRONG, gold=RIGHT)
    own = stored.layer(RIGHT, "mia", draft=True)
    for _ in ("with the figures from before it was assigned", "and with new ones"):
        for url in URLS:
            shown = client.get(url).text
            assert not any(text in shown for text in ("meeting", "secret", "likes", "33.3")), url
        assert client.get(HOME + "document/?document=meeting").status_code == 404
        assert client.get(HOME + "pair/?first=bo&second=secret").status_code == 404
        stored.run_jobs("agreement")
    assert (lead(client), "leave out 1 document" in words(page(client))) == ("100.0", True)

    finish_layer(own)
    stored.run_jobs("agreement")
    assert "secret" in words(page(client))
    reopen_layer(own)
    assert "secret" not in words(page(client))


@pytest.mark.parametrize("query", ["topic=nothing", "since=soon", "against=me", "document=%00"])
def test_a_mistyped_address_gets_a_message(client, query):
    assert "the dashboard does not know" in client.get(f"{HOME}cases/?{query}").text


def test_more_documents_take_no_more_queries(client):
    def queries_after_adding(numbers):
        for n in numbers:
            value = doc(f"[Ann]1 won {n}.", "[She]1 did.", id=f"d{n}")
            stored.layer(value, "ann"), stored.layer(value, "bo")
        stored.run_jobs("agreement")
        with CaptureQueriesContext(connection) as queries:
            page(client)
        return len(queries)

    assert queries_after_adding(range(2)) == queries_after_adding(range(2, 9))
