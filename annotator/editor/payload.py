"""What the editor is told of a layer, in its page and by the API. static/js/editor/session.js has the same shapes."""

import json
from collections.abc import Callable
from itertools import groupby
from typing import Any

from django.db import connection

from annotator.access import suggestions_for
from annotator.models import Change, Layer
from annotator.records import KINDS
from annotator.suggestions import has_suggestions, latest_job
from coref.parsing import noun_phrases
from coref.speakers import speakers
from coref.thread import Thread
from corpus.documents import load_thread
from corpus.models import Document, Job
from corpus.stored_sentences import load_sentences

Json = dict[str, Any]

# One statement sees one moment, so the records are those of that version without keeping writers out. PostgreSQL also
# makes the JSON many times faster than a query set could.
_SNAPSHOT = """
    SELECT version, (
        SELECT json_object_agg(wanted, (
            SELECT coalesce(json_agg(json_build_array(key, value)), '[]')
            FROM annotator_record WHERE layer_id = layer.id AND kind = wanted
        ))
        FROM unnest(%s::text[]) AS wanted
    )::text
    FROM annotator_layer AS layer WHERE id = %s
"""


class Verbatim(str):
    """JSON that `to_json` passes on as it is. Decoding and encoding the records would be half of a long page's time."""


def to_json(value: object) -> str:
    if isinstance(value, Verbatim):
        return value
    if isinstance(value, dict):
        return "{" + ",".join(f"{json.dumps(str(key))}:{to_json(each)}" for key, each in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def snapshot(layer: Layer, read: Callable[[str], object] = json.loads) -> Json:
    """The layer's version, and for each kind of record a list of [key, value], whose JSON goes through `read`."""
    with connection.cursor() as cursor:
        cursor.execute(_SNAPSHOT, [list(KINDS), layer.pk])
        version, records = cursor.fetchone()
    return {"version": version, "records": read(records)}


def stored_posts(document: Document) -> list[Json]:
    """A flat file's article also has `turns`: where each change of speaker is, and to whom."""
    title, article, *comments = posts(load_thread(document))
    if not title["text"] and not comments:
        spoken = document.posts.filter(key="article", sentences__contains='"speaker":')
        sentences = load_sentences(spoken.values_list("sentences", flat=True).first() or "[]")
        turns = groupby((each for each in sentences if each.tokens), lambda each: each.speaker or article["speaker"])
        article["turns"] = [(next(turn).tokens[0][0], speaker) for speaker, turn in turns]
    return [title, article, *comments]


def posts(thread: Thread) -> list[Json]:
    speaker = speakers(thread)
    optional = ("author", "published", "parent", "quotes", "deleted")
    return [
        {"id": post.id, "text": post.text, "speaker": speaker[post.id]}
        | {name: value for name in optional if (value := getattr(post, name))}
        for post in thread.posts
    ]


def suggested(layer: Layer, known: int = 0, read: Callable[[str], object] = json.loads) -> Json:
    """How far the resolver is, with its records if they are newer than the version `known`."""
    document = layer.document
    if layer.kind != Layer.Kind.ANNOTATOR:
        return {"state": "none", "version": 0}
    if document.unassisted:
        return {"state": "none", "version": 0, "message": "This document is annotated without suggestions."}
    if not has_suggestions(document.project):
        return {"state": "none", "version": 0, "message": "There are no suggestions in this language."}
    # The job first: if it ends between the two reads, the editor asks again and misses nothing.
    state = _job_state(latest_job(document))
    model = suggestions_for(layer)
    return state | (snapshot(model, read) if model and model.version > known else {"version": known})


def _job_state(job: Job | None) -> Json:
    if job is None or job.state == Job.State.DONE:
        return {"state": "done"}
    if job.state == Job.State.FAILED:
        return {"state": "failed", "message": f"Suggestions failed: {job.error}"}
    share = f" {job.done / job.total:.0%}" if job.total else ""
    return {"state": "running", "message": f"Preparing suggestions…{share}"}


def analyses(document: Document) -> list[tuple[str, Json]]:
    """Each post's tokens, sentences and noun phrases, as ranges."""
    found = []
    for key, stored in document.posts.values_list("key", "sentences"):
        sentences = [sentence for sentence in load_sentences(stored) if sentence.tokens]
        analysis = {
            "tokens": [token for sentence in sentences for token in sentence.tokens],
            "sentences": [(sentence.tokens[0][0], sentence.tokens[-1][1]) for sentence in sentences],
            "phrases": [phrase for sentence in sentences for phrase in noun_phrases(sentence)],
        }
        found.append((key, analysis))
    return found


def history_entry(change: Change) -> Json:
    """The server's own changes are `fixed`: undo passes over them."""
    return {
        "id": change.uuid,
        "version": change.version,
        "label": change.label,
        "undoes": change.undoes,
        "records": change.records,
        "at": change.created,
        "fixed": change.user_id is None,
    }
