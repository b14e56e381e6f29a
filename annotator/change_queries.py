"""What `annotator.changes` reads and writes, in SQL: as query sets, these took most of a save's time."""

import json
from collections.abc import Collection
from typing import Any, NamedTuple
from uuid import UUID

from django.contrib.auth.models import User
from django.db import connection

from annotator.change_format import MAX_LABEL_LENGTH, ChangeData
from annotator.models import Layer
from annotator.records import Value

Name = tuple[str, str]  # a record's kind and key

# A subquery for each name can only use the unique index, whatever the table's statistics say.
_READ = """
    SELECT
        (SELECT version FROM annotator_change WHERE layer_id = %(layer)s AND uuid = %(id)s),
        (SELECT json_agg((
            SELECT json_build_array(kind, key, id, value) FROM annotator_record
            WHERE layer_id = %(layer)s AND kind = name ->> 0 AND key = name ->> 1
        )) FROM json_array_elements(%(names)s) AS name),
        (SELECT json_object_agg(key, length) FROM corpus_post WHERE document_id = %(document)s AND key = ANY(%(posts)s))
"""

# Each half has its index: see Record.Meta.
_MAY_POINT_AT = """
    SELECT kind, key, value::json FROM annotator_record
    WHERE layer_id = %(layer)s AND kind = 'mention' AND value -> 'entity' = ANY(%(entities)s::jsonb[])
    UNION ALL
    SELECT kind, key, value::json FROM annotator_record
    WHERE layer_id = %(layer)s AND value ?| ARRAY['apposition', 'members']
"""

_WRITE = """
    WITH change AS (
        SELECT %(records)s::jsonb AS records
    ), deleted AS (
        DELETE FROM annotator_record WHERE id = ANY(%(deleted)s)
    ), written AS (
        INSERT INTO annotator_record (layer_id, kind, key, value)
        SELECT %(layer)s, kind, key, after
        FROM change, jsonb_to_recordset(records) AS (kind text, key text, after jsonb) WHERE after IS NOT NULL
        ON CONFLICT (layer_id, kind, key) DO UPDATE SET value = excluded.value
    ), history AS (
        INSERT INTO annotator_change (layer_id, version, uuid, undoes, label, records, user_id, created)
        SELECT %(layer)s, %(version)s, %(id)s, %(undoes)s, %(label)s, records, %(user)s, clock_timestamp() FROM change
        WHERE %(has_history)s
    )
    UPDATE annotator_layer SET version = %(version)s, state = %(state)s WHERE id = %(layer)s
"""


class Stored(NamedTuple):
    applied_as: int | None  # the version that this very change has given the layer already
    ids: dict[Name, int]
    values: dict[Name, Value]
    post_lengths: dict[str, int]


def read(layer: Layer, change_id: str, names: Collection[Name], posts: Collection[str]) -> Stored:
    """Those of these records and posts that exist."""
    asked: dict[str, Any] = {"layer": layer.pk, "document": layer.document_id, "id": UUID(change_id)}
    with connection.cursor() as cursor:
        cursor.execute(_READ, asked | {"names": json.dumps(list(names)), "posts": list(posts)})
        version, rows, lengths = cursor.fetchone()
    rows = list(filter(None, rows or ()))
    ids = {(kind, key): pk for kind, key, pk, _ in rows}
    return Stored(version, ids, {(kind, key): value for kind, key, _, value in rows}, lengths or {})


def may_point_at(layer: Layer, entities: Collection[str]) -> dict[Name, Value]:
    """The mentions of these entities, and the few records that have any other link."""
    with connection.cursor() as cursor:
        cursor.execute(_MAY_POINT_AT, {"layer": layer.pk, "entities": list(map(json.dumps, entities))})
        return {(kind, key): value for kind, key, value in cursor}


def write(layer: Layer, change: ChangeData, user: User | None, deleted_ids: list[int]) -> None:
    """The records, the step in the history, and the version and state that `layer` has now."""
    undoes = change.get("undoes")
    values: dict[str, Any] = {
        "layer": layer.pk,
        "version": layer.version,
        "state": str(layer.state),
        "records": json.dumps(change["records"]),
        "deleted": deleted_ids,
        "has_history": layer.kind != Layer.Kind.MODEL,  # suggestions can be made again
        "id": UUID(change["id"]),
        "undoes": undoes and UUID(undoes),
        "label": change["label"][:MAX_LABEL_LENGTH],
        "user": user and user.pk,
    }
    with connection.cursor() as cursor:
        cursor.execute(_WRITE, values)
