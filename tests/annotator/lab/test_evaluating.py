import html
import json
import re

import pytest

from annotator.lab import evaluations
from annotator.lab.mistakes import Mistakes
from annotator.layers import write_layer
from annotator.lifecycle import finish_layer
from annotator.models import Exposure, Layer, Response
from coref.errors import GoldthreadError
from coref.evaluation.plan import Plan
from tests import stored
from tests.lessons import lesson


def evaluated(client, **form):
    url = client.post("/projects/news/lab/evaluations/", {"resolvers": ["rules"], **form}).url
    assert "data-live" in client.get(url).text
    stored.run_jobs("evaluation")
    return url


def mistakes(client, url, topic="places/comment_to_article"):
    return client.get(f"{url}mistakes/", {"system": "rules", "topic": topic})


def test_each_count_of_mistakes_opens_that_many(gold, manager, client):
    url = evaluated(client, resolvers=["rules", "pairwise"])
    links = re.findall(r'href="([^"]*topic=kinds[^"]*)">(\d+)<', client.get(url).text)
    assert len(links) == 8
    assert [len(client.get(html.unescape(link)).context["cases"]) for link, _ in links] == [int(n) for _, n in links]


def test_a_mistake_is_shown_in_context_and_counts_as_seeing_the_gold(gold, manager, client):
    url = evaluated(client)
    assert not Exposure.objects.exists()
    assert "blocked the road" in mistakes(client, url, "all").text
    assert "<mark>A goose</mark>" in mistakes(client, url, "all").text
    assert Exposure.objects.filter(user=manager).count() == 8


def test_a_document_that_the_viewer_has_yet_to_finish_is_left_out(gold, manager, client):
    Layer.objects.create(document=gold[0].document, user=manager)
    url = evaluated(client)
    page = client.get(url)
    assert (page.context["summary"][0]["documents"], page.context["left_out"]) == (7, 1)
    assert "goose" not in mistakes(client, url, "all").text
    assert "horse" in mistakes(client, url, "all").text


def test_mistakes_on_gold_that_has_changed_are_not_shown(gold, manager, client):
    url = evaluated(client)
    write_layer(gold[0], [], "Empty it")
    assert "The gold of 1 document has changed" in client.get(url).text
    assert "goose" not in mistakes(client, url, "all").text


def test_no_words_are_stored(gold, manager, client):
    evaluated(client)
    kept = json.dumps(list(Response.objects.values()))
    assert "article:" in kept
    assert not re.search("goose|Zorbina|snowy", kept)


def test_an_imported_layer_is_scored_beside_a_resolver(project, gold):
    stored.layer(lesson(1), "stanford")
    job = evaluations.request(project, ["rules"], ["Stanford"], Plan())
    stored.run_jobs("evaluation")
    rules, layer = evaluations.summary(job)
    assert (layer["label"], layer["documents"], layer["scores"]["conll"]["f1"]) == ("stanford's layer", 1, 1)
    assert layer["differences"]["conll"]["gain"] == pytest.approx(1 - rules["scores"]["conll"]["f1"])


def test_comments_that_a_layer_never_saw_count_for_no_system(project):
    stored.layer(lesson(0), "gold")
    finish_layer(stored.layer(lesson(0), "ann"), posts={"title", "article"})
    job = evaluations.request(project, ["rules", "Rules"], ["ann"], Plan())
    stored.run_jobs("evaluation")
    assert [row["scores"]["comment_to_article"]["f1"] for row in evaluations.summary(job)] == [None, None]
    shown = Mistakes(evaluations.responses(job).filter(system="rules"), "all", agreed=False)[0:100]
    assert {case.post.id for case in shown} == {"article"}


def test_a_layer_is_not_set_against_resolvers_that_have_the_gold_s_mentions(project):
    stored.layer(lesson(0), "ann")
    with pytest.raises(GoldthreadError, match="ann's layer has its own mentions"):
        evaluations.request(project, ["rules"], ["ann"], Plan(gold_mentions=True))


@pytest.mark.parametrize(
    ("resolvers", "plan", "split", "message"),
    [
        (["rules-v9"], Plan(), None, "no resolver 'rules-v9'"),
        (["rules"], Plan(ablate=True), None, "Only pairwise"),
        (["rules"], Plan(folds=1), None, "2 to 10 folds"),
        (["rules"], Plan(folds=2), None, "2 folds need 2 documents"),
        (["rules"], Plan(), "test", "No gold is in the test split"),
    ],
)
def test_what_cannot_be_evaluated_is_refused_at_once(project, resolvers, plan, split, message):
    stored.layer(lesson(0), "gold")
    with pytest.raises(GoldthreadError, match=message):
        evaluations.request(project, resolvers, [], plan, split)


def test_a_lab_without_gold_says_what_to_do(manager, client):
    assert "Adjudicate a document" in client.get("/projects/news/lab/").text


def test_another_project_s_evaluation_does_not_exist(gold, manager, client):
    url = evaluated(client)
    stored.person("max", "manager", slug="other")
    assert client.get(url.replace("news", "other")).status_code == 404
