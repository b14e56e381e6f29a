import csv
import json
from datetime import timedelta

import pytest

from annotator.access import reveal
from annotator.agreement.copies import copy_counts, report_on_copy
from annotator.agreement.report import project_report, write_report
from annotator.layers import write_layer
from annotator.lifecycle import finish_layer, reopen_layer
from annotator.models import Layer, Submission
from coref.formats import read_documents
from coref.report import Report
from corpus.access import member_of
from corpus.models import Document
from tests import stored
from tests.marked import doc
from tests.public_data import DATA, needs_public_data

pytestmark = pytest.mark.django_db

RIGHT = doc("[Ann]1 met [Bo]2.", "[She]1 likes [him]2.", id="meeting")
WRONG = doc("[Ann]1 met [Bo]2.", "[She]2 likes [him]1.", id="meeting")
OTHER = doc("[Cy]1 left.", "[He]1 did.", id="leaving")


def annotate(**layers):
    return [stored.layer(value, name) for name, value in layers.items()]


def report():
    return project_report(stored.project())


def conll(part):
    return part["scores"]["conll"]["f1"]


def test_equal_spans_in_another_grouping_agree_below_1_and_other_names_do_not_matter():
    annotate(ann=RIGHT, bo=WRONG, cy=doc("[Ann]8 met [Bo]5.", "[She]8 likes [him]5.", id="meeting"))
    pairs = {tuple(pair["annotators"]): pair for pair in report()["pairs"]}
    assert list(pairs) == [("ann", "bo"), ("ann", "cy"), ("bo", "cy")]
    assert (conll(pairs["ann", "cy"]), pairs["ann", "cy"]["alpha"]) == (1, 1)
    assert conll(pairs["ann", "bo"]) == pytest.approx(1 / 3)
    assert pairs["ann", "bo"]["alpha"] < report()["overall"]["alpha"] < 1


@pytest.mark.parametrize("scheme", ["ontonotes", "all-mentions"])
def test_an_empty_document_and_one_of_singletons_are_undefined_and_drag_nothing_down(scheme):
    stored.project(scheme=scheme)
    for value in (RIGHT, doc("Nothing here.", id="empty"), doc("[Cats]1 and [dogs]2.", id="singletons")):
        annotate(ann=value, bo=value)
    found = report()
    assert {d["name"]: conll(d) for d in found["documents"]} == {"empty": None, "meeting": 1, "singletons": None}
    assert {score["f1"] for score in found["overall"]["scores"].values()} == {found["overall"]["alpha"]} == {1}


def test_unfinished_layers_and_the_practice_document_do_not_count():
    stored.layer(RIGHT, "ann"), stored.layer(WRONG, "bo", draft=True)
    annotate(ann=OTHER, bo=OTHER)
    assert len(report()["documents"]) == 1
    Document.objects.filter(name="leaving").update(practice=True)
    assert report()["pairs"] == []


def test_a_copy_of_chosen_documents_counts_outlasts_them():
    annotate(ann=RIGHT, bo=WRONG)
    chosen = annotate(ann=OTHER, bo=OTHER)[0].document_id
    copy = copy_counts(stored.project(), [chosen])
    Document.objects.filter(pk=chosen).delete()
    assert conll(report_on_copy(stored.project(), copy, {"ann": "A", "bo": "B"})["overall"]) == 1


def test_a_copy_of_all_counts_gives_the_projects_report():
    annotate(ann=RIGHT, bo=WRONG, gold=RIGHT), annotate(ann=OTHER, bo=OTHER)
    assert json.dumps(report_under({"ann": "ann", "bo": "bo"})) == json.dumps(report())


def test_comments_that_only_one_saw_do_not_count():
    annotate(ann=OTHER, gold=OTHER)
    later = doc("[Cy]1 left.", "[He]1 did.", "Good for [him]1.", id="leaving")
    stored.document(later)
    annotate(bo=later)
    assert conll(report()["overall"]) == conll(report()["annotators"][1]["gold"]) == 1


def correct(layer):
    reopen_layer(layer)
    write_layer(layer, RIGHT.entities, "Correct")
    finish_layer(layer)


def test_a_blind_correction_counts_at_once():
    _, wrong = annotate(ann=RIGHT, bo=WRONG)
    assert conll(report()["overall"]) < 1
    correct(wrong)
    assert conll(report()["overall"]) == 1


def test_a_correction_after_seeing_another_layer_does_not_raise_agreement():
    _, wrong = annotate(ann=RIGHT, bo=WRONG)
    reveal(member_of(stored.person("bo", "adjudicator"), "news"), [wrong.document])
    correct(wrong)
    assert conll(report()["overall"]) == pytest.approx(1 / 3)


def test_annotators_have_a_speed_and_a_score_against_final_gold():
    *_, gold = annotate(ann=RIGHT, bo=WRONG, gold=RIGHT)
    Submission.objects.filter(layer__user__username="ann").update(active_seconds=60)
    found = [(each["name"], each["words_an_hour"], conll(each["gold"])) for each in report()["annotators"]]
    assert found == [("ann", 360, 1), ("bo", None, pytest.approx(1 / 3))]
    reopen_layer(gold)
    assert [each["gold"]["documents"] for each in report()["annotators"]] == [0, 0]


def test_anchoring_compares_documents_with_and_without_suggestions():
    for layer, model in ((annotate(ann=RIGHT, bo=WRONG)[0], WRONG), (annotate(ann=OTHER, bo=OTHER)[0], OTHER)):
        suggested = Layer.objects.create(document=layer.document, kind="model")
        write_layer(suggested, model.entities, "Resolve")
        finish_layer(suggested)
    Document.objects.filter(name="meeting").update(unassisted=True)
    found = {name: (conll(group["agreement"]), conll(group["model"])) for name, group in report()["anchoring"].items()}
    assert found == {"assisted": (1, 1), "unassisted": pytest.approx((1 / 3, 2 / 3))}


def test_the_trend_follows_the_order_of_finishing():
    annotate(ann=OTHER, bo=OTHER)
    for layer in annotate(ann=RIGHT, bo=WRONG):
        Submission.objects.filter(layer=layer).update(finished=layer.finished - timedelta(days=7))
    assert [conll(batch) for batch in report()["trend"]] == [pytest.approx(1 / 3), 1]


def report_under(names):
    return report_on_copy(
        stored.project(), copy_counts(stored.project(), [d.pk for d in Document.objects.all()]), names
    )


def written(folder, names=None):
    found = report_under(names) if names else report()
    return {path.suffix: path.read_text() for path in write_report(found, folder)}


def test_the_files_are_the_same_each_time_and_can_hide_names(tmp_path):
    annotate(annabel=RIGHT, bogdan=WRONG, gold=RIGHT), annotate(annabel=OTHER, bogdan=OTHER)
    names = {"annabel": "A1", "bogdan": "A2"}
    files = written(tmp_path, names)
    assert files == written(tmp_path, names)
    assert json.loads(files[".json"])["pairs"][0]["annotators"] == ["A1", "A2"]
    assert not any(name in text for name in ("annabel", "bogdan") for text in files.values())
    assert not any(outside in files[".html"] for outside in ("href=", "src=", "url("))
    assert r"Mentions & 100.0 & 100.0--100.0 &" in files[".tex"]


def test_under_pseudonyms_nothing_shows_whose_name_comes_first():
    fewer = doc("[Ann]1 met Bo.", "[She]1 likes him.", id="meeting")
    annotate(annabel=RIGHT, bogdan=fewer, gold=RIGHT)
    one = report_under({"annabel": "B", "bogdan": "A"})
    annotate(annabel=fewer, bogdan=RIGHT)
    other = report_under({"annabel": "A", "bogdan": "B"})
    assert one["pairs"][0]["scores"]["mentions"]["precision"] == 0.5
    assert json.dumps(one | {"trend": None}) == json.dumps(other | {"trend": None})


def test_users_text_stays_text_in_every_file(tmp_path):
    project = stored.project()
    project.name = r"=R&D_<b>\input{x}"
    project.save()
    annotate(ann=RIGHT, bo=WRONG)
    files = written(tmp_path)
    assert next(csv.DictReader(files[".csv"].splitlines()))["name"] == f"'{project.name}"
    assert r"=R\&D\_\textless{}b\textgreater{}\textbackslash{}input\{x\}" in files[".tex"]
    assert "<b>" not in files[".html"]


def test_a_project_with_nothing_to_compare_still_has_its_files(tmp_path):
    files = written(tmp_path)
    assert "nothing to compare" in files[".html"]
    assert "project,news,conll,,,undefined" in files[".csv"]


@needs_public_data
@pytest.mark.parametrize("suffix", ["jsonl", "conll"])
def test_real_threads_agree_as_the_reference_scorer_says(suffix):
    for name in "ab":
        for value in read_documents(DATA / "threads" / f"{name}.{suffix}", Report()):
            stored.layer(value, name)
    (pair,) = report()["pairs"]
    for metric, expected in json.loads((DATA / "threads" / "expected.json").read_text()).items():
        assert pair["scores"][metric] == pytest.approx(expected, abs=1e-9)


def test_the_workers_report_is_given_only_while_it_is_current(django_assert_num_queries):
    annotate(ann=RIGHT, bo=WRONG)
    project, counted_now = stored.project(), json.dumps(report())
    stored.run_jobs("agreement")
    with django_assert_num_queries(2):
        assert json.dumps(project_report(project)) == counted_now
    annotate(bo=RIGHT)
    assert conll(report()["overall"]) == 1
