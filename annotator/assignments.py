"""Giving a document to an annotator, and taking it back. Whatever they did on it is always kept."""

from collections.abc import Iterable

from django.db import transaction

from annotator.changes import lock
from annotator.lifecycle import reopen_layer
from annotator.models import Layer
from coref.errors import GoldthreadError
from corpus.locks import lock_queue
from corpus.models import Document, Member


@transaction.atomic
def assign(document: Document, member: Member) -> Layer:
    """Someone from whom it was withdrawn gets their layer back as they left it."""
    if not member.is_annotator:
        raise GoldthreadError(f"{member.user} is not an annotator in this project.")
    layer, _ = Layer.objects.get_or_create(document=document, user=member.user)
    lock(layer)
    if layer.state == Layer.State.WITHDRAWN:
        layer.state = Layer.State.STARTED
        layer.save(update_fields=["state"])
    return layer


@transaction.atomic
def assign_all(documents: Iterable[Document], member: Member) -> tuple[list[Layer], list[Document]]:
    """Their layers, and the documents that are refused because they have seen other layers of them."""
    layers, refused = [], []
    for document in documents:
        if would_not_count(document, member):
            refused.append(document)
        else:
            layers.append(assign(document, member))
    return layers, refused


def would_not_count(document: Document, member: Member) -> bool:
    """Someone who has seen others' layers cannot begin one blind, and would only fill an annotator's place."""
    has_seen = document.exposures.filter(user=member.user).exists()
    return has_seen and not document.layers.filter(user=member.user).exists()


def hand_back(layer: Layer) -> None:
    """Reopen an annotator's finished layer for them."""
    if not layer.document.project.members.filter(user=layer.user_id, is_annotator=True).exists():
        raise GoldthreadError(f"{layer} no longer annotates in this project, so nobody could finish it again.")
    reopen_layer(layer)


@transaction.atomic
def withdraw(layer: Layer) -> None:
    """Free an unfinished layer's place for someone else."""
    lock(layer)
    if layer.state == Layer.State.ASSIGNED:
        layer.delete()
    elif layer.state == Layer.State.STARTED:
        layer.state = Layer.State.WITHDRAWN
        layer.save(update_fields=["state"])


@transaction.atomic
def set_roles(member: Member, roles: list[str]) -> None:
    """With no roles they leave the project. Whoever stops annotating gives back their unfinished documents."""
    lock_queue(member.project)
    if "manager" not in roles and member.is_manager and member.project.members.filter(is_manager=True).count() == 1:
        raise GoldthreadError(f"{member.user} is the project's only manager. Make someone else one first.")
    if "annotator" not in roles:
        for layer in member.user.layers.filter(document__project=member.project, state__in=Layer.OPEN).order_by("pk"):
            withdraw(layer)
    for role in Member.ROLES:
        setattr(member, f"is_{role}", role in roles)
    if member.roles:
        member.save()
    else:
        member.delete()
