"""Starting the whole stack, and keeping it running."""

import errno
import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException

from coref import downloads
from coref.errors import GoldthreadError
from goldthread.home import Home
from goldthread.proxy import public_url
from goldthread.services import broker, server_lock
from goldthread.services.children import PACKAGES_FOLDER, Child, kill_orphans
from goldthread.services.daily_backups import DailyBackups
from goldthread.services.installation import Installation, database_running
from goldthread.services.waiting import wait_until

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
_START_SECONDS = 120


@dataclass(frozen=True)
class Server:
    sign_in_link: str
    installation: Installation
    children: list[Child]

    def supervise(self) -> None:
        """Start again whatever dies, and make the daily backup, until interrupted."""
        with closing(DailyBackups(self.installation.home)) as backups:
            while True:
                time.sleep(0.5)
                self._revive()
                backups.start_if_due()

    def _revive(self) -> None:
        postgres = self.installation.postgres
        if postgres and not postgres.is_running():
            _report("The database stopped. Starting it again…")
            postgres.ensure_running()
        for child in self.children:
            if not child.running:
                _report(f"The {child.name} stopped. Starting it again…")
                child.restart()


@contextmanager
def running(host: str, port: int, *, with_worker: bool) -> Iterator[Server]:
    """Yields once every part works. Port 0 takes any free one."""
    home, public = Home.from_environment(), public_url()
    if not with_worker and not (os.environ.get("DATABASE_URL") and os.environ.get("CELERY_BROKER_URL")):
        raise GoldthreadError("--no-worker needs a DATABASE_URL and a CELERY_BROKER_URL that other workers can reach.")
    with ExitStack() as stack:
        announce = stack.enter_context(server_lock.held(home))
        kill_orphans(home)
        # The port is ours from here on, and queues requests while the web server restarts.
        listener = stack.enter_context(socket.socket())
        with _explaining_refusal(port):
            _bind(listener, host, port)
        port = listener.getsockname()[1]
        announce(url := public or f"http://{LOOPBACK}:{port}")

        downloads.english_model()
        installation = stack.enter_context(database_running(home))
        children = []

        def keep(child: Child) -> None:
            children.append(child)
            stack.callback(child.stop)

        if not os.environ.get("CELERY_BROKER_URL"):
            keep(broker.start(home))
        sign_in_path = _prepare(home)
        with _explaining_refusal(port):
            listener.listen()
        if with_worker:
            keep(Child("worker", home, [sys.executable, "-m", "goldthread.services.worker"]))
        gunicorn = [sys.executable, "-m", "gunicorn", "--config", "python:goldthread.services.gunicorn_config"]
        keep(Child("web server", home, [*gunicorn, "--bind", f"fd://{listener.fileno()}"], [listener.fileno()]))
        _wait_until_healthy(port, children, with_worker)
        yield Server(url + sign_in_path, installation, children)


def _bind(listener: socket.socket, host: str, port: int) -> None:
    def attempt() -> bool:
        with suppress(OSError):
            listener.bind((host, port))
            return True
        return False

    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    # A web server that was killed a moment ago holds its port until the kernel has cleared it away.
    if not wait_until(attempt, seconds=2):
        listener.bind((host, port))


@contextmanager
def _explaining_refusal(port: int) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = "is already in use" if error.errno == errno.EADDRINUSE else f"cannot be opened ({error.strerror})"
        raise GoldthreadError(f"Port {port} {cause}. Choose another with --port.") from error


def _prepare(home: Home) -> str:
    process = subprocess.Popen(
        [sys.executable, "-m", "goldthread.services.preparation"],
        cwd=PACKAGES_FOLDER,
        env=os.environ | {"GOLDTHREAD_HOME": str(home.path)},
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    try:
        answer = process.communicate()[0].strip()
    finally:
        process.kill()  # After Ctrl-C. Each migration is a transaction.
        process.wait()
    if process.returncode != 0:
        raise GoldthreadError(answer or "Could not prepare the database. The cause is above.")
    return answer


def _wait_until_healthy(port: int, children: list[Child], with_worker: bool) -> None:
    last_answer = "none"

    def is_healthy() -> bool:
        nonlocal last_answer
        for child in children:
            if not child.running:
                raise GoldthreadError(f"The {child.name} did not start. Its own message is above.")
        with suppress(OSError, HTTPException), closing(HTTPConnection(LOOPBACK, port, timeout=2)) as connection:
            connection.request("GET", "/healthz")
            response = connection.getresponse()
            last_answer = response.read(200).decode(errors="replace")
            return response.status == 200 or (not with_worker and _lacks_only_a_worker(last_answer))
        return False

    if not wait_until(is_healthy, _START_SECONDS):
        raise GoldthreadError(f"Not ready after {_START_SECONDS} seconds. The last answer from /healthz: {last_answer}")


def _lacks_only_a_worker(answer: str) -> bool:
    return answer == json.dumps({"database": True, "broker": True, "worker": False})


def _report(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
