"""Projects, the team, imports and documents."""

from django.core.files.uploadedfile import SimpleUploadedFile

from corpus.jobs import enqueue
from corpus.models import Job
from tests import stored
from tests.annotator.api.study import TABLE, Script, disputed
from tests.marked import doc
from tests.sources import blog_page


def test_an_admin_makes_a_project_whose_slug_is_used_once(meg):
    meg.post("/api/projects/", 403, name="Letters")
    meg.user.is_superuser = True
    meg.user.save()
    made = meg.post("/api/projects/", 201, name="News", scheme="ace")
    assert (made["slug"], made["scheme_rules"]["singletons"], len(made["roles"])) == ("news-2", True, 3)
    meg.post("/api/projects/", 409, name="Other", slug="NEWS")


def test_a_patch_changes_only_what_it_names(meg):
    before = meg.get("")
    assert meg.send("patch", "", {"guidelines": "Be brief."}) == before | {"guidelines": "Be brief."}


def test_a_deleted_project_comes_back(meg):
    meg.send("delete", "", status=204)
    assert meg.all("/api/projects/") == []
    (deleted,) = meg.all("/api/deleted-projects/")
    assert deleted["deleted_by"] == "meg"
    assert meg.post(f"/api/deleted-projects/{deleted['id']}/restore/")["slug"] == "news"


def test_a_deleted_document_comes_back_with_its_layers(meg):
    document = disputed("Blair")
    meg.send("delete", f"documents/{document.pk}/", status=204)
    assert (meg.all("layers/"), [each["name"] for each in meg.all("deleted-documents/")]) == ([], ["Blair"])
    meg.post(f"deleted-documents/{document.pk}/restore/")
    assert [layer["annotator"] for layer in meg.all("layers/")] == ["ann", "bob"]


def test_someone_is_invited_joins_once_gets_another_role_and_leaves(meg):
    ann, link = Script("ann"), meg.post("invitations/", 201, roles=["annotator"])["link"]
    assert ann.post("/api/join/", link=link)["slug"] == "news"
    ann.post("/api/join/", 400, link=link)
    member, _ = meg.all("members/")
    assert (member["name"], member["work"]) == ("ann", {"finished": 0, "open": 0, "minutes": 0})
    meg.send("put", f"members/{member['id']}/", {"roles": ["adjudicator"]})
    assert ann.get("")["roles"] == ["adjudicator"]
    meg.send("delete", f"members/{member['id']}/", status=204)
    ann.send("get", "", status=404)


def test_a_table_asks_for_its_columns_and_is_read_with_them(meg):
    started = meg.client.post("/api/projects/news/imports/", {"files": [SimpleUploadedFile("t.csv", TABLE)]}).json()
    stored.run_jobs("importing")
    outcomes = f"imports/{started['id']}/outcomes/"
    (asking,) = meg.all(outcomes)
    assert asking["question"]["columns"] == ["a", "b"]
    assert "text: " in meg.post(f"{outcomes}{asking['id']}/columns/", 400, text="c")["detail"]
    meg.post(f"{outcomes}{asking['id']}/columns/", 202, text="b", author="a")
    stored.run_jobs("importing")
    (new,) = meg.all(outcomes, kind="new")
    assert [post["author"] for post in meg.all(f"documents/{new['document']}/posts/")[2:]] == ["Ann", "Bob"]


def test_selectors_are_tried_and_saved(meg):
    selectors = {"comment": "#comment-2", "text": ".comment-content"}
    page = SimpleUploadedFile("p.html", blog_page(comments=[(1, "About time."), (2, "It cost too much.")]).encode())
    thread = meg.client.post("/api/projects/news/sites/preview/", {"sample": page, **selectors}).json()
    assert [comment["text"] for comment in thread["comments"]] == ["It cost too much."]
    meg.post("sites/", host="https://www.example.org/a", **selectors)
    assert meg.all("sites/") == [{"host": "example.org", "selectors": selectors}]


def test_text_is_corrected_until_an_annotator_has_read_it(meg):
    ann, url = Script("ann", "annotator"), f"documents/{stored.document(doc('Teh bridge.', 'Spam.', 'Good.')).pk}/"
    layer = ann.post("next/")["layer"]
    meg.send("put", url + "article/", {"title": "", "text": "The bridge."}, status=204)
    meg.post(url + "drop/", 204, comment="c1")
    posts = ann.get(f"/api/layers/{layer['id']}/text/")["posts"]
    assert [post["text"] for post in posts] == ["", "The bridge.", "Good."]
    assert meg.get(url)["is_frozen"]
    meg.post(url + "drop/", 400, comment="c2")


def test_adjudicators_retry_only_agreement_and_see_nothing_of_releases(meg):
    judge = Script("joe", "adjudicator")
    for kind in ("agreement", "release"):
        enqueue(kind, stored.project())
    Job.objects.update(state="failed")
    assert [job["kind"] for job in judge.all("jobs/", state="failed")] == ["agreement"]
    judge.post("jobs/retry/", 403, kinds=["agreement", "release"])
    assert judge.post("jobs/retry/", kinds=["agreement"]) == meg.post("jobs/retry/", kinds=["release"]) == {"queued": 1}
