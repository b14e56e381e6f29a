"""A real `goldthread serve`, for end-to-end tests and benchmarks."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil

from goldthread.home import Home
from goldthread.services.postgres import Postgres

COMMAND = [sys.executable, str(Path(__file__).parents[1] / "manage.py")]


class Server:
    """`with Server() as server:` runs one on a free port and a new data folder, and removes the folder afterwards."""

    def __init__(self, home: Path | None = None, **environment: str) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="goldthread-server-")
        self._log = Path(self._scratch.name) / "log"
        self.home = home or Path(self._scratch.name) / "home"
        self.environment = os.environ | {"DATABASE_URL": "", "CELERY_BROKER_URL": ""} | environment
        self.environment["GOLDTHREAD_HOME"] = str(self.home)
        self.command = COMMAND
        self.port = 0
        self.first_link = ""
        self.process: subprocess.Popen[str] | None = None

    def __enter__(self) -> "Server":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._scratch.cleanup()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self) -> str:
        """All that the server has written to standard error, tracebacks included."""
        return self._log.read_text()

    def start(self) -> None:
        """Returns once it is healthy. A later start uses the same port."""
        with self._log.open("a") as log:
            command = [*self.command, "serve", "--port", str(self.port)]
            self.process = subprocess.Popen(
                command, env=self.environment, stdout=subprocess.PIPE, stderr=log, text=True
            )
        assert self.process.stdout
        with self.process.stdout as output:
            self.first_link = output.readline().strip()
        if not self.first_link:
            raise RuntimeError(f"The server did not start:\n{self.log}")
        self.port = int(self.first_link.split("/")[2].partition(":")[2])

    def stop(self) -> None:
        if self.process:
            self.process.terminate()
            self.process.wait(timeout=90)

    def restart(self) -> None:
        self.stop()
        self.start()

    def run(self, *arguments: object, check: bool = True) -> subprocess.CompletedProcess[str]:
        """Run a `goldthread` command on this installation. With `check`, a failure raises and shows its message."""
        command = [*self.command, *map(str, arguments)]
        result = subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=300)
        if check and result.returncode != 0:
            raise RuntimeError(f"`goldthread {arguments[0]}` failed:\n{result.stderr}")
        return result

    def processes(self) -> list[psutil.Process]:
        """Every process of the running stack. PostgreSQL is no child of `serve`, since commands share it."""
        assert self.process
        roots = filter(None, [psutil.Process(self.process.pid), Postgres(Home(self.home.resolve())).process()])
        return [process for root in roots for process in [root, *root.children(recursive=True)]]

    def login_link(self, user: str) -> str:
        return self.run("login-link", user).stdout.strip()
