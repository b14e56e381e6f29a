"""A project with one of everything that a URL can name. Every field that a user or a source fills is hostile."""

import re
from dataclasses import replace
from urllib.parse import urlencode
from uuid import uuid4

from django.contrib.auth.models import User

from annotator.changes import apply_change
from annotator.deletion.documents import delete_documents
from annotator.deletion.projects import delete_project
from annotator.importing.batches import create_batch
from annotator.importing.outcomes import record
from annotator.lab import evaluations
from annotator.layer_import import Owner
from annotator.models import Exposure
from annotator.releases.snapshot import ReleaseOptions, freeze
from coref.evaluation.plan import Plan
from coref.thread import Post
from corpus.access import member_of
from corpus.accounts import sign_in_path
from corpus.members import invite
from corpus.models import ApiToken, Job, Project
from corpus.password_links import password_link_path
from corpus.sources import Found, Provenance, Skipped, TableQuestion
from tests import stored
from tests.marked import comment, doc

# It breaks out of a cell, an attribute, a script, a header, and LaTeX and Markdown.
ONE_LINE = "=evil(1)\" evil=' evil=1 </script></title><evil>&lt; \\evil{$%_#} | `*evil*"
HOSTILE = f"{ONE_LINE}\n\nEvil: 1\n@evil"
SECRET = "Canary"  # the name of an entity in the owner's layer and the gold
ONLY_IN_THE_DOCUMENT = "Zebra"

OWNER, COLLEAGUE = "+evil_alice", "@evil_bob"
ROLES = {OWNER: "annotator", COLLEAGUE: "annotator", "ada": "adjudicator", "meg": "manager"}


class World:
    def __init__(self):
        for slug in ("news", "gone"):
            for name, role in ROLES.items():
                stored.person(name, role, slug=slug)
        stored.person("olga", "manager", "adjudicator", "annotator", slug="other")
        User.objects.create_superuser("root")
        Project.objects.update(name=ONE_LINE, guidelines=HOSTILE)
        self.project, gone = stored.project(), stored.project("gone")
        manager = member_of(stored.person("meg"), "news")

        self.layer, self.gold = annotated(hostile_thread(ONLY_IN_THE_DOCUMENT))
        self.document = self.layer.document
        annotated(hostile_thread("Other"))
        binned = stored.document(hostile_thread("Binned"))
        delete_documents(self.project, [binned], manager.user)
        delete_project(gone, manager.user)

        batch, question = self._import(manager)
        options = ReleaseOptions("v1", ["links", "goldthread"], privacy="names", licence=HOSTILE, description=HOSTILE)
        release = freeze(self.project, options, manager)
        evaluation = evaluations.request(self.project, [], [OWNER], Plan())
        stored.run_jobs("agreement", "release", "evaluation")
        failed = Job.objects.filter(kind="preannotation", document=self.document)
        failed.update(state="failed", error=HOSTILE)
        invitation, invitation_path = invite(self.project, ONE_LINE, ["annotator"])
        ApiToken.issue(self.layer.user, ONE_LINE)
        member = self.project.members.get(user__username=COLLEAGUE)
        Exposure.objects.all().delete()

        # What a URL's parameter names, by the word before it.
        self.ids = {
            **dict.fromkeys(["documents", "adjudicate", "adjudications"], self.document.pk),
            **dict.fromkeys(["layers", "assignments"], self.layer.pk),
            **dict.fromkeys(["team", "members"], member.pk),
            **dict.fromkeys(["import", "imports"], batch.pk),
            **dict.fromkeys(["columns", "outcomes"], question.pk),
            "projects": "news",
            "comments": self.document.posts.get(key="c1").pk,
            **dict.fromkeys(["deleted", "deleted-documents"], binned.pk),
            "deleted-projects": gone.pk,
            "evaluations": evaluation.pk,
            "invitations": invitation.pk,
            "jobs": evaluation.pk,
            "releases": release.pk,
            "report": "json",
            "tokens": ApiToken.objects.get().pk,
            "join": invitation_path.split("/")[-2],
            "password": password_link_path(manager, member).split("/")[-2],
            "sign-in": sign_in_path(member.user).split("/")[-2],
        }

    def url(self, route, **other_ids):
        ids = self.ids | other_ids
        path = re.sub(r"([\w-]+)/<[\w:]+>", lambda match: f"{match[1]}/{ids[match[1]]}", route)
        queries = {
            "editor.js": {"entry": "js/editor/main.js"},
            "agreement/pair/": {"first": OWNER, "second": COLLEAGUE},
            "agreement/document/": {"document": self.document.name},
            "import/site/": {"document": self.document.pk},
            "mistakes/": {"system": evaluations.layer_label(OWNER)},
        }
        query = next((f"?{urlencode(query)}" for end, query in queries.items() if route.endswith(end)), "")
        return f"/{path.lstrip('/')}{query}"

    def _import(self, manager):
        batch = create_batch(self.project, [HOSTILE], Owner(""), manager.user)
        job = Job.objects.create(
            kind="importing",
            project=self.project,
            arguments={"batch": batch.pk},
            priority=3,
            state="failed",
            error=HOSTILE,
        )
        text = replace(hostile_thread(ONLY_IN_THE_DOCUMENT), entities=())
        record(batch, Found(text, Provenance(HOSTILE, "0" * 64), notes=(HOSTILE,)), job)
        self.document.jobs.create(kind="preannotation", project=self.project, priority=4)
        question = TableQuestion((ONE_LINE, "text"), ((HOSTILE, HOSTILE),), {}, False, ONE_LINE)
        return batch, record(batch, Skipped(HOSTILE, HOSTILE, question=question), job)


def hostile_thread(word):
    """One entity has the hostile line as its mentions."""
    post = f"[{ONE_LINE}]1 {word} and [it]2. {HOSTILE}"
    value = doc(post, comment(post, ONE_LINE), title=f"{word} {ONE_LINE}", author=ONE_LINE, id=f"{ONE_LINE} {word}")
    last = Post(ONE_LINE, HOSTILE, ONE_LINE, ONE_LINE, parent="c1")
    thread = replace(value.thread, posts=(*value.thread.posts, last), url=f"javascript:{word}", incomplete=HOSTILE)
    return replace(value, thread=thread)


def annotated(value):
    """The owner's layer and the gold. The colleague's layer disagrees, and has no secret."""
    first, second = value.entities
    first = replace(first, name=f"{ONE_LINE} {SECRET}", type=ONE_LINE, kb_id=ONE_LINE, note=HOSTILE)
    layer = stored.layer(replace(value, entities=(first,)), OWNER)
    note = {"kind": "mark", "key": "note:document", "before": None, "after": {"note": HOSTILE}}
    apply_change(layer, {"id": str(uuid4()), "label": HOSTILE, "records": [note]})
    stored.layer(value, COLLEAGUE)
    return layer, stored.layer(replace(value, entities=(first, second)), "gold")
