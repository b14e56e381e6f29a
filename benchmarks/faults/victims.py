"""What is killed, always within the trial's own server: all of a part, its main process or one of its children."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from random import Random
from typing import NamedTuple

import psutil

from goldthread.home import Home
from goldthread.services.postgres import Postgres
from tests.server import Server

# Each of `serve`'s children is known by a word of its command line.
_SIGNS = {"web server": ("gunicorn",), "worker": ("services.worker",), "broker": ("valkey-server", "redis-server")}
_PARTS = ("web server", "worker", "broker", "PostgreSQL")
_EXTENTS = ("every process", "main process", "one child")


class Victim(NamedTuple):
    part: str
    extent: str

    def __str__(self) -> str:
        return f"{self.part}, {self.extent}"

    def kill(self, server: Server, random: Random) -> bool:
        """False if there is no such process just now."""
        killed = False
        with suppress(psutil.Error):
            if main := _main_process(server, self.part):
                children = main.children(recursive=True)
                one = random.sample(children, min(1, len(children)))
                for process in dict(zip(_EXTENTS, ([main, *children], [main], one), strict=True))[self.extent]:
                    with suppress(psutil.NoSuchProcess):
                        process.kill()
                        killed = True
        return killed


def victims(random: Random) -> Iterator[Victim]:
    """In rounds that take each part once."""
    for number in count():
        for part in random.sample(_PARTS, len(_PARTS)):
            yield Victim(part, _EXTENTS[0 if part == "broker" else number % len(_EXTENTS)])


def _main_process(server: Server, part: str) -> psutil.Process | None:
    if part == "PostgreSQL":
        return Postgres(Home(server.home.resolve())).process()
    assert server.process
    children = psutil.Process(server.process.pid).children()
    return next((each for each in children if any(sign in " ".join(each.cmdline()) for sign in _SIGNS[part])), None)
