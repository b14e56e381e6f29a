"""How much of a project has been annotated."""

from typing import NamedTuple

from django.db.models import Count

from annotator.models import Layer
from annotator.queue import layers_wanted
from corpus.models import Project


class Progress(NamedTuple):
    documents: int
    finished: int  # annotators' layers
    wanted: int
    gold: int
    open: dict[str, int]  # by annotator


def progress(project: Project) -> Progress:
    layers = Layer.objects.filter(document__project=project, document__practice=False)
    rows = list(layers.values_list("kind", "state", "user__username").annotate(count=Count("*")))
    finished = dict.fromkeys(Layer.Kind.values, 0)
    still_open: dict[str, int] = {}
    for kind, state, name, count in rows:
        if state == Layer.State.FINISHED:
            finished[kind] += count
        elif name and state in Layer.OPEN:
            still_open[name] = still_open.get(name, 0) + count
    documents, done = project.documents.filter(practice=False).count(), finished[Layer.Kind.ANNOTATOR]
    # A manager may assign more people than the queue would.
    total = max(layers_wanted(project, documents), done + sum(still_open.values()))
    return Progress(documents, done, total, finished[Layer.Kind.GOLD], still_open)
