"""Every route, tried by people who must not see alice's layer or the gold. A new route is covered by itself."""

import re
from dataclasses import replace

import pytest
from django.urls import URLResolver, get_resolver

from annotator.models import Exposure, Layer
from corpus.models import Batch
from tests import stored
from tests.marked import doc

SECRET = "Canary"
TEXT = doc("[Ann]1 said [she]1 left.", "Good for [her]1.")
NAMED = replace(TEXT, entities=(replace(TEXT.entities[0], name=SECRET),))

OPEN_TO_STRANGERS = {"healthz", "editor.js", "sign-in/", "sign-in/<str:token>/", "sign-out/", "join/<str:token>/"}
OPEN_TO_USERS = OPEN_TO_STRANGERS | {"", "account/", "tutorial/"}
OPEN_TO_ANNOTATORS = OPEN_TO_USERS | {f"projects/<slug:slug>/{page}" for page in ("", "next/", "guidelines/")}


def routes(patterns=None, prefix=""):
    for pattern in patterns or get_resolver().url_patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


@pytest.fixture
def urls(db):
    """Each route, with each of the URLs at which it could show the secret layers."""
    alice, gold = stored.layer(NAMED, "alice"), stored.layer(NAMED, "gold")
    stored.layer(NAMED, "carol")
    stored.layer(doc("Ann said she left.", "Good for her."), "bob", draft=True)
    stored.run_jobs("agreement")
    document = alice.document
    Batch.objects.create(pk=document.pk, project=document.project)
    values = {"slug": "news", "format": "json", "document_id": document.pk, "pk": document.pk}
    query = f"?document={document.pk}&first={alice.user_id}&layer=alice"
    return {
        (route, "/" + re.sub(r"<\w+:(\w+)>", lambda name: str(known.get(name[1], 1)), route) + query)  # noqa: B023
        for known in (values | {"layer_id": layer.pk} for layer in (alice, gold))
        for route in routes()
    }


@pytest.mark.parametrize(
    ("name", "allowed"), [(None, OPEN_TO_STRANGERS), ("outsider", OPEN_TO_USERS), ("bob", OPEN_TO_ANNOTATORS)]
)
def test_only_their_own_routes_answer(client, urls, name, allowed):
    stored.person("outsider", "manager", "annotator", slug="other")
    if name:
        client.force_login(stored.person(name))
    answered = set()
    for route, url in urls:
        for send in (client.get, client.post) if route not in allowed else ():
            response = send(url)
            is_sent_to_sign_in = response.status_code == 302 and response.url.startswith("/sign-in/")
            if not is_sent_to_sign_in and response.status_code not in (401, 403, 404, 405):
                answered.add((route, response.status_code))
    assert answered == set()


def test_a_manager_who_has_yet_to_finish_the_document_sees_no_other_layer_of_it(client, urls):
    client.force_login(stored.person("bob", "manager", "adjudicator"))
    for route, url in urls:
        for send in (client.get, client.post) if route != "sign-out/" else ():
            assert SECRET.encode() not in send(url).getvalue(), url
    assert not Exposure.objects.exists()
    assert Layer.objects.get(user__username="bob").state == "started"


def test_once_they_have_finished_they_see_it_and_are_no_longer_blind(client, urls):
    stored.layer(TEXT, "bob")
    client.force_login(stored.person("bob", "manager"))
    assert SECRET in client.get(f"/layers/{Layer.objects.get(user__username='alice').pk}/").text
    assert Exposure.objects.get().user.username == "bob"
