"""What a command needs before it touches a model."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass

import django

from coref.errors import GoldthreadError
from goldthread.home import Home
from goldthread.proxy import public_url
from goldthread.services import server_lock
from goldthread.services.postgres import Postgres


@dataclass(frozen=True)
class Installation:
    home: Home
    postgres: Postgres | None
    """The embedded database, or None where DATABASE_URL names another."""

    @property
    def server_url(self) -> str | None:
        """The running server's base URL, with no final slash. A public one may be on another machine."""
        return public_url() or server_lock.running_url(self.home)

    @property
    def has_worker(self) -> bool:
        """Whether queued jobs will be run by someone else, here or on another machine."""
        from goldthread.health import working_parts

        return working_parts()["worker"]


@contextmanager
def connected(*, migrate: bool = True) -> Iterator[Installation]:
    """Set Django up on a running, migrated database. Import models inside the block.

    The embedded database is started if need be, and runs until the last process that uses it leaves this block.
    """
    with database_running(Home.from_environment()) as installation:
        set_up_django()
        from django.db import OperationalError

        from goldthread.services import migrating

        try:
            if migrate:
                migrating.migrate(installation.home)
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
