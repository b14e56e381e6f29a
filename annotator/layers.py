"""Reading and writing a whole layer as a document value."""

from collections.abc import Iterable

from django.db import connection, transaction

from annotator.changes import apply_change, change_between, lock
from annotator.models import Layer, Submission
from annotator.records import KINDS, Records, to_entities, to_records
from coref.document import Document as DocumentValue
from coref.document import Entity

_BY_KIND = "SELECT kind, json_object_agg(key, value) FROM annotator_record WHERE layer_id = %s GROUP BY kind"


def read_records(layer: Layer) -> Records:
    with connection.cursor() as cursor:  # one piece of JSON a kind is read three times as fast as one a record
        cursor.execute(_BY_KIND, [layer.pk])
        return {kind: {} for kind in KINDS} | dict(cursor.fetchall())


def records_at(layer: Layer, version: int) -> Records:
    """Read back through the history, so that no copy is kept that erasing a comment could miss."""
    records = read_records(layer)
    for later in layer.changes.filter(version__gt=version).order_by("-version").values_list("records", flat=True):
        for record in later:
            if record["before"] is None:
                records[record["kind"]].pop(record["key"], None)
            else:
                records[record["kind"]][record["key"]] = record["before"]
    return records


def read_layer(layer: Layer, text: DocumentValue) -> DocumentValue:
    """`text` with this layer on it. Mentions in posts that `text` lacks are left out."""
    return text.with_entities(to_entities(read_records(layer), text.thread))


def covered_posts(layer: Layer) -> list[str]:
    """The posts that were there when the layer was finished. An unfinished layer makes no claim, and has them all."""
    posts = layer.document.posts.values_list("key", flat=True)
    if layer.state != Layer.State.FINISHED:
        return list(posts)
    return layer.posts or list(posts.filter(edition__lte=layer.edition or 0))  # a resolver's has only an edition


def read_submission(submission: Submission, text: DocumentValue) -> DocumentValue:
    """To compare submissions, give as `text` only the posts that all their annotators saw."""
    return text.with_entities(to_entities(submission.records, text.thread))


@transaction.atomic
def write_layer(layer: Layer, entities: Iterable[Entity], label: str) -> bool:
    """Make the layer hold just these entities, as one change in its history. False if it did already."""
    lock(layer)
    change = change_between(read_records(layer), to_records(entities), label)
    if change["records"]:
        apply_change(layer, change)
    return bool(change["records"])
