"""The processes that `serve` starts, watches and stops."""

import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from goldthread.home import Home
from goldthread.services.waiting import wait_until

# `python -m` imports from its working folder. This one holds our packages, where the user's may hold anything.
PACKAGES_FOLDER = Path(__file__).parents[2]
_MARK = "GOLDTHREAD_CHILD_OF"
_PR_SET_PDEATHSIG = 1


class Child:
    """A program in a process group of its own, so that Ctrl-C reaches only `serve`, which stops each in turn."""

    def __init__(self, name: str, home: Home, command: Sequence[str], descriptors: Sequence[int] = ()) -> None:
        self.name = name
        self._command = command
        self._descriptors = descriptors
        self._environment = os.environ | {
            _MARK: home.fingerprint,
            "GOLDTHREAD_HOME": str(home.path),
            "DJANGO_SETTINGS_MODULE": "goldthread.settings",
            "SPT_NOENV": "1",  # If setproctitle is installed, it would write over the mark.
            "OBJC_DISABLE_INITIALIZE_FORK_SAFETY": "YES",  # macOS aborts forked workers that use its frameworks.
        }
        self._start()

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    def restart(self) -> None:
        self._kill_group()
        self._start()

    def stop(self) -> None:
        """Time enough to finish a request. A job that takes longer is run again at the next start."""
        self._process.terminate()
        wait_until(lambda: not self.running, seconds=4)
        self._kill_group()

    def _start(self) -> None:
        self._process = subprocess.Popen(
            self._command,
            env=self._environment,
            cwd=PACKAGES_FOLDER,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            pass_fds=self._descriptors,
            start_new_session=True,
            preexec_fn=_end_with_parent if sys.platform == "linux" else None,
        )

    def _kill_group(self) -> None:
        with suppress(ProcessLookupError, PermissionError):  # The second is macOS's answer for a group of zombies.
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()


def kill_orphans(home: Home) -> None:
    """End what an earlier server of this data folder left behind. The caller holds the server lock."""

    def kill_those_found() -> bool:
        processes = psutil.process_iter(["environ"])
        orphans = [process for process in processes if (process.info["environ"] or {}).get(_MARK) == home.fingerprint]
        for orphan in orphans:
            with suppress(psutil.NoSuchProcess):
                orphan.kill()
        return bool(orphans)

    wait_until(lambda: not kill_those_found(), seconds=10)


def _end_with_parent() -> None:
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
