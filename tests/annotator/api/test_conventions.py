"""What holds for every endpoint: paging, and failures as JSON."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from annotator.api.pages import openapi_schema
from annotator.deletion.documents import delete_documents
from annotator.deletion.projects import delete_project
from annotator.importing.batches import start_import
from annotator.lab import evaluations
from annotator.layer_import import Owner
from annotator.releases.snapshot import ReleaseOptions, freeze
from coref.evaluation.plan import Plan
from corpus.access import member_of
from corpus.members import invite
from tests import stored
from tests.annotator.api.study import TABLE, whole_study
from tests.marked import doc


def test_following_next_gives_each_document_once(meg):
    names = [stored.document(doc(f"Thread {n}.", id=f"t{n}")).name for n in range(5)]
    page = meg.get("documents/", page_size=2)
    found = page["results"]
    while page["next"]:
        page = meg.get(page["next"])
        found += page["results"]
    assert (page["count"], [document["name"] for document in found]) == (5, names)
    meg.send("get", "documents/?page=2", status=404)


def test_a_longer_page_takes_no_more_queries(meg):
    ids = whole_study(meg.user)
    member, project = member_of(meg.user, "news"), stored.project()
    start_import(member, "", [SimpleUploadedFile("t.csv", TABLE)], Owner(""))
    freeze(project, ReleaseOptions("v2"))
    invite(project, "", ["annotator"])
    evaluations.request(project, [], ["ann"], Plan())
    delete_documents(project, [stored.document(doc("So is this.", id="also"))], meg.user)
    stored.person("meg", "manager", slug="older")
    delete_project(stored.project("older"), meg.user)
    stored.person("meg", "manager", slug="other")

    def queries(url, size):
        with CaptureQueriesContext(connection) as made:
            meg.get(url, page_size=size)
        return len(made)

    meg.get("")  # the token's first use of the day is written down
    for path, methods in openapi_schema()["paths"].items():
        names = {parameter["name"] for parameter in methods.get("get", {}).get("parameters", ())}
        if "page" in names and "topic" not in names:  # cases are found by comparing each of the page's documents
            assert queries(path.format(**ids), 1) == queries(path.format(**ids), 50), path


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('{"name": ', "JSON parse error"),
        ("[]", "must be a JSON object"),
        ('{"nmae": "x"}', "There is no field 'nmae'"),
        ('{"name": "a\\u0000"}', "name: Null characters"),
        ('{"name": "\\ud800"}', "name: Surrogate characters"),
        ('{"\\ud800": 1}', "There is no field"),
        ('{"name": {}}', "name: Not a valid string"),
        ('{"overlap_percent": 101}', "overlap_percent: Ensure this value is less than or equal to 100"),
        ('{"overlap_percent": NaN}', "JSON parse error"),
        pytest.param('{"overlap_percent": ' + "9" * 5000 + "}", "JSON parse error", id="a long number"),
        pytest.param('{"name": ' + "[" * 32 + "]" * 32 + "}", "32 levels", id="deep"),
        pytest.param("[" * 100_000, "32 levels", id="too deep to parse"),
    ],
)
def test_a_bad_body_is_refused_with_its_cause(meg, body, cause):
    assert cause in meg.send("patch", "", body, status=400)["detail"]
    assert meg.get("")["name"] == "news"


def test_an_error_can_quote_half_of_a_surrogate_pair(meg):
    refusal = meg.send("post", "invitations/", '{"roles": ["\\ud800"]}', status=400)
    assert refusal == {"detail": 'roles.0: "\\ud800" is not a valid choice.'}


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("documents", 404),
        ("/api/nothing/", 404),
        (f"documents/{10**30}/", 404),
        (f"documents/?page={10**30}", 404),
        ("documents/?page_size=501", 400),
        ("documents/?q=%00", 400),
        ("documents/?search=x", 400),
    ],
)
def test_a_bad_address_is_refused_in_json(meg, path, status):
    assert list(meg.send("get", path, status=status)) == ["detail"]


def test_a_body_that_is_too_large_or_not_json_is_refused(meg, settings):
    assert meg.client.patch("/api/projects/news/", "name=x", "application/x-www-form-urlencoded").status_code == 415
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 1024**2
    assert "1 MB" in meg.send("patch", "", {"guidelines": "x" * 1024**2}, status=413)["detail"]


def test_a_failure_of_the_server_is_json_too(meg, monkeypatch):
    monkeypatch.setattr("annotator.api.projects.progress", None)
    meg.client.raise_request_exception = False
    assert "log" in meg.send("get", "progress/", status=500)["detail"]


@pytest.mark.parametrize("path", ["/api/schema/", "/api/docs/"])
def test_a_post_to_the_schema_or_its_page_is_refused_in_json(path):
    refusal = Client(enforce_csrf_checks=True).post(path)
    assert (refusal.status_code, refusal.json()) == (405, {"detail": 'Method "POST" not allowed.'})
