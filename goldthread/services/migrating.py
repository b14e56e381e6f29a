"""Bringing the database's tables up to this release. Import it once Django is set up."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.core.management import call_command
from django.db import Error, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from coref.errors import GoldthreadError
from goldthread.backups import automatic
from goldthread.home import Home

_SCHEMA_LOCK = 0x676F6C64  # Any number that no other advisory lock uses.


def migrate(home: Home) -> None:
    """A database that already has tables is backed up first."""
    if is_current():
        return
    with schema_lock():
        refuse_another_programs_database()
        refuse_a_newer_database()
        if is_current():  # Another process was first.
            return
        if applied_migrations():
            print(f"Saved the database as {automatic.back_up(home, 'before-migration')}", file=sys.stderr)
        print("Updating the database's tables…", file=sys.stderr, flush=True)
        run_migrate()


def run_migrate() -> None:
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def is_current() -> bool:
    return applied_migrations() == known_migrations()


def applied_migrations() -> set[str]:
    return {f"{app}.{name}" for app, name in MigrationRecorder(connection).applied_migrations()}


def known_migrations() -> set[str]:
    return {f"{app}.{name}" for app, name in MigrationLoader(None).graph.nodes}


def refuse_a_newer_database() -> None:
    if unknown := applied_migrations() - known_migrations():
        raise GoldthreadError(
            f"A newer Goldthread has updated this database ({min(unknown)}). Use that release, or restore the backup "
            "that it made beforehand: see the folder `backups` in its data folder."
        )


def refuse_another_programs_database() -> None:
    """Another Django site has tables of the same names as ours, such as its users."""
    applied = applied_migrations()
    if applied - known_migrations() and "corpus.0001_initial" not in applied:
        raise GoldthreadError("DATABASE_URL names another program's database. Give Goldthread one of its own.")


@contextmanager
def schema_lock(*, shared: bool = False) -> Iterator[None]:
    """Whoever changes the tables' shape holds it alone. A backup shares it."""
    kind = "_shared" if shared else ""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT pg_advisory_lock{kind}(%s)", [_SCHEMA_LOCK])
    try:
        yield
    finally:
        with suppress(Error), connection.cursor() as cursor:  # A connection that broke has given it up already.
            cursor.execute(f"SELECT pg_advisory_unlock{kind}(%s)", [_SCHEMA_LOCK])
