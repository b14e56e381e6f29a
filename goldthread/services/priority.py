"""Background work gives way to annotators' saves."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from django.db import connection
from django.db.backends.signals import connection_created

from goldthread.home import Home
from goldthread.services.postgres import Postgres

_NICENESS = 10  # a tenth of a busy core. Any less, and a job that holds a lock could keep a save waiting for long.


def give_way(*, whole_session: bool = False) -> None:
    """Lower this process for good, and the embedded database's processes that work for it.

    Outside containers, Linux shares the CPU among sessions first, so lower the `whole_session` unless it is a shell's.
    """
    _lower(os.getpid(), whole_session)
    connection_created.connect(_lower_backend)
    if connection.connection:
        _lower_backend(connection)


def _lower_backend(connection: Any, **_: object) -> None:
    """Elsewhere than in our own database, its id means another process or none."""
    if os.environ.get("DATABASE_URL"):
        return
    pid = connection.connection.get_backend_pid()
    with suppress(psutil.Error):
        if (postgres := Postgres(Home.from_environment()).process()) and psutil.Process(pid).ppid() == postgres.pid:
            _lower(pid, whole_session=True)  # PostgreSQL gives each its own


def _lower(pid: int, whole_session: bool) -> None:
    """Where a step is refused, the work only runs at a higher priority."""
    with suppress(OSError):
        os.setpriority(os.PRIO_PROCESS, pid, max(_NICENESS, os.getpriority(os.PRIO_PROCESS, pid)))
    if whole_session:
        with suppress(OSError):
            Path(f"/proc/{pid}/autogroup").write_text(str(_NICENESS))
