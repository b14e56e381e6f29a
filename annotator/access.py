"""Who may see and change which layer. Every route to anyone's annotation goes through here.

Annotators see their own layers alone. Managers and adjudicators see everyone's, except on a document that they have
yet to finish themselves. Having seen them is recorded: the queue then never hands them that document, and what they
change in it afterwards does not count towards agreement.
"""

from collections.abc import Iterable

from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.db.models import QuerySet
from django.http import Http404

from annotator.models import Layer
from corpus.access import member_of
from corpus.compiled import compiled
from corpus.models import Document, Member

_EXPOSE = "INSERT INTO annotator_exposure (document_id, user_id) SELECT unnest(%s::bigint[]), %s ON CONFLICT DO NOTHING"


def hidden_documents(member: Member) -> QuerySet[Document]:
    """The documents on which this person must learn nothing of the gold or of others' layers."""
    documents = member.project.documents.all()
    if not member.is_reviewer:
        return documents
    return documents.filter(pk__in=member.user.layers.filter(state__in=Layer.OPEN).values("document"))


def reveal(member: Member, documents: Iterable[Document]) -> None:
    """Call before showing someone the gold's or other people's mentions on these documents."""
    ids = [document.pk for document in documents]
    if hidden_documents(member).filter(pk__in=ids).exists():
        raise PermissionDenied("You have to finish your own annotation of a document before you see anyone else's.")
    with connection.cursor() as cursor:  # a release has thousands, and a model for each is slow
        cursor.execute(_EXPOSE, [ids, member.user.pk])


def layer_to_read(user: User | AnonymousUser, layer_id: int) -> tuple[Layer, Member]:
    """The layer, with its document and project loaded. To an annotator, other layers do not exist."""
    if (layer := _layer.first(layer_id)) is None:
        raise Http404("No Layer matches the given query.")
    member = member_of(user, layer.document.project)
    if layer.user_id != member.user.pk:
        if not member.is_reviewer:
            raise Http404("No Layer matches the given query.")
        reveal(member, [layer.document])
    return layer, member


@compiled
def _layer(layer_id: int) -> QuerySet[Layer]:
    return Layer.objects.filter(pk=layer_id).select_related("document__project")


def layer_to_edit(user: User | AnonymousUser, layer_id: int) -> tuple[Layer, Member]:
    layer, member = layer_to_read(user, layer_id)
    if not may_edit(member, layer):
        raise PermissionDenied("This layer is not yours to change.")
    return layer, member


def may_edit(member: Member, layer: Layer) -> bool:
    """For a layer that they may read. Whether it is open to changes just now is the layer's state."""
    return member.is_reviewer if layer.kind == Layer.Kind.GOLD else layer.user_id == member.user.pk


def suggestions_for(layer: Layer) -> Layer | None:
    """The model's layer, where whoever works on this layer may have its help."""
    if layer.kind != Layer.Kind.ANNOTATOR or layer.document.unassisted:
        return None
    return Layer.objects.filter(document_id=layer.document_id, kind=Layer.Kind.MODEL).first()
