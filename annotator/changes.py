"""Applying a change to a layer: the one way in which records are written.

The server knows no editing commands. It checks that the change starts from what is stored and leaves the layer whole.
"""

from collections.abc import Iterator
from uuid import uuid4

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from annotator import change_queries
from annotator.change_format import ChangeData, RecordChange, check_format
from annotator.change_queries import Name, Stored
from annotator.models import Layer
from annotator.records import Records, Value, parse_span
from coref.document import Span
from coref.errors import Conflict, GoldthreadError
from corpus.compiled import compiled

_CHANGING_FIELDS = ("state", "version", "edition", "posts", "active_seconds")


@transaction.atomic
def apply_change(layer: Layer, change: ChangeData, user: User | None = None) -> int:
    """Apply all of the change or none of it, and return the version that it gave the layer.

    Sending a change twice is harmless. Without a user it is the server's own, which may also change a finished layer.
    """
    check_format(change)
    after = {(record["kind"], record["key"]): record["after"] for record in change["records"]}
    mentions = {parse_span(key): value for (kind, key), value in after.items() if kind == "mention" and value}
    targets = {target for (kind, _), value in after.items() for target in _targets(kind, value or {})}

    lock(layer)
    stored = change_queries.read(layer, change["id"], targets | after.keys(), {span.post for span in mentions})
    if stored.applied_as:
        return stored.applied_as
    if user and layer.state not in Layer.OPEN:
        raise Conflict(f"This layer is {layer.state}. It has to be reopened before it can change.")
    _check_before_values(change["records"], stored)
    _check_ranges(mentions, stored)
    _check_links(layer, after, targets, stored)

    layer.version += 1
    if layer.state == Layer.State.ASSIGNED:
        layer.state = Layer.State.STARTED
    change_queries.write(layer, change, user, [pk for name, pk in stored.ids.items() if after.get(name, {}) is None])
    return layer.version


def lock(layer: Layer) -> None:
    """Wait for the layer's other writers, keep them out until the transaction ends, and bring `layer` up to date."""
    if (current := _locked.first(layer.pk)) is None:
        raise Conflict("A manager has just withdrawn this document.")
    for field in _CHANGING_FIELDS:
        setattr(layer, field, getattr(current, field))


@compiled
def _locked(layer_id: int) -> QuerySet[Layer]:
    return Layer.objects.filter(pk=layer_id).select_for_update(no_key=True).only(*_CHANGING_FIELDS)


def change_between(before: Records, after: Records, label: str) -> ChangeData:
    """The change that makes one set of records into another. Kinds that `after` lacks are left alone."""
    records = [
        RecordChange(kind=kind, key=key, before=before[kind].get(key), after=wanted.get(key))
        for kind, wanted in after.items()
        for key in before[kind] | wanted
        if before[kind].get(key) != wanted.get(key)
    ]
    return ChangeData(id=str(uuid4()), label=label, records=records)


def _check_before_values(records: list[RecordChange], stored: Stored) -> None:
    for record in records:
        if stored.values.get((record["kind"], record["key"])) != record["before"]:
            raise Conflict(f"The {record['kind']} {record['key']} has been changed elsewhere, perhaps in another tab.")


def _check_ranges(mentions: dict[Span, Value], stored: Stored) -> None:
    for span, value in mentions.items():
        if max(span.end, value.get("head", (0, 0))[1]) > stored.post_lengths.get(span.post, 0):
            raise GoldthreadError(f"The mention at {span.start}-{span.end} lies outside the post {span.post!r}.")


def _check_links(layer: Layer, after: dict[Name, Value | None], targets: set[Name], stored: Stored) -> None:
    """Nothing that is written points at a missing record, and nothing that is left points at a deleted one."""
    missing = {target for target in targets if after.get(target, stored.values.get(target)) is None}

    if deleted := {name for name, value in after.items() if value is None and name[0] != "mark"}:
        entities = [key for kind, key in deleted if kind == "entity"]
        for name, value in change_queries.may_point_at(layer, entities).items():
            if name not in after:
                missing.update(deleted.intersection(_targets(name[0], value)))
    if missing:
        kind, key = min(missing)
        raise Conflict(f"The {kind} {key} would be in use without existing. The layer may have changed in another tab.")


def _targets(kind: str, value: Value) -> Iterator[Name]:
    if kind == "entity":
        yield from (("entity", member) for member in value.get("members", ()))
    elif kind == "mention" and value:
        yield "entity", value["entity"]
        if "apposition" in value:
            yield "mention", value["apposition"]
