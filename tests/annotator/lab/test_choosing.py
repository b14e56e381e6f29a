import pytest

from annotator.layers import read_records
from annotator.lifecycle import open_layer
from annotator.models import Layer
from annotator.suggestions import choose_resolver, request_suggestions
from coref.errors import GoldthreadError
from corpus import jobs
from corpus.models import Job
from tests import stored
from tests.lessons import lesson


def times_suggested(document):
    return document.layers.get(kind="model").version


def test_another_resolver_suggests_only_where_nobody_has_begun(project):
    work = stored.layer(lesson(0), "ann")
    untouched, begun_meanwhile = stored.document(lesson(1)), stored.document(lesson(2))
    for document in project.documents.all():
        request_suggestions(document)
    stored.run_jobs("preannotation")
    before = read_records(work)

    assert choose_resolver(project, "Pairwise") == 2
    open_layer(Layer.objects.create(document=begun_meanwhile, user=work.user))
    stored.run_jobs("preannotation")

    assert [*map(times_suggested, (work.document, untouched, begun_meanwhile))] == [1, 2, 1]
    assert read_records(work) == before


def test_a_failing_resolver_is_shown_with_an_offer_of_rules(project, manager, client, monkeypatch):
    def fail(*args, **options):
        raise GoldthreadError("The encoder could not be downloaded.")

    monkeypatch.setattr("coref.resolvers.pairwise.find_chains", fail)
    document = stored.layer(lesson(0), "ann").document
    choose_resolver(project, "pairwise")
    jobs.run_next(Job.objects.filter(kind="preannotation"))
    page = client.get("/projects/news/").text
    assert "The encoder could not be downloaded." in page
    assert ">Use rules</button>" in page

    client.post("/projects/news/lab/resolver/", {"resolver": "rules"})
    stored.run_jobs("preannotation")
    assert times_suggested(document) == 1


@pytest.mark.parametrize(("name", "message"), [("best", "no resolver"), ("corenlp", "GOLDTHREAD_CORENLP_URL")])
def test_a_resolver_that_cannot_work_is_refused(project, monkeypatch, name, message):
    monkeypatch.delenv("GOLDTHREAD_CORENLP_URL", raising=False)
    with pytest.raises(GoldthreadError, match=message):
        choose_resolver(project, name)


def test_an_import_does_not_change_the_resolver(project):
    with pytest.raises(GoldthreadError, match="has the resolver rules"):
        stored.project(resolver="pairwise")


@pytest.mark.parametrize(("role", "page", "action"), [("annotator", 403, 403), ("adjudicator", 200, 403)])
def test_only_managers_choose_and_train(project, client, role, page, action):
    client.force_login(stored.person("ann", role))
    assert client.get("/projects/news/lab/").status_code == page
    for url in ("resolver", "train"):
        assert client.post(f"/projects/news/lab/{url}/", {"resolver": "pairwise"}).status_code == action
