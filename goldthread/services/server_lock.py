"""A data folder has one server. It holds a lock on a file, and writes its URL there."""

import fcntl
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from coref.errors import GoldthreadError
from goldthread.home import Home
from goldthread.services.locks import try_lock
from goldthread.services.waiting import wait_until

_FILE_NAME = "server.lock"


@contextmanager
def held(home: Home) -> Iterator[Callable[[str], object]]:
    """Become the folder's server. Yields the function that announces its URL."""
    with (home.path / _FILE_NAME).open("a") as file:
        # `running_url` takes the lock for an instant, so one refusal proves nothing.
        if not wait_until(lambda: try_lock(file, fcntl.LOCK_EX), seconds=1):
            if not (url := running_url(home)):
                raise GoldthreadError(f"A restore or another start is under way in {home.path}. Try again after it.")
            raise GoldthreadError(
                f"A server is already running on the data folder {home.path}, at {url}. "
                "Stop it first, or name another folder in GOLDTHREAD_HOME."
            )
        file.truncate(0)
        yield lambda url: print(url, file=file, flush=True)


def running_url(home: Home) -> str | None:
    with (home.path / _FILE_NAME).open("a+") as file:
        if try_lock(file, fcntl.LOCK_SH):
            return None
        file.seek(0)
        return file.read().strip() or None
