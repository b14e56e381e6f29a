"""Which document an annotator works on next."""

from django.db import transaction
from django.db.models import Count, F, Q

from annotator.models import Layer
from corpus.locks import lock_queue
from corpus.models import Document, Member, Project

COUNTS_AS_ANNOTATOR = Q(layers__kind=Layer.Kind.ANNOTATOR) & ~Q(layers__state=Layer.State.WITHDRAWN)


@transaction.atomic
def next_layer(member: Member) -> Layer | None:
    """The practice document, then the one they opened last, then one assigned to them, then one from the queue."""
    project = member.project
    lock_queue(project)  # two people must not both take a document's last place
    unseen = project.documents.exclude(layers__user=member.user).exclude(exposures__user=member.user)

    document = unseen.filter(practice=True).first()
    if document is None:
        own = member.user.layers.filter(document__project=project, state__in=Layer.OPEN)
        if layer := own.order_by("-document__practice", F("opened").desc(nulls_last=True), "pk").first():
            return layer
        document = _most_needed(project, set(unseen.filter(practice=False).values_list("pk", flat=True)))
    return Layer.objects.create(document=document, user=member.user) if document else None


def annotators_wanted(project: Project) -> dict[int, int]:
    """By document id. The share that gets several is spread evenly, and stays put as documents are added."""
    share = project.overlap_percent
    ids = project.documents.filter(practice=False).order_by("pk").values_list("pk", flat=True)
    return {pk: project.annotators_per_document if number * share % 100 < share else 1 for number, pk in enumerate(ids)}


def _most_needed(project: Project, unseen: set[int]) -> Document | None:
    """Documents that others have begun come first, so that agreement is known early."""
    wanted = annotators_wanted(project)
    has_gold = Layer.objects.filter(kind=Layer.Kind.GOLD, state=Layer.State.FINISHED).values("document")
    documents = project.documents.exclude(pk__in=has_gold).annotate(taken=Count("layers", filter=COUNTS_AS_ANNOTATOR))
    with_room = [
        (-taken, pk) for pk, taken in documents.values_list("pk", "taken") if pk in unseen and taken < wanted[pk]
    ]
    return project.documents.get(pk=min(with_room)[1]) if with_room else None
