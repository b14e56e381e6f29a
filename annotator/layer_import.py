"""Storing an annotated file's chains as someone's layer."""

from typing import NamedTuple

from django.db import transaction

from annotator.assignments import assign
from annotator.changes import lock
from annotator.layers import read_layer, read_records, write_layer
from annotator.lifecycle import finish_layer, open_layer, reopen_layer
from annotator.models import Layer
from coref.document import Document as DocumentValue
from coref.errors import GoldthreadError
from coref.report import Report
from corpus.accounts import find_or_create_user
from corpus.members import add_member
from corpus.models import Document


class Owner(NamedTuple):
    name: str  # a user's, or "gold"
    draft: bool = False


@transaction.atomic
def import_layer(document: Document, value: DocumentValue, owner: Owner, report: Report) -> Layer:
    """`value` lies on those of the document's posts that the file had. Work done in the editor is never replaced."""
    layer = layer_of(document, owner)
    lock(layer)
    if layer.changes.exclude(user=None).exists():
        if _chains(read_layer(layer, value)) == _chains(value):
            return layer
        raise GoldthreadError(
            f"{layer} has work from the editor on {document.name!r}, which this file would replace. "
            "Import it as another user."
        )
    had_mentions = bool(read_records(layer)["mention"])
    if write_layer(layer, value.entities, "Import") and had_mentions:
        report.add("layer replaced", f"{layer}'s earlier import is now only in the layer's history.", document.name)

    singletons = sum(len(entity.mentions) == 1 for entity in value.entities)
    if singletons and not document.project.scheme.singletons:
        message = f"Its {singletons:,} singletons are kept, but in this scheme exports and scores leave them out."
        report.add("singletons", message, document.name)

    reopen_layer(layer)
    if owner.draft:
        open_layer(layer)
    else:
        finish_layer(layer, posts={post.id for post in value.thread.posts})
    return layer


def layer_of(document: Document, owner: Owner) -> Layer:
    if owner.name.casefold() == Layer.Kind.GOLD:
        return Layer.objects.get_or_create(document=document, kind=Layer.Kind.GOLD)[0]
    return assign(document, add_member(document.project, find_or_create_user(owner.name), ["annotator"]))


def _chains(value: DocumentValue) -> set[frozenset]:
    return {frozenset(mention.span for mention in entity.mentions) for entity in value.entities}
