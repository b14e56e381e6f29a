"""Every route, tried by every kind of person, against pages.txt and api.txt."""

import pytest

from annotator.deletion.documents import delete_documents
from annotator.deletion.projects import delete_project
from annotator.lifecycle import finish_layer
from annotator.models import Exposure, Layer
from corpus.models import Document
from tests import stored
from tests.annotator.access.walking import PEOPLE, Visitor, is_refusal, routes, table
from tests.annotator.access.world import ONLY_IN_THE_DOCUMENT, SECRET

TABLE = table()
ROWS = [(route, method) for route in TABLE for method in TABLE[route]]


def test_the_tables_have_every_route_and_every_method_of_the_api():
    served = dict(routes())
    assert served.keys() == TABLE.keys()
    api = [(route, method) for route in served for method in served[route] if route.startswith("api/")]
    assert [row for row in api if row not in ROWS and served[row[0]] != ["GET", "POST"]] == []


@pytest.mark.parametrize("person", PEOPLE)
def test_each_person_gets_what_the_tables_allow_and_nothing_else(world, person):
    visitor, wrong = Visitor(person), []
    for route, methods in routes():
        for method in methods:
            allowed = TABLE[route].get(method)
            if allowed is None and person in set().union(*TABLE[route].values()):
                continue  # a page may answer a POST as it does a GET
            response = visitor.send(method, world.url(route))
            if is_refusal(response) == (person in (allowed or ())) or response.status_code == 500:
                wrong.append((method, route, response.status_code))
            assert "unsafe" not in response["Content-Security-Policy"], route
    assert wrong == []


def test_a_manager_cannot_reach_another_project_s_things_under_their_own_slug(world):
    outsider = Visitor("outsider")
    rows = [(route, method) for route, method in ROWS if "<slug:" in route and "<int:" in route]
    assert [row for row in rows if not is_refusal(outsider.send(row[1], world.url(row[0], projects="other")))] == []


def test_annotators_cannot_reach_the_gold(world):
    owner = Visitor("owner")
    rows = [(route, method) for route, method in ROWS if "layers/<" in route]
    assert [row for row in rows if not is_refusal(owner.send(row[1], world.url(row[0], layers=world.gold.pk)))] == []


def test_a_manager_sees_no_other_layer_until_they_have_finished_their_own_and_is_then_no_longer_blind(world):
    meg, manager = stored.person("meg", "annotator"), Visitor("manager")
    own = [Layer.objects.create(document=each, user=meg, state="started") for each in world.project.documents.all()]
    urls = {(m, world.url(route, layers=layer.pk)) for route, m in ROWS for layer in (world.layer, world.gold)}
    assert [url for method, url in urls if SECRET.encode() in manager.send(method, url).body] == []

    for layer in own:
        finish_layer(layer)
    assert SECRET in manager.client.get(f"/layers/{world.layer.pk}/").text
    assert Exposure.objects.get().user == meg


def test_a_deleted_document_is_only_in_the_bin_and_in_releases(world):
    delete_documents(world.project, [Document.objects.get(pk=world.document.pk)])
    admin, showing = Visitor("admin"), set()
    for route, method in ROWS:
        response = admin.send(method, world.url(route))
        assert response.status_code != 500, route
        if ONLY_IN_THE_DOCUMENT.encode() in response.body and "/zip/" not in route:
            showing.add(route)
    assert showing == {
        "projects/<slug:slug>/documents/deleted/",
        "projects/<slug:slug>/documents/<int:document_id>/comments/<int:post_id>/erase/",
        "api/projects/<slug:slug>/deleted-documents/",
    }


def test_a_deleted_project_answers_nobody(world):
    delete_project(stored.project())
    admin = Visitor("admin")
    rows = [(route, method) for route, method in ROWS if "<slug:" in route or "layers/<" in route]
    assert [row for row in rows if admin.send(row[1], world.url(row[0])).status_code != 404] == []
