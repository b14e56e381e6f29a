"""Does deferred work on all cores, and hands the results on in their order."""

import multiprocessing
import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import ExitStack

from corpus.sources.failures import attempt
from corpus.sources.results import Deferred, Found, Link, Result, Skipped

Finished = Found | Skipped | Link

_AHEAD_PER_CORE = 4


def finish_in_order(results: Iterable[Result]) -> Iterator[Finished]:
    cores = _usable_cores()
    waiting: deque[Finished | tuple[str, Future[Found | Skipped]]] = deque()
    with ExitStack() as stack:
        pool = None
        for result in results:
            if not isinstance(result, Deferred):
                waiting.append(result)
            elif pool is None:
                # The first is done here: one page needs no pool, and forked workers inherit what it loaded.
                waiting.append(_finish(result))
                pool = _start_pool(cores, stack) if cores > 1 else None
            else:
                try:
                    waiting.append((result.source, pool.submit(_finish, result)))
                except BrokenExecutor:
                    pool = _start_pool(cores, stack)
                    waiting.append((result.source, pool.submit(_finish, result)))
            while waiting and (
                len(waiting) > cores * _AHEAD_PER_CORE or not isinstance(waiting[0], tuple) or waiting[0][1].done()
            ):
                yield _await(waiting.popleft())
        yield from map(_await, waiting)


def _usable_cores() -> int:
    if multiprocessing.current_process().daemon:  # as a Celery worker's child is: it may have none of its own
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_pool(cores: int, stack: ExitStack) -> ProcessPoolExecutor:
    pool = ProcessPoolExecutor(cores)
    stack.callback(pool.shutdown, cancel_futures=True)
    return pool


def _finish(work: Deferred) -> Found | Skipped:
    return attempt(work.source, work.read)


def _await(entry: Finished | tuple[str, Future[Found | Skipped]]) -> Finished:
    if not isinstance(entry, tuple):
        return entry
    source, future = entry
    try:
        return future.result()
    except BrokenExecutor:
        return Skipped(source, "The process that was reading it stopped, perhaps for lack of memory.")
