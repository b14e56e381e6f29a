"""The Celery worker. `python -m goldthread.services.worker` runs one, on this machine or another."""

import logging
import os
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress

import psutil
from celery import bootsteps, signals
from celery.exceptions import SecurityWarning
from celery.worker.consumer import Consumer
from django.db import connections

from goldthread.services.installation import set_up_django
from goldthread.services.priority import give_way

_REQUEUE_SECONDS = 15
_FIRST_CHORES_SECONDS = 60
_CHORES_SECONDS = 3_600

logger = logging.getLogger(__name__)


class Timers(bootsteps.StartStopStep):
    """Timers in the worker's main process, so that they run when every core is busy and when the pool is empty."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    _timers: tuple = ()

    def start(self, consumer: Consumer) -> None:
        from corpus.jobs import requeue_unfinished
        from corpus.tasks import run_chores
        from goldthread.health import HEARTBEAT_SECONDS, record_heartbeat

        for seconds, action in ((_REQUEUE_SECONDS, requeue_unfinished), (HEARTBEAT_SECONDS, record_heartbeat)):
            _attempt(action)
            self._timers += (consumer.timer.call_repeatedly(seconds, _attempt, (action,)),)
        # Chores go to the pool, since a slow one would stop the heartbeat here.
        self._timers += (
            consumer.timer.call_after(_FIRST_CHORES_SECONDS, _attempt, (run_chores.delay,)),
            consumer.timer.call_repeatedly(_CHORES_SECONDS, _attempt, (run_chores.delay,)),
        )

    def stop(self, consumer: Consumer) -> None:
        for timer in self._timers:
            timer.cancel()
        self._timers = ()


class StartAfresh(bootsteps.StartStopStep):
    """When a lost broker is back, the worker becomes a new one. Jobs that this cuts short are run again.

    Celery can reconnect by itself, but its event loop then spins on the old socket, which the pool has inherited.
    """

    requires = ("celery.worker.consumer.connection:Connection",)
    _has_connected = False

    def start(self, consumer: Consumer) -> None:
        if self._has_connected:
            logger.warning("The broker is back. Starting the worker again.")
            pool = psutil.Process().children(recursive=True)
            for process in pool:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            psutil.wait_procs(pool, timeout=5)
            os.execv(sys.executable, sys.orig_argv)
        self._has_connected = True


def _attempt(action: Callable[[], object]) -> None:
    try:
        action()
    except Exception as error:  # The database or the broker may be restarting, and the next round will do.
        logger.warning("%s failed: %s", action.__name__, error)
    finally:
        connections.close_all()  # The pool forks from this process, and must not share its connection.


def main() -> None:
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # They import every view.
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # The pool already has a process for each core.
    warnings.simplefilter("ignore", SecurityWarning)  # About running as root, which is the user's choice.
    set_up_django()
    from goldthread.celery import app

    has_own_session = os.getsid(0) == os.getpid()
    signals.worker_process_init.connect(lambda **_: give_way(whole_session=has_own_session), weak=False)
    app.steps["consumer"].update((StartAfresh, Timers))
    # The pool shrinks to nothing when idle, which gives the language models' memory back.
    pool = f"--autoscale={max(os.cpu_count() or 0, 2)},0"  # two, so that training never takes the only process
    app.start(["--quiet", "worker", pool, "--without-gossip", "--without-mingle", "--without-heartbeat"])


if __name__ == "__main__":
    main()
