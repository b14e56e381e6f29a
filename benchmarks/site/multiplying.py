"""Copying each document many times in SQL, with all that refers to it. The models themselves say what that is.

A copy's id is the original's plus a multiple of its table's highest, so references are copied by arithmetic.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from graphlib import TopologicalSorter

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection
from django.db.backends.utils import CursorWrapper
from django.db.models import Field, Model

from annotator.agreement.stamps import document_stamps
from annotator.models import CountedDocument, Layer
from benchmarks.site.seeding import run_jobs
from benchmarks.site.study import SEEDS, SLUG
from corpus.jobs import enqueue
from corpus.models import Document
from corpus.projects import find_project

_UNIQUE_TEXT = {
    "Document": ("name", "source_name", "opening"),
    "Edition": ("fingerprint",),
    "FrozenDocument": ("name",),
}
_KEYED_BY_LAYER = {"Layer": ("basis",), "Adjudication": ("posts", "editions")}

# Each as the statement that drops it and the one that makes it again. Primary keys stay.
_CONSTRAINTS_AND_INDEXES = """
    SELECT format('ALTER TABLE %%s DROP CONSTRAINT %%I', conrelid::regclass, conname),
           format('ALTER TABLE %%s ADD CONSTRAINT %%I %%s', conrelid::regclass, conname, pg_get_constraintdef(oid))
    FROM pg_constraint WHERE contype IN ('f', 'u') AND conrelid = ANY(%(tables)s::regclass[])
    UNION ALL
    SELECT format('DROP INDEX %%s', indexrelid::regclass), pg_get_indexdef(indexrelid)
    FROM pg_index
    WHERE indrelid = ANY(%(tables)s::regclass[]) AND indexrelid NOT IN (SELECT conindid FROM pg_constraint)
"""


def multiply(documents: int) -> None:
    models = _models()
    with connection.cursor() as cursor:
        cursor.execute("SET synchronous_commit = off; SET maintenance_work_mem = '1GB'")
        highest = {model: _set_aside(cursor, model, models) for model in models}
        with _without_indexes(cursor, models):
            for model in models:
                fields = model._meta.concrete_fields
                columns = ", ".join(f'"{field.column}"' for field in fields)
                values = ", ".join(_copied(field, highest) for field in fields)
                copying = f"INSERT INTO {model._meta.db_table} ({columns}) SELECT {values} FROM {_seeds(model)}"
                for copy in range(1, documents // SEEDS):
                    cursor.execute(copying, {"copy": copy})
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        cursor.execute("ANALYZE")
        _count_agreement()
        cursor.execute("VACUUM ANALYZE")


def _models() -> list[type[Model]]:
    """Document and all that refer to it, directly or not, each after those that it refers to."""
    parents = {
        model: {field.related_model for field in model._meta.concrete_fields if field.related_model} - {model}
        for model in apps.get_models()
    }
    found: list[type[Model]] = []
    for model in TopologicalSorter(parents).static_order():
        if model is Document or parents[model].intersection(found):
            found.append(model)
    return found


def _seeds(model: type[Model]) -> str:
    return f"seeds_{model._meta.db_table}"


def _set_aside(cursor: CursorWrapper, model: type[Model], models: list[type[Model]]) -> int:
    """Put the rows to be copied in a table of their own. Returns the highest id."""
    refers = [
        f"{field.column} IN (SELECT id FROM {_seeds(field.related_model)})"
        for field in model._meta.concrete_fields
        if field.related_model in models
    ]
    table = model._meta.db_table
    cursor.execute(f"CREATE TEMP TABLE {_seeds(model)} AS SELECT * FROM {table} WHERE {' OR '.join(refers) or 'true'}")
    cursor.execute(f"SELECT coalesce(max(id), 0) FROM {table}")
    return cursor.fetchone()[0]


def _copied(field: Field, highest: dict[type[Model], int]) -> str:
    column, model, target = f'"{field.column}"', field.model, field.related_model
    if field.primary_key:
        return f"{column} + %(copy)s * {highest[model]}"
    if isinstance(target, type) and target in highest:
        return f"{column} + %(copy)s * {highest[target]} * ({column} IN (SELECT id FROM {_seeds(target)}))::int"
    if field.name in _UNIQUE_TEXT.get(model.__name__, ()):
        return f"%(copy)s || '-' || left({column}, {(field.max_length or 1_000) - 10})"
    if field.name in _KEYED_BY_LAYER.get(model.__name__, ()):
        shifted = f"jsonb_object_agg(key::int + %(copy)s * {highest[Layer]}, value)"
        return f"(SELECT coalesce({shifted}, '{{}}') FROM jsonb_each({column}))"
    return column


@contextmanager
def _without_indexes(cursor: CursorWrapper, models: list[type[Model]]) -> Iterator[None]:
    """Building one at the end is many times quicker than keeping it up."""
    cursor.execute(_CONSTRAINTS_AND_INDEXES, {"tables": [model._meta.db_table for model in models]})
    statements = cursor.fetchall()
    for dropping, _ in statements:
        cursor.execute(dropping)
    yield
    for _, making in statements:
        cursor.execute(making)


def _count_agreement() -> None:
    """The copies' counts are right, but stamps hold ids."""
    project = find_project(SLUG)
    stamps, counted = document_stamps(project), list(CountedDocument.objects.only("document"))
    for each in counted:
        each.stamp = stamps[each.document_id]
    CountedDocument.objects.bulk_update(counted, ["stamp"], batch_size=200)
    enqueue("agreement", project)
    run_jobs()
