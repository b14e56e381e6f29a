"""Pre-annotation: a resolver's layer, whose mentions are the suggestions."""

from django.db import transaction
from django.db.models import QuerySet

from annotator.layers import write_layer
from annotator.models import Layer, Version
from coref.errors import GoldthreadError
from coref.resolvers import RESOLVERS, find_resolver, resolve
from corpus.documents import load_document
from corpus.jobs import enqueue, enqueue_for_each, retry
from corpus.locks import lock_document
from corpus.models import Document, Job, Project
from corpus.posts import store_sentences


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


def resolver_in_use(project: Project) -> tuple[str, Version | None]:
    """As it is now, whatever `project` says."""
    version = project.versions.filter(in_use=True).defer("model").first()
    return version.resolver if version else Project.with_deleted.get(pk=project.pk).resolver, version


@transaction.atomic
def choose_resolver(project: Project, name: str, version: Version | None = None) -> int:
    """Suggest anew where nobody has begun, or where there are no suggestions. Says for how many documents."""
    resolver = find_resolver(name)
    resolver.check_ready()
    project.resolver = resolver.name
    project.save(update_fields=["resolver"])  # its row lock orders two choices
    project.versions.update(in_use=False)
    if version:
        project.versions.filter(pk=version.pk).update(in_use=True)
    if not has_suggestions(project):
        return 0
    documents = project.documents.exclude(pk__in=_settled(project).values("pk"))
    retry(project.jobs.filter(kind="preannotation"))
    waiting = project.jobs.filter(kind="preannotation", state=Job.State.QUEUED).values("document")
    others = documents.exclude(pk__in=waiting).order_by("pk").values_list("pk", flat=True)
    enqueue_for_each("preannotation", project, others, unless_begun=True)
    return documents.count()


def _settled(project: Project) -> QuerySet[Document]:
    """The documents whose suggestions someone may have worked with."""
    begun = Layer.objects.exclude(kind=Layer.Kind.MODEL).exclude(state=Layer.State.ASSIGNED)
    suggested = project.documents.filter(layers__kind=Layer.Kind.MODEL)
    return suggested.filter(pk__in=begun.values("document"))


def _resolver_for(document: Document) -> tuple[str, Version | None]:
    """A version that learnt from this document's gold would pass it on to annotators who must not see it."""
    name, version = resolver_in_use(document.home)
    return name, None if version and document.name in version.trained_on else version


def preannotate(job: Job) -> None:
    document, project = job.document, job.project
    assert document
    text, (name, version) = load_document(document), _resolver_for(document)
    model = bytes(version.model) if version else None
    try:
        resolved = resolve(text, project.scheme, name, job.report_progress, model=model)
    except GoldthreadError as error:
        if name == "rules":
            raise
        raise GoldthreadError(f"{error} Meanwhile a manager can choose the resolver rules in the Lab.") from error
    with transaction.atomic():
        lock_document(document)
        if job.arguments.get("unless_begun") and _settled(project).filter(pk=document.pk).exists():
            return
        if load_document(document) != text or _resolver_for(document) != (name, version):
            enqueue("preannotation", project, document=document, **job.arguments)
            return
        store_sentences(document, resolved)
        layer, _ = Layer.objects.get_or_create(document=document, kind=Layer.Kind.MODEL)
        write_layer(layer, resolved.entities, f"Resolve with {version or name}")
        layer.state, layer.edition = Layer.State.FINISHED, document.edition
        layer.save(update_fields=["state", "edition"])
        if Layer.objects.filter(document=document, submission__isnull=False).exists():
            enqueue("agreement", project)
