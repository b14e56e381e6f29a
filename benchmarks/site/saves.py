"""100 annotators who each save once a second: on an idle server, then during an import and its pre-annotation."""

import os
import statistics
import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from django.conf import settings
from django.test import Client

from annotator.models import Layer
from benchmarks.site.imports import write_import
from benchmarks.site.load import Annotator, Saves, save_each_second
from benchmarks.site.study import SLUG
from corpus.accounts import find_or_create_user
from corpus.members import add_member
from corpus.models import Document
from corpus.projects import find_project
from goldthread.home import Home
from goldthread.services.waiting import wait_until
from tests.server import Server

ANNOTATORS = 100
_BUSY = "busy"  # the project that is imported meanwhile
_THREADS_A_SECOND = 50  # more than an import stores, so that it outlasts the saves
_WARMING_SECONDS = 2  # in which each of the server's threads connects to the database
_CSRF_TOKEN = "a" * 32


def measure(threads: Path, seconds: int, resolver: str) -> list[list[str]]:
    with Server(Home.from_environment().path) as server, TemporaryDirectory() as scratch:
        annotators = _annotators(server)
        source = write_import(Path(scratch), threads, _THREADS_A_SECOND * (seconds + 10))

        os.sync()  # or commits wait while the copied data folder is written out
        save_each_second(annotators, server.port, _WARMING_SECONDS)
        before = _cpu_seconds(server)
        idle = save_each_second(annotators, server.port, seconds)
        cpu = (_cpu_seconds(server) - before) / len(idle.seconds)

        command = [*server.command, "import", str(source), "--project", _BUSY, "--resolver", resolver]
        quiet = subprocess.DEVNULL
        with subprocess.Popen(command, env=server.environment, stdout=quiet, stderr=quiet) as importing:
            try:
                wait_until(lambda: _background()[1], seconds=120)
                earlier = _background()
                busy = save_each_second(annotators, server.port, seconds)
                stored, suggested = (now - then for now, then in zip(_background(), earlier, strict=True))
                if importing.poll() is not None:
                    raise RuntimeError("The import ended before the saves did.")
            finally:
                importing.terminate()
    return [
        ["Saves", "Saved", "Errors", "Median ms", "p95 ms", "Longest ms", ""],
        ["Idle server", *_figures(idle), f"{1000 * cpu:.1f} ms of the server's CPU time each"],
        ["During an import", *_figures(busy), f"{stored} documents stored and {suggested} pre-annotated meanwhile"],
        *([error, *[""] * 6] for error in {*idle.errors, *busy.errors}),
    ]


def _annotators(server: Server) -> list[Annotator]:
    """Each takes over a full layer of a document of their own."""
    project, annotators = find_project(SLUG), []
    layers = Layer.objects.filter(document__project=project, kind=Layer.Kind.ANNOTATOR)
    for number, layer in enumerate(layers.order_by("document").distinct("document")[:ANNOTATORS]):
        user, client = find_or_create_user(f"saver{number}"), Client()
        add_member(project, user, ["annotator"])
        layers.filter(pk=layer.pk).update(user=user, state=Layer.State.STARTED)
        client.force_login(user)
        session = client.cookies[settings.SESSION_COOKIE_NAME]
        headers = {
            "Host": server.url.removeprefix("http://"),
            "Origin": server.url,
            "Accept": "*/*",
            "Cookie": f"{session.key}={session.value}; {settings.CSRF_COOKIE_NAME}={_CSRF_TOKEN}",
            "X-CSRFToken": _CSRF_TOKEN,
            "X-Editing-As": str(user.pk),
        }
        annotators.append(Annotator(f"/api/layers/{layer.pk}/changes/", headers, layer.version))
    return annotators


def _background() -> tuple[int, int]:
    documents = Document.objects.filter(project__slug=_BUSY)
    return documents.count(), documents.filter(layers__kind=Layer.Kind.MODEL).count()


def _cpu_seconds(server: Server) -> float:
    """Of the web server, the database and all else, with the children that have ended."""
    total = 0.0
    for process in server.processes():
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def _figures(saves: Saves) -> list[str]:
    times = [statistics.median(saves.seconds), statistics.quantiles(saves.seconds, n=20)[-1], max(saves.seconds)]
    return [f"{len(saves.seconds):,}", str(len(saves.errors)), *(f"{1000 * seconds:.1f}" for seconds in times)]
