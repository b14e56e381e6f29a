from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from corpus.accounts import first_sign_in_path, sign_in_path
from corpus.models import Member, SignInLink
from tests import stored

pytestmark = pytest.mark.django_db

PASSWORD = "a long walk home"


def test_the_first_link_makes_an_admin_without_a_password_and_works_once(client):
    link = first_sign_in_path()
    client.get(link)
    admin = get_user(client)
    assert (admin.is_superuser, admin.has_usable_password()) == (True, False)
    assert "has been used" in Client().get(link).text


def test_the_first_link_never_promotes_a_user_who_happens_to_be_called_admin(client):
    stored.person("admin", "annotator")
    client.get(first_sign_in_path())
    assert list(User.objects.filter(is_superuser=True).values_list("username", flat=True)) == ["admin2"]


def test_a_link_expires(client):
    link = sign_in_path(stored.person("alice"))
    SignInLink.objects.update(expires=timezone.now() - timedelta(seconds=1))
    client.get(link)
    assert not get_user(client).is_authenticated


def test_a_link_lets_a_forgotten_password_be_replaced_but_a_session_alone_does_not(client):
    alice = User.objects.create_user("alice", password="forgotten by now")
    new = {"new_password1": PASSWORD, "new_password2": PASSWORD}
    client.force_login(alice)
    assert client.post("/account/", new).status_code == 200
    client.get(sign_in_path(alice))
    client.post("/account/", new)
    assert Client().login(username="alice", password=PASSWORD)


def test_an_invitation_makes_one_member_with_its_roles(client):
    client.force_login(stored.person("meg", "manager"))
    link = client.post("/projects/news/team/", {"roles": ["annotator", "adjudicator"]}).context["link"]
    Client().post(link, {"username": "alice", "password1": PASSWORD, "password2": PASSWORD})
    assert Member.objects.get(user__username="alice").roles == ["adjudicator", "annotator"]
    assert "has been used" in Client().get(link).text


def test_the_only_manager_cannot_leave(client):
    meg = stored.person("meg", "manager")
    client.force_login(meg)
    assert "only manager" in client.post(f"/projects/news/team/{meg.memberships.get().pk}/", {"remove": ""}).text


def test_guidelines_are_markdown_and_never_html(client):
    client.force_login(stored.person("meg", "manager"))
    page = client.post("/projects/news/guidelines/edit/", {"guidelines": "**Mark** <script>x</script>"}, follow=True)
    assert "<strong>Mark</strong> &lt;script&gt;" in page.text


def test_a_name_signs_in_whatever_its_letter_case(client):
    User.objects.create_user("élise", password=PASSWORD)
    client.post("/sign-in/", {"username": "Élise", "password": PASSWORD})
    assert get_user(client).username == "élise"
