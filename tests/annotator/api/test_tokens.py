import re

import pytest
from django.core import serializers
from django.test import Client

from corpus.models import ApiToken
from tests import stored
from tests.annotator.api.study import Script


def account(header):
    return Client().get("/api/account/", headers={"Authorization": header})


def test_a_token_is_shown_once_is_stored_hashed_and_can_be_revoked(client, db):
    client.force_login(stored.person("ann"))
    made = client.post("/account/tokens/", {"name": "<b>laptop</b>"})
    (token,) = re.findall(r'id="token">([^<]+)', made.text)
    assert "no-store" in made["Cache-Control"]
    assert account(f"Bearer {token}").json()["name"] == "ann"

    listed = client.get("/account/tokens/").text
    assert ("&lt;b&gt;laptop" in listed, "last used" in listed) == (True, True)
    assert token not in listed + serializers.serialize("json", ApiToken.objects.all())

    client.post(f"/account/tokens/{ApiToken.objects.get().pk}/revoke/")
    assert account(f"Bearer {token}").status_code == 401


def test_a_closed_account_has_no_tokens_in_force(meg):
    meg.user.is_active = False
    meg.user.save()
    assert "closed" in meg.send("get", "", status=401)["detail"]


def test_a_token_opens_no_page_and_makes_no_other_token(meg):
    assert meg.client.get("/account/tokens/").url.startswith("/sign-in/")
    meg.post("/api/account/tokens/", 405, name="another")


def test_nobody_sees_or_revokes_the_tokens_of_another(meg):
    ann, (own,) = Script("ann"), meg.all("/api/account/tokens/")
    assert own["id"] not in [token["id"] for token in ann.all("/api/account/tokens/")]
    ann.send("delete", f"/api/account/tokens/{own['id']}/", status=404)
    meg.send("delete", f"/api/account/tokens/{own['id']}/", status=204)
    meg.send("get", "", status=401)


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer gt_wrong", "Bearer é \0", "Basic bWVnOm1lZw=="])
def test_without_a_token_the_answer_is_401_in_json(db, header):
    response = account(header)
    assert (response.status_code, response["WWW-Authenticate"], list(response.json())) == (401, "Bearer", ["detail"])


def test_a_session_works_too_but_only_with_its_csrf_token(db):
    client = Client(enforce_csrf_checks=True)
    client.force_login(stored.person("meg", "manager"))
    assert client.get("/api/projects/news/").status_code == 200
    assert "CSRF" in client.delete("/api/projects/news/").json()["detail"]


@pytest.mark.parametrize("name", [" ", "a\0", "x" * 101])
def test_a_bad_name_makes_no_token(client, db, name):
    client.force_login(stored.person("ann"))
    assert client.post("/account/tokens/", {"name": name}).status_code == 400
    assert not ApiToken.objects.exists()
