"""When `serve` makes the daily backup. It takes a process of its own, so that `serve` stays small and watchful."""

import sys
import time

from goldthread.backups import automatic
from goldthread.home import Home
from goldthread.services.children import Child


class DailyBackups:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._process: Child | None = None
        self._next_look = 0.0

    def start_if_due(self) -> None:
        """Looks once an hour, which is also when one that failed is tried again."""
        if (self._process and self._process.running) or time.time() < self._next_look:
            return
        self._process, self._next_look = None, time.time() + automatic.HOUR
        if automatic.daily_is_due(self._home):
            self._process = Child("backup", self._home, [sys.executable, "-m", automatic.__name__])

    def close(self) -> None:
        if self._process and self._process.running:
            self._process.stop()
