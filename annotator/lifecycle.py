"""Opening, finishing and reopening a layer. Callers check who may, with `annotator.access`."""

from collections.abc import Collection

from django.db import transaction
from django.utils import timezone

from annotator.changes import lock
from annotator.layers import read_records
from annotator.models import Exposure, Layer, Submission
from coref.errors import Conflict
from corpus.jobs import enqueue
from corpus.locks import lock_document


@transaction.atomic
def open_layer(layer: Layer) -> None:
    """Call before reading the text for someone who will edit the layer: from here on, the text is frozen."""
    if layer.state == Layer.State.ASSIGNED:
        lock_document(layer.document)  # a correction that is under way ends first
    lock(layer)
    if layer.state == Layer.State.ASSIGNED:
        layer.state = Layer.State.STARTED
    layer.opened = timezone.now()
    layer.save(update_fields=["state", "opened"])


@transaction.atomic
def finish_layer(
    layer: Layer, *, version: int | None = None, edition: int | None = None, posts: Collection[str] | None = None
) -> None:
    """The person saw this `version` of the layer, and this `edition` of the text or just these `posts`.

    By default they saw the current ones.
    """
    lock(layer)
    if version is not None and version != layer.version:
        raise Conflict("The layer has changed elsewhere, perhaps in another tab. Look it over, then finish again.")
    _refuse_withdrawn(layer)
    layer.state, layer.finished = Layer.State.FINISHED, timezone.now()
    editions = dict(layer.document.posts.order_by("position").values_list("key", "edition"))
    seen = [key for key, added in editions.items() if added <= (edition or added) and (posts is None or key in posts)]
    layer.edition = min((editions[key] - 1 for key in editions.keys() - seen), default=max(editions.values()))
    layer.posts = seen
    layer.save(update_fields=["state", "finished", "edition", "posts"])

    if layer.user_id and not Exposure.objects.filter(document_id=layer.document_id, user_id=layer.user_id).exists():
        records = read_records(layer)
        Submission.objects.filter(layer=layer).delete()
        Submission.objects.create(
            layer=layer,
            posts=seen,
            records={"mention": records["mention"], "entity": records["entity"]},
            active_seconds=layer.active_seconds,
            finished=layer.finished,
        )
    enqueue("agreement", layer.document.project)


@transaction.atomic
def reopen_layer(layer: Layer) -> None:
    """Its submission stands until it is finished again."""
    lock(layer)
    _refuse_withdrawn(layer)
    if layer.state == Layer.State.FINISHED:
        layer.state = Layer.State.STARTED
        layer.save(update_fields=["state"])
        enqueue("agreement", layer.document.project)


def _refuse_withdrawn(layer: Layer) -> None:
    if layer.state == Layer.State.WITHDRAWN:
        raise Conflict(f"This document is no longer assigned to {layer}. The work on it has been kept.")
