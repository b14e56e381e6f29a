"""Making a backup."""

from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.utils import timezone

from coref.errors import GoldthreadError
from goldthread.backups import backup_file, tables
from goldthread.services.migrating import applied_migrations, schema_lock


def back_up(path: Path) -> None:
    """Save the database as it is at one moment. It holds up nobody's editing.

    Within a transaction, it is the caller who keeps the tables still.
    """
    needs_snapshot = not connection.in_atomic_block
    with schema_lock(shared=True), transaction.atomic():
        if needs_snapshot:
            tables.query("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        manifest = _describe()
        with backup_file.created(path, manifest) as backup:
            for table, columns in manifest.columns.items():
                with backup.rows_to_write(table) as rows:
                    # With a session's key, whoever read a backup could act as its user on the server.
                    if table != Session._meta.db_table:
                        tables.copy_out(table, columns, rows)


def _describe() -> backup_file.Manifest:
    if not (migrations := applied_migrations()):
        raise GoldthreadError(
            "There is nothing to back up: the database is new. Check GOLDTHREAD_HOME or DATABASE_URL."
        )
    return backup_file.Manifest(
        release=version("goldthread"),
        made=timezone.now().isoformat(timespec="seconds"),
        secret_key=settings.SECRET_KEY,
        migrations=sorted(migrations),
        columns=tables.columns_by_table(),
        last_ids=tables.last_ids(),
    )
