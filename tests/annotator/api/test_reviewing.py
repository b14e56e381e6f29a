"""Assignments, agreement, adjudication and the lab, and the blindness that they keep."""

from annotator.models import Exposure, Layer
from tests import stored
from tests.annotator.api.study import Script, disputed
from tests.marked import doc


def test_documents_are_assigned_withdrawn_and_handed_back(meg):
    document, cy = disputed("Blair"), Script("cy", "annotator")
    meg.post("assignments/", 404, annotator="cy", documents=[document.pk, 0])
    (layer,) = meg.post("assignments/", annotator="Cy", documents=[document.pk])["layers"]
    assert cy.all("layers/") == [layer]
    meg.send("delete", f"assignments/{layer['id']}/", status=204)
    assert cy.post("next/") == {"layer": None}

    (finished,) = meg.all("layers/", annotator="ann")
    meg.send("delete", f"assignments/{finished['id']}/", status=409)
    assert meg.post(f"assignments/{finished['id']}/reopen/")["state"] == "started"


def test_whoever_has_read_the_cases_is_not_assigned_their_document(meg):
    document = disputed("Blair")
    stored.person("meg", "annotator")
    stored.run_jobs("agreement")
    assert meg.all("agreement/documents/")[0]["annotators"] == ["ann", "bob"]
    assert not Exposure.objects.exists()
    (case,) = meg.all("agreement/cases/", first="ann", second="bob")
    assert (case["marked"], [side["words"] for side in case["sides"]]) == ("him", ["him", None])
    assert meg.post("assignments/", annotator="meg", documents=[document.pk])["refused"] == [document.pk]


def test_a_reviewer_learns_nothing_of_a_document_that_they_have_yet_to_finish(meg):
    document = disputed("Blair")
    stored.layer(doc("Brown met Blair. He left.", "Good for him.", id="Blair"), "meg", draft=True)
    stored.run_jobs("agreement")
    assert meg.all("agreement/documents/") == meg.all("agreement/cases/") == meg.all("adjudications/") == []
    assert (meg.get("agreement/")["pairs"], meg.post("adjudications/next/")) == ([], {"document": None})
    meg.send("get", f"adjudications/{document.pk}/layers/", status=403)
    meg.send("get", f"/api/layers/{Layer.objects.get(user__username='ann').pk}/", status=403)
    assert not Exposure.objects.exists()


def test_gold_is_replaced_only_by_someone_who_names_its_version(meg):
    url = f"adjudications/{disputed('Blair').pk}/"
    assert meg.post("adjudications/next/")["document"]
    (row,) = meg.all("adjudications/")
    assert (row["stage"], row["open_disputes"]) == ("started", 1)
    tokens = {layer["name"]: layer["token"] for layer in meg.all(url + "layers/", names="true")}
    meg.post(url + "take/", 409, token=tokens["ann"])
    gold = meg.post(url + "take/", token=tokens["ann"], replacing=meg.get(url)["version"])
    assert (gold["state"], len(meg.get(f"/api/layers/{gold['gold']}/")["records"]["mention"])) == ("finished", 3)


def test_an_evaluation_gives_figures_and_the_mistakes_behind_them(meg):
    disputed("Blair")
    stored.layer(doc("[Brown]1 met Blair. [He]1 left.", "Good for [him]1.", id="Blair"), "gold")
    url = f"evaluations/{meg.post('evaluations/', 202, layers=['ann', 'bob'])['id']}/"
    assert meg.get(url)["systems"] == []
    stored.run_jobs("evaluation")
    ann, bob = meg.get(url)["systems"]
    assert (ann["scores"]["mentions"]["recall"], bob["scores"]["mentions"]["recall"]) == (1, 2 / 3)
    assert [case["marked"] for case in meg.all(url + "mistakes/", system=bob["label"])] == ["him"]


def test_a_resolver_is_chosen_and_trained_only_on_enough_gold(meg):
    disputed("Blair")
    assert meg.send("put", "resolver/", {"resolver": "pairwise"}) == {"resolver": "pairwise", "documents": 1}
    assert meg.get("resolver/") == {"resolver": "pairwise"}
    assert "Adjudicate more" in meg.post("versions/", 400, resolver="pairwise")["detail"]


def test_practice_scores_are_ones_own_or_a_managers_to_see(meg):
    document = disputed("Blair")
    stored.layer(doc("[Brown]1 met Blair. [He]1 left.", "Good for [him]1.", id="Blair"), "gold")
    meg.send("patch", f"documents/{document.pk}/", {"practice": True})
    assert [score["layer"]["annotator"] for score in meg.all("practice-scores/")] == ["ann", "bob"]
    (own,) = Script("ann").all("practice-scores/")
    assert own["scores"]["conll"]["f1"] == 1
