"""Pre-annotation: a resolver's layer, whose mentions are the suggestions."""

from django.db import transaction

from annotator.layers import write_layer
from annotator.models import Layer
from coref.resolvers import RESOLVERS, resolve
from corpus.documents import load_document
from corpus.jobs import enqueue
from corpus.models import Document, Job, Project
from corpus.storing import lock_document, store_sentences


def has_suggestions(project: Project) -> bool:
    return project.language in RESOLVERS[project.resolver].languages


def request_suggestions(document: Document) -> Job | None:
    """Call whenever the document's text has changed. None where the resolver does not know the language."""
    if not has_suggestions(document.project):
        return None
    document.jobs.filter(kind="preannotation", state=Job.State.FAILED).delete()
    return enqueue("preannotation", document.project, document=document)


def latest_job(document: Document) -> Job | None:
    return document.jobs.filter(kind="preannotation").order_by("pk").last()


def preannotate(job: Job) -> None:
    document, project = job.document, job.project
    assert document
    text = load_document(document)
    resolved = resolve(text, project.scheme, project.resolver, job.report_progress)
    with transaction.atomic():
        lock_document(document)
        if load_document(document) != text:
            request_suggestions(document)
            return
        store_sentences(document, resolved)
        layer, _ = Layer.objects.get_or_create(document=document, kind=Layer.Kind.MODEL)
        write_layer(layer, resolved.entities, f"Resolve with {project.resolver}")
        layer.state, layer.edition = Layer.State.FINISHED, document.edition
        layer.save(update_fields=["state", "edition"])
        if Layer.objects.filter(document=document, submission__isnull=False).exists():
            enqueue("agreement", project)
