"""The people, ids and tokens that visits.txt names. What a corpus lacks is made here, and the caller rolls it back."""

import json
from itertools import cycle, islice
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile

from annotator.adjudication.sources import finished_sources
from annotator.assignments import withdraw
from annotator.changes import apply_change
from annotator.deletion.documents import delete_documents
from annotator.deletion.projects import delete_project
from annotator.importing.batches import start_import
from annotator.lab.evaluations import evaluations
from annotator.layer_import import Owner
from annotator.models import Layer
from benchmarks.site.load import EDITS, change
from benchmarks.site.seeding import run_jobs
from benchmarks.site.study import ANNOTATORS, MANAGER, SLUG, Stage, longest, seed_name
from corpus.access import member_of
from corpus.accounts import find_or_create_user, find_user, sign_in_path
from corpus.members import add_member, invite
from corpus.models import ApiToken
from corpus.password_links import password_link_path
from corpus.projects import create_project

_HISTORY = 100 * len(EDITS)  # changes in the annotator's layer
_PASSWORD = "only for this benchmark"


class World(NamedTuple):
    users: dict[str, User | None]
    names: dict[str, Any]


def make_world() -> World:
    manager = member_of(find_user(MANAGER), SLUG)
    project = manager.project
    documents = {stage: project.documents.get(name=longest(stage)) for stage in Stage}
    layer = documents[Stage.OPEN].layers.get(state=Layer.State.STARTED)
    for records in islice(cycle(EDITS), _HISTORY):
        apply_change(layer, change(records), layer.user)
    assert layer.user

    single = project.documents.get(name=f"1-{longest(Stage.OPEN)}")
    withdraw(single.layers.get(state=Layer.State.STARTED))
    deleted = project.documents.get(name=seed_name(1))
    delete_documents(project, [deleted], manager.user)
    deleted_project = create_project("deleted", creator=manager.user)
    delete_project(deleted_project, manager.user)
    asking = start_import(manager, "", [SimpleUploadedFile("unclear.csv", b"a,b\n1,2\n3,4\n")], Owner(""))
    run_jobs()

    member = member_of(find_user(ANNOTATORS[0]), project)
    member.user.set_password(_PASSWORD)
    member.user.save()
    invitation, invitation_path = invite(project, "", ["annotator"])
    newcomer = add_member(project, find_or_create_user("newcomer"), ["annotator"]).user
    ApiToken.issue(manager.user, "benchmark")
    names = {stage.name.lower(): document.pk for stage, document in documents.items()} | {
        "slug": SLUG,
        "layer_id": layer.pk,
        "version": layer.version,
        "change": json.dumps(change(EDITS[0])),
        "finished_layer": layer.user.layers.filter(state=Layer.State.FINISHED).earliest("pk").pk,
        "annotated_name": longest(Stage.ANNOTATED),
        "comment": documents[Stage.ANNOTATED].posts.get(key="c2").pk,
        "source": finished_sources(documents[Stage.ANNOTATED])[0].token,
        "single": single.pk,
        "deleted_document": deleted.pk,
        "deleted_project": deleted_project.pk,
        "batch": project.batches.earliest("pk").pk,
        "asking_batch": asking.pk,
        "question": asking.outcomes.get().pk,
        "release": project.releases.get().pk,
        "evaluation": evaluations(project).get().pk,
        "member": member.pk,
        "password": _PASSWORD,
        "invitation": invitation.pk,
        "token": ApiToken.objects.get().pk,
        "invitation_token": _last_part(invitation_path),
        "sign_in_token": _last_part(sign_in_path(member.user)),
        "password_token": _last_part(password_link_path(manager, member)),
    }
    users = {"manager": manager.user, "bulk": manager.user, "annotator": layer.user, "newcomer": newcomer}
    return World(users | {"stranger": None}, names)


def _last_part(path: str) -> str:
    return path.split("/")[-2]
