import json
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotator.models import Layer, Submission
from annotator.suggestions import request_suggestions
from corpus.models import Document, Job
from tests import stored
from tests.marked import doc

pytestmark = pytest.mark.django_db

TEXT = "[Ann Lee]1 left. [She]1 ran home."


@pytest.fixture
def layer(client):
    layer = stored.layer(doc(TEXT), "ann", draft=True)
    client.force_login(layer.user)
    return layer


def marking(span="article:22-26"):
    entity = uuid4().hex
    records = [
        {"kind": "entity", "key": entity, "before": None, "after": {}},
        {"kind": "mention", "key": span, "before": None, "after": {"entity": entity, "origin": "hand"}},
    ]
    return {"id": str(uuid4()), "label": "New entity", "undoes": None, "records": records}


def get(client, layer, path=""):
    return client.get(f"/api/layers/{layer.pk}/{path}")


def post(client, layer, path, body=None, **options):
    return client.post(f"/api/layers/{layer.pk}/{path}", body or {}, content_type="application/json", **options)


def test_a_change_sent_twice_is_applied_once(client, layer):
    change = marking()
    answers = [post(client, layer, "changes/?since=1", change).json() for _ in range(2)]
    assert answers[0] == answers[1]
    assert [entry["id"] for entry in answers[0]["changes"]] == [change["id"]]
    assert len(get(client, layer).json()["records"]["mention"]) == 3


def test_a_save_brings_the_news_from_other_tabs(client, layer):
    first, second = marking(), marking("article:8-12")
    post(client, layer, "changes/", first)
    news = post(client, layer, "changes/?since=1", second).json()
    assert (news["version"], [entry["id"] for entry in news["changes"]]) == (3, [first["id"], second["id"]])


def test_a_change_from_a_stale_state_is_a_conflict(client, layer):
    assert post(client, layer, "changes/", marking("article:0-7")).status_code == 409


@pytest.mark.parametrize(
    ("path", "body"),
    [("changes/", [1]), ("changes/?since=x", marking()), ("progress/", {"seconds": -1}), ("finish/", {"version": 1})],
)
def test_a_malformed_request_is_refused(client, layer, path, body):
    assert post(client, layer, path, body).status_code == 400


def test_a_save_is_small_and_its_queries_do_not_grow_with_the_document(client, layer):
    long = stored.layer(doc(TEXT, *(f"[She]1 came {n}th." for n in range(100)), id="long"), "ann", draft=True)
    counts = []
    for each in (layer, long):
        with CaptureQueriesContext(connection) as queries:
            answer = post(client, each, "changes/?since=1", change := marking())
        counts.append(len(queries))
        assert len(json.dumps(change)) + len(answer.content) < 2000
    assert counts[0] == counts[1]


def test_waiting_edits_are_not_taken_from_another_user_or_from_nobody(client, layer):
    as_ann = {"headers": {"X-Editing-As": str(layer.user_id)}}
    client.force_login(stored.person("bob", "manager"))
    assert post(client, layer, "changes/", marking(), **as_ann).status_code == 401
    client.logout()
    assert post(client, layer, "changes/", marking(), **as_ann).status_code == 401


@pytest.mark.parametrize("path", ["", "changes/", "history/", "suggestions/", "tokens/"])
def test_to_another_annotator_the_layer_does_not_exist(client, layer, path):
    client.force_login(stored.person("bob", "annotator"))
    assert get(client, layer, path).status_code == 404


@pytest.mark.parametrize("path", ["changes/", "progress/", "finish/", "reopen/"])
def test_a_manager_cannot_change_it(client, layer, path):
    client.force_login(stored.person("mia", "manager"))
    assert post(client, layer, path, marking()).status_code == 403


def test_the_history_comes_in_pages_without_the_bulk_of_the_import(client, layer, monkeypatch):
    monkeypatch.setattr("annotator.editor.api.HISTORY_PAGE", 2)
    for span in ("article:8-12", "article:22-26"):
        post(client, layer, "changes/", marking(span))
    assert [entry["version"] for entry in get(client, layer, "history/").json()] == [2, 3]
    (imported,) = get(client, layer, "history/?before=2").json()
    assert (imported["fixed"], imported["records"]) == (True, [])


def test_active_time_adds_up_and_the_last_position_stands(client, layer):
    post(client, layer, "progress/", {"seconds": 7, "cursor": "article:0-7"})
    post(client, layer, "progress/", {"seconds": 5})
    layer.refresh_from_db()
    assert (layer.active_seconds, layer.position) == (12, {"cursor": "article:0-7"})


def test_a_finished_layer_takes_no_change_until_it_is_reopened(client, layer):
    assert post(client, layer, "finish/", {"version": 0, "edition": 1}).status_code == 409
    assert post(client, layer, "finish/", {"version": 1, "edition": 1}).json() == {"state": "finished"}
    assert Submission.objects.filter(layer=layer).exists()
    assert post(client, layer, "changes/", marking()).status_code == 409
    post(client, layer, "reopen/")
    assert post(client, layer, "changes/", marking()).status_code == 200


def test_the_gold_is_not_finished_here(client):
    gold = stored.layer(doc(TEXT), "gold")
    Layer.objects.filter(pk=gold.pk).update(state="started")
    client.force_login(stored.person("mia", "manager"))
    assert post(client, gold, "finish/", {"version": 1, "edition": 1}).status_code == 400


def test_suggestions_come_when_the_resolver_is_done_and_are_sent_once(client, layer):
    request_suggestions(layer.document)
    assert get(client, layer, "suggestions/").json()["state"] == "running"
    stored.run_jobs("preannotation")
    done = get(client, layer, "suggestions/").json()
    assert "article:0-7" in dict(done["records"]["mention"])
    assert "records" not in get(client, layer, f"suggestions/?known={done['version']}").json()
    assert [0, 7] in dict(get(client, layer, "tokens/").json())["article"]["phrases"]

    Document.objects.update(unassisted=True)
    assert "records" not in get(client, layer, "suggestions/").json()


def test_a_failure_of_the_resolver_shows_its_cause_and_can_be_retried(client, layer):
    request_suggestions(layer.document)
    Job.objects.filter(kind="preannotation").update(state="failed", error="No model.")
    assert get(client, layer, "suggestions/").json()["message"] == "Suggestions failed: No model."
    assert post(client, layer, "suggestions/").json()["state"] == "running"
