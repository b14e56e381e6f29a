"""What a command needs before it touches a model."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass

import django

from coref.errors import GoldthreadError
from goldthread.home import Home
from goldthread.services import server_lock
from goldthread.services.postgres import Postgres

_MIGRATION_LOCK = 0x676F6C64  # Any number that no other advisory lock uses.


@dataclass(frozen=True)
class Installation:
    home: Home
    postgres: Postgres | None
    """The embedded database, or None where DATABASE_URL names another."""

    @property
    def server_url(self) -> str | None:
        """The running server's base URL, with no final slash."""
        return server_lock.running_url(self.home)


@contextmanager
def connected(*, migrate: bool = True) -> Iterator[Installation]:
    """Set Django up on a running, migrated database. Import models inside the block.

    The embedded database is started if need be, and runs until the last process that uses it leaves this block.
    """
    with database_running(Home.from_environment()) as installation:
        set_up_django()
        from django.db import OperationalError

        try:
            if migrate:
                _migrate()
            yield installation
        except OperationalError as error:
            raise GoldthreadError(f"Cannot use the database: {' '.join(str(error).split())}") from error


@contextmanager
def database_running(home: Home) -> Iterator[Installation]:
    postgres = None if os.environ.get("DATABASE_URL") else Postgres(home)
    with postgres.in_use() if postgres else nullcontext():
        yield Installation(home, postgres)


def set_up_django() -> None:
    # Not setdefault: the shell may hold the settings of another Django project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "goldthread.settings"
    django.setup()


def _migrate() -> None:
    from django.core.management import call_command
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                print("Updating the database's tables…", file=sys.stderr, flush=True)
                call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
