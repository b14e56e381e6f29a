"""Restoring a backup. It is one transaction, so a failure or a power cut leaves the database as it was."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.models import User
from django.db import DatabaseError, ProgrammingError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from annotator.deletion.purging import put_off_purge
from annotator.erasure.repeating import erasures, repeat_erasures
from coref.errors import GoldthreadError
from corpus.models import Project
from goldthread.backups import automatic, revoking, tables
from goldthread.backups.backup_file import BackupFile, from_a_newer_release
from goldthread.backups.tables import query, quoted
from goldthread.home import Home
from goldthread.services import migrating
from goldthread.services.waiting import wait_until

_OTHERS = """
    SELECT DISTINCT coalesce(host(client_addr), 'its own machine') FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid()
        AND application_name = current_setting('application_name')
"""
_FOREIGN_KEYS = """
    SELECT conrelid::regclass::text, quote_ident(conname), pg_get_constraintdef(oid)
    FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY(%s::regclass[])
"""


class Restored(NamedTuple):
    replaced: Path | None  # a backup of what was there before
    erased_again: int


def restore(backup: BackupFile, home: Home, *, replace: bool) -> Restored:
    """Make the installation what the backup holds, at this release's schema. Projects go only with `replace`."""
    if set(backup.manifest.migrations) - migrating.known_migrations():
        raise from_a_newer_release(backup.manifest.release)
    _refuse_if_in_use()
    try:
        with migrating.schema_lock(), transaction.atomic():
            replaced = _keep_what_is_there(home, replace)
            restored = Restored(replaced, _replace_tables(backup))
    except DatabaseError as error:
        raise GoldthreadError(f"Could not restore the backup: {' '.join(str(error).split())}") from error
    home.set_secret_key(backup.manifest.secret_key)
    return restored


def _refuse_if_in_use() -> None:
    # The connections of a process that has just ended take a moment to go.
    if not wait_until(lambda: not query(_OTHERS), seconds=1):
        places = ", ".join(place for (place,) in query(_OTHERS))
        raise GoldthreadError(
            f"Another Goldthread process is using the database, from {places}. "
            "Stop the server, its workers and any commands, and restore then. Nothing was changed."
        )


def _keep_what_is_there(home: Home, replace: bool) -> Path | None:
    migrating.refuse_another_programs_database()
    if not (existing := tables.columns_by_table()):
        return None
    query(f"LOCK TABLE {quoted(existing)}")
    projects, users = (
        rows.count() if rows.model._meta.db_table in existing else 0
        for rows in (Project.with_deleted.filter(bin_of=None), User.objects.all())
    )
    if projects and not replace:
        raise GoldthreadError(
            f"This installation already has {projects:,} project{'s' * (projects > 1)}. Nothing was changed. Restore "
            "into a new GOLDTHREAD_HOME or database, or add --replace, which first saves what is here as a backup."
        )
    return automatic.back_up(home, "before-restore") if projects or users else None


def _replace_tables(backup: BackupFile) -> int:
    """Returns how many comments it had to erase again."""
    manifest = backup.manifest
    erased = []
    # A new database lacks that table, and another release's may have another shape.
    with suppress(ProgrammingError), transaction.atomic():
        erased = erasures()
    is_same_installation = manifest.secret_key == settings.SECRET_KEY
    in_force = revoking.in_force() if is_same_installation else []
    used_ids = tables.last_ids()
    query(f"DROP TABLE IF EXISTS {quoted([*tables.columns_by_table(), 'django_migrations'])}")

    _apply(set(manifest.migrations))
    made = tables.columns_by_table()
    if _as_sets(made) != _as_sets(manifest.columns):
        raise GoldthreadError(
            f"The backup's tables are not those of its release ({manifest.release}). "
            "Restore it with the very code that made it. Nothing was changed."
        )
    with _foreign_keys_checked_afterwards(list(made)):
        query(f"TRUNCATE {quoted(made)}")  # of rows that migrations add
        for table, columns in manifest.columns.items():
            with backup.rows_to_read(table) as rows:
                tables.copy_in(table, columns, rows)
    # Browsers keep unsent edits under a layer's id, so no id that was in use here may go to something else.
    still_there = {f"{table}.{column}" for table, columns in made.items() for column in columns}
    last_ids = {name: max(manifest.last_ids.get(name, 0), used_ids.get(name, 0)) for name in still_there}
    tables.continue_ids_after({name: last for name, last in last_ids.items() if last})

    _apply(migrating.known_migrations())
    migrating.run_migrate()  # for what follows any migration, such as new models' permissions
    query(f"ANALYZE {quoted(tables.columns_by_table())}")
    revoking.revoke_all_but(in_force)
    put_off_purge(since=datetime.fromisoformat(manifest.made))
    return repeat_erasures(erased)


def _apply(migrations: set[str]) -> None:
    # A table cannot be altered while checks of its rows are put off, as they are until the transaction ends.
    executor = MigrationExecutor(connection, progress_callback=lambda *_: connection.check_constraints())
    newest = executor.loader.graph.leaf_nodes()
    executor.migrate(newest, plan=[step for step in executor.migration_plan(newest) if str(step[0]) in migrations])


@contextmanager
def _foreign_keys_checked_afterwards(names: list[str]) -> Iterator[None]:
    """As one join for each. Left in place, each row would wait in the server's memory for a look-up of its own."""
    keys = query(_FOREIGN_KEYS, [names])
    for table, name, _ in keys:
        query(f"ALTER TABLE {table} DROP CONSTRAINT {name}")
    yield
    for table, name, definition in keys:
        query(f"ALTER TABLE {table} ADD CONSTRAINT {name} {definition}")


def _as_sets(columns: dict[str, list[str]]) -> dict[str, set[str]]:
    return {table: set(names) for table, names in columns.items()}
