"""Storing an annotated file's chains as someone's layer."""

from typing import NamedTuple

from django.db import transaction

from annotator.assignments import assign
from annotator.changes import lock
from annotator.layers import read_layer, read_records, write_layer
from annotator.lifecycle import finish_layer, reopen_layer
from annotator.models import Adjudication, Exposure, Layer
from coref.document import Document as DocumentValue
from coref.errors import GoldthreadError
from coref.report import Report
from corpus.accounts import find_or_create_user
from corpus.members import add_member
from corpus.models import Document

LAYER_UNCHANGED = "layer unchanged"  # a kind of entry in the report


class Owner(NamedTuple):
    name: str  # a user's, or "gold"
    draft: bool = False

    @property
    def is_gold(self) -> bool:
        return self.name.casefold() == Layer.Kind.GOLD


@transaction.atomic
def import_layer(document: Document, value: DocumentValue, owner: Owner, report: Report) -> Layer:
    """`value` lies on those of the document's posts that the file had. Work done in the editor is never replaced."""
    layer = layer_of(document, owner)
    lock(layer)
    if layer.changes.exclude(user=None).exists():
        if _chains(read_layer(layer, value)) == _chains(value):
            report.add(LAYER_UNCHANGED, "The layer has these chains from the editor, and stays as it is.")
            return layer
        raise GoldthreadError(
            f"{layer} has work from the editor on {document.name!r}, which this file would replace. "
            "Import it as another user."
        )
    posts = {post.id for post in value.thread.posts}
    had_mentions = bool(read_records(layer)["mention"])
    has_changed = write_layer(layer, value.entities, "Import")
    if not has_changed and _has_state(layer, owner, posts):
        report.add(LAYER_UNCHANGED, "The layer had them already.")
        return layer
    if has_changed and had_mentions:
        report.add("layer replaced", f"{layer}'s earlier mentions are now only in the layer's history.")
    _forget_adjudication(layer)

    singletons = sum(len(entity.mentions) == 1 for entity in value.entities)
    if singletons and not document.project.scheme.singletons:
        message = f"Its {singletons:,} singletons are kept, but in this scheme exports and scores leave them out."
        report.add("singletons", message, document.name)

    reopen_layer(layer)
    if owner.draft:
        # Started but not opened, so that it takes nobody away from the document that they are in.
        layer.state = Layer.State.STARTED
        layer.save(update_fields=["state"])
    else:
        finish_layer(layer, posts=posts)
    if Exposure.objects.filter(document=document, user=layer.user_id).exists():
        report.add("not blind", f"{layer} has seen other layers of it, so this one does not count towards agreement.")
    return layer


def layer_of(document: Document, owner: Owner) -> Layer:
    if owner.is_gold:
        return Layer.objects.get_or_create(document=document, kind=Layer.Kind.GOLD)[0]
    return assign(document, add_member(document.project, find_or_create_user(owner.name), ["annotator"]))


def _has_state(layer: Layer, owner: Owner, posts: set[str]) -> bool:
    """That which this import would give it."""
    if owner.draft:
        return layer.state == Layer.State.STARTED
    return layer.state == Layer.State.FINISHED and set(layer.posts or ()) == posts


def _forget_adjudication(layer: Layer) -> None:
    """Gold that comes from a file no longer stands on the annotators' layers, and has no disputes."""
    if Adjudication.objects.filter(gold=layer).delete()[0]:
        layer.basis = {}
        layer.save(update_fields=["basis"])


def _chains(value: DocumentValue) -> set[frozenset]:
    return {frozenset(mention.span for mention in entity.mentions) for entity in value.entities}
