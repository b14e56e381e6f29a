"""Erasing a comment from a document's layers, with their histories and submissions."""

from collections.abc import Iterator

from annotator.changes import apply_change, change_between
from annotator.erasure.scrubbing import Scrubber
from annotator.layers import read_records
from annotator.models import Change, Layer, Submission
from annotator.records import Value
from corpus.models import Document

LABEL = "Erase a comment"


def erase_from_layers(document: Document, scrubber: Scrubber) -> int:
    """Return how many mentions people's layers and the gold lost. The layers stay locked for the transaction."""
    layers = list(document.layers.select_for_update(no_key=True).order_by("pk"))
    versions = {str(layer.pk): layer.version for layer in layers}
    lost_mentions = sum(_erase(layer, scrubber) * (layer.kind != Layer.Kind.MODEL) for layer in layers)

    # Gold that was up to date with the layers under it still is.
    now = {str(layer.pk): layer.version for layer in layers}
    for layer in layers:
        layer.basis = {pk: now[pk] if seen == versions.get(pk) else seen for pk, seen in layer.basis.items()}
        if scrubber.names_erased_span(layer.position.get("cursor", "")):
            layer.position = {}
        layer.posts = layer.posts and scrubber.posts(layer.posts)
        layer.save(update_fields=["basis", "position", "posts"])

    for submission in Submission.objects.filter(layer__document=document):
        submission.delete()  # its id is a stamp, by which agreement knows to count again
        submission.records, submission.posts = scrubber.records(submission.records), scrubber.posts(submission.posts)
        submission.save()
    return lost_mentions


def _erase(layer: Layer, scrubber: Scrubber) -> int:
    before = read_records(layer)
    lost = scrubber.lost_entities([*before["mention"].items(), *_past_mentions(layer)])
    after = scrubber.records(before, lost)
    change = change_between(before, after, LABEL)
    if change["records"]:
        apply_change(layer, change)

    for step in layer.changes.iterator():
        records, label = scrubber.steps(step.records, lost), step.label
        if step.user_id or label != LABEL:
            label = scrubber.traces.removed_from(label)
        if records != step.records and step.user_id and not records:
            label = "An edit in an erased comment"
        if (records, label) != (step.records, step.label):
            Change.objects.filter(pk=step.pk).update(records=records, label=label)
    return len(before["mention"]) - len(after["mention"])


def _past_mentions(layer: Layer) -> Iterator[tuple[str, Value]]:
    for records in layer.changes.values_list("records", flat=True).iterator():
        yield from ((r["key"], r["after"]) for r in records if r["kind"] == "mention" and r["after"])
