"""Applying a change to a layer: the one way in which records are written.

The server knows no editing commands. It checks that the change starts from what is stored and leaves the layer whole.
"""

from collections.abc import Iterator
from uuid import uuid4

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q

from annotator.change_format import MAX_LABEL_LENGTH, ChangeData, RecordChange, check_format
from annotator.models import Change, Layer, Record
from annotator.models.layer import HAS_LINKS
from annotator.records import KINDS, Records, Value, parse_span
from coref.errors import GoldthreadError
from corpus.middleware import Conflict
from corpus.models import Post

Name = tuple[str, str]  # a record's kind and key


@transaction.atomic
def apply_change(layer: Layer, change: ChangeData, user: User | None = None) -> int:
    """Apply all of the change or none of it, and return the version that it gave the layer.

    Sending a change twice is harmless. Without a user it is the server's own, which may also change a finished layer.
    """
    check_format(change)
    lock(layer)
    if version := layer.changes.filter(uuid=change["id"]).values_list("version", flat=True).first():
        return version
    if user and layer.state not in Layer.OPEN:
        raise Conflict(f"This layer is {layer.state}. It has to be reopened before it can change.")

    records = change["records"]
    _check_before_values(layer, records)
    _check_ranges(layer, records)
    _write(layer, records)
    _check_links(layer, records)

    layer.version += 1
    if layer.state == Layer.State.ASSIGNED:
        layer.state = Layer.State.STARTED
    layer.save(update_fields=["version", "state"])
    if layer.kind != Layer.Kind.MODEL:  # suggestions can be made again, so they need no history
        Change.objects.create(
            layer=layer,
            version=layer.version,
            uuid=change["id"],
            undoes=change.get("undoes"),
            label=change["label"][:MAX_LABEL_LENGTH],
            records=records,
            user=user,
        )
    return layer.version


def lock(layer: Layer) -> None:
    """Wait for the layer's other writers, keep them out until the transaction ends, and bring `layer` up to date."""
    fields = ["state", "version", "edition", "posts", "active_seconds"]
    try:
        layer.refresh_from_db(fields=fields, from_queryset=Layer.objects.select_for_update(no_key=True))
    except Layer.DoesNotExist as error:
        raise Conflict("A manager has just withdrawn this document.") from error


def change_between(before: Records, after: Records, label: str) -> ChangeData:
    """The change that makes one set of records into another. Kinds that `after` lacks are left alone."""
    records = [
        RecordChange(kind=kind, key=key, before=before[kind].get(key), after=wanted.get(key))
        for kind, wanted in after.items()
        for key in before[kind] | wanted
        if before[kind].get(key) != wanted.get(key)
    ]
    return ChangeData(id=str(uuid4()), label=label, records=records)


def _named(names: list[Name] | set[Name]) -> Q:
    return Q(*(Q(kind=kind, key__in=[key for of, key in names if of == kind]) for kind in KINDS), _connector=Q.OR)


def _check_before_values(layer: Layer, records: list[RecordChange]) -> None:
    rows = layer.records.filter(_named([(record["kind"], record["key"]) for record in records]))
    stored = {(kind, key): value for kind, key, value in rows.values_list("kind", "key", "value")}
    for record in records:
        if stored.get((record["kind"], record["key"])) != record["before"]:
            raise Conflict(f"The {record['kind']} {record['key']} has been changed elsewhere, perhaps in another tab.")


def _check_ranges(layer: Layer, records: list[RecordChange]) -> None:
    mentions = [(parse_span(r["key"]), r["after"]) for r in records if r["kind"] == "mention" and r["after"]]
    posts = Post.objects.filter(document_id=layer.document_id, key__in={span.post for span, _ in mentions})
    lengths = dict(posts.values_list("key", "length"))
    for span, value in mentions:
        if max(span.end, value.get("head", (0, 0))[1]) > lengths.get(span.post, 0):
            raise GoldthreadError(f"The mention at {span.start}-{span.end} lies outside the post {span.post!r}.")


def _write(layer: Layer, records: list[RecordChange]) -> None:
    layer.records.filter(_named(_deleted(records))).delete()
    Record.objects.bulk_create(
        [
            Record(layer=layer, kind=r["kind"], key=r["key"], value=r["after"])
            for r in records
            if r["after"] is not None
        ],
        batch_size=2_000,
        update_conflicts=True,
        unique_fields=["layer", "kind", "key"],
        update_fields=["value"],
    )


def _check_links(layer: Layer, records: list[RecordChange]) -> None:
    """Nothing that was written points at a missing record, and nothing that is left points at a deleted one."""
    targets = {target for record in records for target in _targets(record["kind"], record["after"] or {})}
    missing = targets - set(layer.records.filter(_named(targets)).values_list("kind", "key"))

    if deleted := {name for name in _deleted(records) if name[0] != "mark"}:
        entities = [key for kind, key in deleted if kind == "entity"]
        for may_point_there in (Q(value__entity__in=entities), HAS_LINKS):
            for kind, value in layer.records.filter(may_point_there).values_list("kind", "value"):
                missing.update(deleted.intersection(_targets(kind, value)))
    if missing:
        kind, key = min(missing)
        raise Conflict(f"The {kind} {key} would be in use without existing. The layer may have changed in another tab.")


def _deleted(records: list[RecordChange]) -> list[Name]:
    return [(record["kind"], record["key"]) for record in records if record["after"] is None]


def _targets(kind: str, value: Value) -> Iterator[Name]:
    if kind == "entity":
        yield from (("entity", member) for member in value.get("members", ()))
    elif kind == "mention" and value:
        yield "entity", value["entity"]
        if "apposition" in value:
            yield "mention", value["apposition"]
