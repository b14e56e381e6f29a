import pytest
from django.contrib.auth.models import User

from annotator.access import reveal
from annotator.assignments import assign, hand_back, set_roles, withdraw
from annotator.lifecycle import finish_layer, open_layer
from annotator.models import Layer
from annotator.practice import practice_scores, set_practice
from annotator.queue import layers_wanted, next_layer
from coref.errors import GoldthreadError
from corpus.access import member_of
from corpus.models import Project
from tests import stored
from tests.marked import doc


@pytest.fixture
def documents(db):
    return [stored.document(doc(f"Story {number}.", id=f"s{number}")) for number in range(4)]


def annotator(name, *roles):
    return member_of(stored.person(name, "annotator", *roles), "news")


def work_through(member):
    done = []
    while layer := next_layer(member):
        finish_layer(layer)
        done.append(layer.document.name)
    return done


def test_each_document_goes_to_as_many_annotators_as_the_project_wants(documents):
    assert [len(work_through(annotator(name))) for name in "abc"] == [4, 4, 0]


def test_only_a_share_of_the_documents_is_annotated_twice(documents):
    Project.objects.update(overlap_percent=50)
    assert [work_through(annotator(name)) for name in "ab"] == [["s0", "s1", "s2", "s3"], ["s0", "s2"]]


def test_the_document_opened_last_comes_back_until_it_is_finished(documents):
    alice = annotator("alice")
    assign(documents[1], alice)
    open_layer(assign(documents[3], alice))
    assert work_through(alice) == ["s3", "s1", "s0", "s2"]


def test_a_withdrawn_layer_frees_its_place_and_keeps_its_work(documents):
    Project.objects.update(annotators_per_document=1)
    layer = stored.layer(doc("[Story]1 [0]1.", id="s0"), "alice", draft=True)
    withdraw(layer)
    assert work_through(annotator("bob"))[0] == "s0"
    assert assign(documents[0], annotator("alice")).records.filter(kind="mention").count() == 2


def test_someone_who_has_seen_others_work_on_a_document_is_not_given_it(documents):
    meg = annotator("meg", "manager")
    reveal(meg, documents[:3])
    assert work_through(meg) == ["s3"]


def test_removing_a_person_keeps_their_work(client, documents):
    finished = stored.layer(doc("[Story]1 [0]1.", id="s0"), "alice")
    set_roles(annotator("alice"), [])
    assert Layer.objects.get().submission.records["mention"].keys() == {"article:0-5", "article:6-7"}
    client.force_login(finished.user)
    assert client.get("/projects/news/").status_code == 404


def test_practice_comes_first_for_everyone_and_is_scored_against_gold(documents):
    with pytest.raises(GoldthreadError, match="needs final gold"):
        set_practice(documents[0], True)
    gold = stored.layer(doc("[Ann]1 said [she]1 met [Bo]2 and [his]2 cat."), "gold")
    set_practice(gold.document, True)
    assert [next_layer(annotator(name)).document for name in "abc"] == [gold.document] * 3
    stored.layer(doc("[Ann]1 said [she]1 met Bo and his cat."), "a")
    (practice,) = practice_scores(Layer.objects.all())
    assert practice.scores["mentions"] == {"recall": 0.5, "precision": 1.0, "f1": pytest.approx(2 / 3)}


def test_nobody_is_assigned_a_document_on_which_they_are_no_longer_blind(client, documents):
    meg = annotator("meg", "manager")
    reveal(meg, documents[:1])
    client.force_login(meg.user)
    chosen = {"documents": [document.pk for document in documents[:2]], "annotator": meg.pk}
    assert "has seen other layers" in client.post("/projects/news/documents/chosen/", chosen, follow=True).text
    assert Layer.objects.get().document == documents[1]


def test_the_layer_of_someone_who_has_left_is_not_reopened(documents):
    layer = stored.layer(doc("[Story]1 [0]1.", id="s0"), "alice")
    set_roles(annotator("alice"), [])
    with pytest.raises(GoldthreadError, match="no longer annotates"):
        hand_back(layer)


def test_an_admin_joins_the_team_by_annotating(client, documents):
    client.force_login(User.objects.create_superuser("root"))
    client.get("/projects/news/next/")
    assert documents[0].project.members.get().roles == ["manager", "adjudicator", "annotator"]


def test_opening_a_document_that_was_just_withdrawn_says_so(documents):
    layer = assign(documents[0], annotator("alice"))
    withdraw(Layer.objects.get())
    with pytest.raises(GoldthreadError, match="just withdrawn"):
        open_layer(layer)


def test_an_imported_draft_takes_nobody_away_from_their_document(documents):
    alice = annotator("alice")
    open_layer(assign(documents[3], alice))
    stored.layer(doc("[Story]1 [0]1.", id="s0"), "alice", draft=True)
    assert next_layer(alice).document == documents[3]


@pytest.mark.parametrize(("share", "layers"), [(0, 7), (30, 11), (50, 15), (100, 21)])
def test_the_queue_hands_out_as_many_layers_as_progress_says_are_wanted(db, share, layers):
    project = stored.project()
    project.overlap_percent, project.annotators_per_document = share, 3
    project.save()
    for number in range(7):
        stored.document(doc(f"Text {number}.", id=f"thread{number}"))
    for name in ("ann", "bo", "cy", "di"):
        member = member_of(stored.person(name, "annotator"), "news")
        while layer := next_layer(member):
            Layer.objects.filter(pk=layer.pk).update(state="finished")
    assert Layer.objects.count() == layers_wanted(project, 7) == layers
