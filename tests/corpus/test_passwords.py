from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.db.models import F
from django.test import Client
from django.utils import timezone

from annotator.deletion.projects import delete_project
from corpus import guesses
from corpus.accounts import sign_in_path
from corpus.members import invite
from corpus.models import ApiToken, Guess, Invitation, PasswordLink
from tests import stored
from tests.marked import doc

pytestmark = pytest.mark.django_db

PASSWORD = "a long walk home"
NEW = {"new_password1": "the short way round", "new_password2": "the short way round"}


@pytest.fixture(autouse=True)
def people():
    for name in ("alice", "bob"):
        User.objects.create_user(name, password=PASSWORD)


def sign_in(name, password=PASSWORD, address="192.0.2.1", client=None):
    form = {"username": name, "password": password}
    return (client or Client()).post("/sign-in/", form, REMOTE_ADDR=address)


def statuses(attempts):
    return [sign_in(name, "wrong", address).status_code for name, address in attempts]


@pytest.mark.parametrize("name", ["alice", "nobody"])
def test_five_wrong_passwords_stop_that_name_from_that_address_for_a_while(name):
    spellings = [name, name.upper(), name.title()] * 2
    assert statuses((each, "192.0.2.1") for each in spellings) == [200] * 5 + [429]
    refusal = sign_in(name)
    assert (refusal.status_code, "Try again in 15 min" in refusal.text, "Retry-After" in refusal) == (429, True, True)
    assert sign_in("bob").status_code == sign_in("alice", address="192.0.2.2").status_code == 302
    Guess.objects.update(expires=F("expires") - guesses.WINDOW)
    assert sign_in("alice").status_code == 302


def test_right_passwords_do_not_count():
    assert {sign_in("alice").status_code for _ in range(6)} == {302}


def test_one_ipv6_network_is_one_address():
    assert statuses(("alice", f"2001:db8::{n}") for n in range(1, 7))[-2:] == [200, 429]


def test_guesses_from_many_addresses_stop_too_but_her_own_browser_and_links_still_work(client):
    sign_in("alice", client=client)
    client.post("/sign-out/")
    assert statuses(("alice", f"198.51.100.{n}") for n in range(26))[-2:] == [200, 429]
    assert sign_in("alice", client=client).status_code == 302
    assert Client().get(sign_in_path(stored.person("alice"))).status_code == 302


def test_guesses_at_many_names_stop_that_address_alone(client):
    sign_in("alice", client=client)
    assert statuses((f"name{n}", "192.0.2.1") for n in range(101))[-2:] == [200, 429]
    assert sign_in("alice", client=client).status_code == sign_in("bob", address="192.0.2.2").status_code == 302
    assert sign_in("bob", client=client).status_code == 429


def test_the_old_password_cannot_be_guessed_in_a_signed_in_browser(client):
    client.force_login(stored.person("alice"))
    for _ in range(5):
        client.post("/account/", {"old_password": "wrong", **NEW})
    assert "Too many wrong passwords" in client.post("/account/", {"old_password": PASSWORD, **NEW}).text


def test_a_new_password_ends_other_sessions_and_open_links(client):
    other, link = Client(), sign_in_path(stored.person("alice"))
    for each in (client, other):
        sign_in("alice", client=each)
    client.post("/account/", {"old_password": PASSWORD, **NEW})
    assert (client.get("/").status_code, other.get("/").status_code) == (200, 302)
    assert "has been used" in other.get(link).text


def password_link(client, user):
    client.force_login(stored.person("meg", "manager"))
    page = client.post(f"/projects/news/team/{user.memberships.get(project__slug='news').pk}/password/", follow=True)
    return page.context.get("link") or str(*page.context["messages"])


def test_a_manager_s_link_gives_a_password_to_someone_whom_an_import_made_and_works_once(client):
    link, carol = password_link(client, stored.layer(doc("Ann left."), "carol").user), Client()
    assert "Choose a password" in Client().get(link).text
    ApiToken.issue(stored.person("carol"), "earlier")
    carol.post(link, NEW)
    assert not ApiToken.objects.exists()
    assert get_user(carol).username == "carol"
    assert sign_in("carol", NEW["new_password1"]).status_code == 302
    assert "has been used" in Client().post(link, NEW).text


@pytest.mark.parametrize("part", ["member", "member of a deleted project", "former annotator", "admin"])
def test_a_manager_cannot_take_over_an_account_with_a_part_elsewhere(client, part):
    alice = stored.person("alice", "annotator")
    earlier = password_link(client, alice)
    if part == "admin":
        User.objects.filter(pk=alice.pk).update(is_superuser=True)
    else:
        elsewhere = stored.layer(doc("Ann left."), "alice", slug="other").document.project
        if part == "former annotator":
            elsewhere.members.all().delete()
        elif part != "member":
            delete_project(elsewhere)
    assert "cannot replace their password" in password_link(client, alice)
    assert Client().post(earlier, NEW).status_code == 400
    assert sign_in("alice").status_code == 302


def test_password_links_and_invitations_expire(client):
    links = [password_link(client, stored.person("alice", "annotator")), invite(stored.project(), "", ["annotator"])[1]]
    for model in (PasswordLink, Invitation):
        model.objects.update(expires=timezone.now() - timedelta(seconds=1))
    assert all("has expired" in Client().get(link).text for link in links)
