"""The installation's tables, as the database has them. The models may be those of an older or a newer release."""

from collections.abc import Iterable, Sequence
from typing import IO, Any

from django.db import connection

from goldthread.backups.backup_file import BUFFER_BYTES
from goldthread.services.migrating import applied_migrations

_COLUMNS = """
    SELECT relname, array_agg(attname::text ORDER BY attnum)
    FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
    WHERE relnamespace = to_regnamespace(quote_ident(current_schema())) AND relkind = 'r'
        AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    GROUP BY relname ORDER BY relname
"""
_LAST_IDS = """
    SELECT name, pg_sequence_last_value(pg_get_serial_sequence(split_part(name, '.', 1), split_part(name, '.', 2)))
    FROM unnest(%s) AS name
"""


def query(sql: str, parameters: Sequence[Any] | None = None) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall() if cursor.description else []


def quoted(names: Iterable[str]) -> str:
    return ", ".join(map(connection.ops.quote_name, names))


def columns_by_table() -> dict[str, list[str]]:
    """A table is ours if it is named for a migrated app. The record of migrations is left out: migrating writes it."""
    apps = {"django", *(name.partition(".")[0] for name in applied_migrations())}
    prefixes = tuple(f"{app}_" for app in apps)
    found = query(_COLUMNS)
    return {table: columns for table, columns in found if table.startswith(prefixes) and table != "django_migrations"}


def last_ids() -> dict[str, int]:
    """The last number that each "table.column" has handed out. Its row may be gone, but the number stays taken."""
    names = [f"{table}.{column}" for table, columns in columns_by_table().items() for column in columns]
    return {name: last for name, last in query(_LAST_IDS, [names]) if last} if names else {}


def continue_ids_after(last: dict[str, int]) -> None:
    for name, number in last.items():
        query("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [*name.split("."), number])


def copy_out(table: str, columns: list[str], rows: IO[bytes]) -> None:
    _copy(f"COPY {quoted([table])} ({quoted(columns)}) TO STDOUT", rows)


def copy_in(table: str, columns: list[str], rows: IO[bytes]) -> None:
    _copy(f"COPY {quoted([table])} ({quoted(columns)}) FROM STDIN", rows)


def _copy(statement: str, rows: IO[bytes]) -> None:
    # A server's own settings could otherwise cut a long copy short, or round numbers.
    query("SET LOCAL statement_timeout = 0; SET LOCAL extra_float_digits = 3; SET LOCAL intervalstyle = postgres")
    with connection.cursor() as cursor, connection.wrap_database_errors:
        cursor.copy_expert(statement, rows, size=BUFFER_BYTES)
