import pytest

from annotator import suggestions
from annotator.layers import read_layer
from annotator.models import Layer
from corpus.documents import load_document
from corpus.models import Job
from tests import stored
from tests.marked import chains, doc

pytestmark = pytest.mark.django_db

ARTICLE = "Gordon Brown resigned on Monday."


def model_chains(document):
    document.refresh_from_db()
    return chains(read_layer(Layer.objects.get(kind="model"), load_document(document)))


def test_preannotation_stores_the_models_layer_and_the_tags():
    document = stored.document(doc(ARTICLE, "He was right to go."))
    suggestions.request_suggestions(document)
    stored.run_jobs("preannotation")
    assert model_chains(document) == [["Gordon Brown", "He"]]
    assert load_document(document).sentences["article"][0].tags[:3] == ["NNP", "NNP", "VBD"]


def test_a_comment_that_arrives_during_preannotation_gets_suggestions_too(monkeypatch):
    document = stored.document(doc(ARTICLE, "He was right to go."))
    resolve = suggestions.resolve

    def import_meanwhile(*arguments, **options):
        stored.document(doc(ARTICLE, "He was right to go.", "Brown will be missed."))
        return resolve(*arguments, **options)

    monkeypatch.setattr(suggestions, "resolve", import_meanwhile)
    suggestions.request_suggestions(document)
    stored.run_jobs("preannotation")
    assert model_chains(document) == [["Gordon Brown", "He", "Brown"]]


def test_a_project_in_another_language_says_that_there_are_no_suggestions(client):
    stored.project(language="DE")
    suggestions.request_suggestions(stored.document(doc("Sie kam.")))
    assert not Job.objects.exists()
    client.force_login(stored.person("meg", "manager"))
    assert "no suggestions" in client.get("/projects/news/").text
