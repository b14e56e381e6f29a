"""The limits on requests in docs/limits.md, just under and just over."""

import json
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests import stored
from tests.marked import doc

pytestmark = pytest.mark.django_db

MB = 1 << 20


@pytest.mark.parametrize(
    ("form", "under", "over", "message"),
    [
        (lambda n: {"files": [SimpleUploadedFile("a.html", b"a") for _ in range(n)]}, 2000, 2001, "up to 2,000 files"),
        (lambda n: {"a": ["a"] * n}, 1000, 1001, "1,000 fields"),
        (lambda n: {"a": "a" * n}, 20 * MB - 100, 20 * MB + 1, "20 MB"),
    ],
    ids=["files", "fields", "text"],
)
def test_a_form(client, form, under, over, message):
    assert client.post("/sign-in/", form(under)).status_code == 200
    refusal = client.post("/sign-in/", form(over))
    assert (refusal.status_code, message in refusal.text) == (400, True)


def change(key="note:document", value=None, size=0):
    record = {"kind": "mark", "key": key, "before": None, "after": value or {"note": "n"}}
    return json.dumps({"id": str(uuid4()), "label": "Note", "records": [record]}).ljust(size)


def nested(depth):
    return {"a": nested(depth - 1)} if depth else 1


@pytest.mark.parametrize(
    ("body", "under", "over", "message"),
    [
        (lambda n: change(size=n), 20 * MB, 20 * MB + 1, "20 MB"),
        (lambda n: change(value=nested(n - 3)), 32, 33, "32 levels"),
        (lambda n: change(key="k" * n), 2000, 2001, "2,000 bytes"),
        (lambda n: change(value={"note": "n" * n}), 19_980, 20_001, "20,000 characters"),
    ],
    ids=["size", "nesting", "key", "value"],
)
def test_a_change(client, body, under, over, message):
    layer = stored.layer(doc("Ann left."), "alice", draft=True)
    client.force_login(layer.user)
    url = f"/api/layers/{layer.pk}/changes/"
    refusal = client.post(url, body(over), content_type="application/json")
    assert (refusal.status_code in (400, 413), message in refusal.json().get("detail", "")) == (True, True)
    assert client.post(url, body(under), content_type="application/json").status_code == 200


def test_guidelines(client):
    client.force_login(stored.person("meg", "manager"))
    url = "/projects/news/guidelines/edit/"
    assert "at most 100000 characters" in client.post(url, {"guidelines": "a" * 100_001}).text
    assert client.post(url, {"guidelines": "a" * 100_000}).status_code == 302
