"""The demo project: three made-up threads, each with two model-labelled layers that differ."""

from pathlib import Path

from django.contrib.auth.models import User
from django.db import transaction

from annotator.layer_import import Owner, import_layer
from annotator.suggestions import request_suggestions
from coref.formats import read_documents
from coref.report import Report
from corpus.models import Project
from corpus.projects import create_project
from corpus.storing import store

DEMO_SLUG = "demo"


@transaction.atomic
def create_demo(admin: User) -> Project:
    """Each document has room for the admin as a third annotator. The last has gold, so that there is some to export."""
    # The rules need no large download, so their suggestions are there within seconds of a first start.
    project = create_project(DEMO_SLUG, name="Demo (made up and model-labelled)", resolver="rules", creator=admin)
    project.annotators_per_document = 3
    project.save()
    report = Report()
    for name in ("b", "a"):
        for value in read_documents(Path(__file__).with_name(f"{name}.jsonl"), report):
            stored = store(project, value, report, annotated=True)
            assert stored.layer
            import_layer(stored.document, stored.layer, Owner(f"demo-model-{name}"), report)
            request_suggestions(stored.document)
    assert stored.layer
    import_layer(stored.document, stored.layer, Owner("gold"), report)
    return project
