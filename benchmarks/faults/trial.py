"""One trial, on a `goldthread serve` of its own. Nothing but `serve` starts again what is killed."""

import json
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from threading import Event

from benchmarks.faults.clients import Editor, Manager, Person
from benchmarks.faults.stored import Stored
from benchmarks.faults.victims import Victim, victims
from goldthread.home import Home
from goldthread.services.waiting import wait_until
from tests.server import Server

_PATIENCE_SECONDS = 600  # Jobs give way to everything else on a busy machine.
_KILLS_WITHOUT_A_JOB_DONE = 4


@dataclass
class Result:
    recoveries: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))  # seconds, by victim
    counts: dict[str, int] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)


def run_trial(kills: int, editors: int, seed: int = 0) -> Result:
    with Server() as server:
        return _Trial(server, editors, Random(seed)).run(kills)


class _Trial:
    def __init__(self, server: Server, editors: int, random: Random) -> None:
        self._server, self._random = server, random
        self._stored = Stored(Home(server.home.resolve()).database_url)
        self._stop, self._given_up = Event(), Event()
        code = f"from benchmarks.faults.study import set_up; set_up({editors})"
        manager, *others = map(json.loads, server.run("shell", "--no-imports", "-c", code).stdout.splitlines())
        self._editors = [Editor(Person(server.url, each, self._given_up), each["layer"]) for each in others]
        self._manager = Manager(
            Person(server.url, manager, self._given_up), lambda: self._stored.unfinished_jobs().total() > 2
        )
        self._working: list[Future[None]] = []

    def run(self, kills: int) -> Result:
        result, people = Result(), [self._manager.work, *(editor.work for editor in self._editors)]
        with ThreadPoolExecutor(len(people)) as threads:
            self._working = [threads.submit(work, self._stop) for work in people]
            try:
                for number, victim in enumerate(islice(victims(self._random), kills), 1):
                    print(f"Kill {number} of {kills}: {victim}", file=sys.stderr)
                    result.recoveries[str(victim)].append(self._kill_and_wait(victim))
                    if number % _KILLS_WITHOUT_A_JOB_DONE == 0:
                        self._wait_for_a_job()
                self._stop.set()
                self._wait("the last saves", lambda: all(each.done() for each in self._working))
                while self._stored.unfinished_jobs():
                    self._wait_for_a_job()
            except RuntimeError as error:
                result.faults.append(f"{error}\nThe server's log ends:\n{self._server.log[-1000:]}")
            finally:
                self._stop.set()
                self._given_up.set()

        result.faults += [fault for editor in self._editors for fault in self._stored.faults_of_editor(editor)]
        result.faults += self._stored.faults_of_jobs(self._manager.confirmed)
        result.counts = {
            "changes confirmed": sum(len(editor.confirmed) for editor in self._editors),
            "  of which got no answer at first": sum(len(editor.resent) for editor in self._editors),
            "  of which were sent again after their answer": sum(editor.replayed for editor in self._editors),
            "threads uploaded": len(self._manager.confirmed),
            **self._stored.job_counts(),
        }
        return result

    def _kill_and_wait(self, victim: Victim) -> float:
        """Returns the seconds until every editor has saved a change that they made after the kill."""
        self._wait("a running job", lambda: self._stored.unfinished_jobs()["running"])
        self._wait(f"a process to kill ({victim})", lambda: victim.kill(self._server, self._random))
        killed, before = time.monotonic(), {editor: len(editor.confirmed) for editor in self._editors}
        self._wait(f"saves after {victim}", lambda: all(len(each.confirmed) > n + 1 for each, n in before.items()))
        return time.monotonic() - killed

    def _wait_for_a_job(self) -> None:
        stored, done = self._stored, self._stored.jobs_done()
        self._wait("a job to end", lambda: stored.jobs_done() > done or not stored.unfinished_jobs())

    def _wait(self, what: str, condition: Callable[[], object]) -> None:
        def has_come() -> object:
            time.sleep(0.1)
            for each in self._working:
                if each.done():
                    each.result()  # Raises what stopped that person.
            return condition()

        if not wait_until(has_come, _PATIENCE_SECONDS):
            raise RuntimeError(f"Waited in vain for {what}.")
