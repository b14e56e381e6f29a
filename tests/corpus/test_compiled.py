from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from annotator.models import Layer
from corpus.compiled import compiled
from tests import stored
from tests.marked import doc


@compiled
def layers_of(name, state):
    return Layer.objects.filter(state=state, user__username=name, kind="annotator").select_related("document__project")


def test_it_gives_what_the_query_set_would_for_each_calls_arguments(db, django_assert_num_queries):
    alices = stored.layer(doc("[Ann]1 left."), "alice")
    bobs = stored.layer(doc("[Bo]1 left."), "bob", draft=True)
    with django_assert_num_queries(3):
        (found,) = layers_of("alice", "finished")
        assert (found, found.posts, found.finished) == (alices, alices.posts, alices.finished)
        assert found.document.project.slug == "news"
        assert layers_of.first("bob", "started") == bobs
        assert layers_of.first("bob' OR true --", "started") is None


def test_an_expired_session_signs_nobody_in(db, client):
    client.force_login(stored.person("alice"))
    assert client.get("/").status_code == 200
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert client.get("/").status_code == 302


def test_a_closed_account_is_signed_out(db, client):
    user = stored.person("alice")
    client.force_login(user)
    user.is_active = False
    user.save()
    assert client.get("/").status_code == 302
