"""A project that has one of everything, and a script that calls its API with a token."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from annotator.adjudication.gold import start
from annotator.deletion.documents import delete_documents
from annotator.deletion.projects import delete_project
from annotator.importing.batches import start_import
from annotator.lab import evaluations
from annotator.layer_import import Owner
from annotator.releases.snapshot import ReleaseOptions, freeze
from coref.evaluation.plan import Plan
from corpus.access import member_of
from corpus.members import invite
from corpus.models import ApiToken
from tests import stored
from tests.marked import doc

TABLE = b"a,b\nAnn,He should go.\nBob,He should stay.\n"


class Script:
    """A path that has no leading slash lies in the project "news"."""

    def __init__(self, name, *roles):
        self.user = stored.person(name, *roles)
        self.token = ApiToken.issue(self.user, "tests")
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.token}"})

    def send(self, method, path, body=None, *, status=200):
        url = path if path.startswith(("/", "http:")) else f"/api/projects/news/{path}"
        options = {} if method == "get" else {"content_type": "application/json"}
        response = getattr(self.client, method)(url, {} if body is None else body, **options)
        assert response.status_code == status, response.content
        return response.json() if response.content else None

    def get(self, path, **query):
        return self.send("get", path, query)

    def post(self, path, status=200, **body):
        return self.send("post", path, body, status=status)

    def all(self, path, **query):
        return self.get(path, **query)["results"]


def disputed(name):
    """A document on which ann and bob differ about one mention."""
    stored.layer(doc(f"[Brown]1 met {name}. [He]1 left.", "Good for [him]1.", id=name), "ann")
    return stored.layer(doc(f"[Brown]1 met {name}. [He]1 left.", "Good for him.", id=name), "bob").document


def whole_study(meg):
    """The id of each thing, by the name that it has in the API's paths. `meg` gets every role."""
    member = member_of(stored.person(meg.username, "manager", "adjudicator", "annotator"), "news")
    project, document = member.project, disputed("Blair")
    start(document)
    disputed("Straw")
    stored.layer(doc("[Brown]1 met Straw. [He]1 left.", "Good for [him]1.", id="Straw"), "gold")
    batch = start_import(member, "", [SimpleUploadedFile("t.csv", TABLE)], Owner(""))
    evaluation = evaluations.request(project, [], ["bob"], Plan())
    release = freeze(project, ReleaseOptions("v1", formats=["goldthread"]))
    stored.run_jobs("importing", "agreement", "evaluation", "release")
    delete_documents(project, [deleted := stored.document(doc("It is gone.", id="gone"))])
    stored.person(meg.username, "manager", slug="old")
    delete_project(old := stored.project("old"))
    ApiToken.issue(meg, "spare")
    return {
        "slug": "news",
        "document_id": document.pk,
        "layer_id": stored.layer(doc("Ann said she left.", "Good.", id="own"), meg.username, draft=True).pk,
        "member_id": project.members.get(user__username="bob").pk,
        "invitation_id": invite(project, "", ["annotator"])[0].pk,
        "import_id": batch.pk,
        "outcome_id": batch.outcomes.get().pk,
        "job_id": evaluation.pk,
        "evaluation_id": evaluation.pk,
        "release_id": release.pk,
        "deleted_id": deleted.pk,
        "project_id": old.pk,
        "token_id": meg.api_tokens.get(name="spare").pk,
    }
