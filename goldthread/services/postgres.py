"""The embedded PostgreSQL.

It belongs to no one process: `serve` and any number of commands use it at once, and come and go in any order. Each
holds a shared lock meanwhile. Whoever finds it stopped starts it, and the last to leave stops it. So a database left
running by a killed process is simply used by the next one.
"""

import fcntl
import shlex
import shutil
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from coref.errors import GoldthreadError
from goldthread.home import Home
from goldthread.services import postgres_programs
from goldthread.services.locks import exclusively, try_lock
from goldthread.services.waiting import wait_until

_RECOVERY_SECONDS = 600
_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"


class Postgres:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._cluster = home.database / "cluster"
        self._pid_file = self._cluster / "postmaster.pid"
        self._socket = home.sockets / ".s.PGSQL.5432"
        self._start_or_stop_lock = home.path / "database.lock"
        self._name_setting = f"--cluster_name=goldthread-{home.fingerprint}"

    @contextmanager
    def in_use(self) -> Iterator[None]:
        with (self._home.path / "database-users.lock").open("a+") as users:
            fcntl.flock(users, fcntl.LOCK_SH)
            try:
                self.ensure_running()
                yield
            finally:
                with exclusively(self._start_or_stop_lock):
                    if try_lock(users, fcntl.LOCK_EX):
                        self._stop()
                    fcntl.flock(users, fcntl.LOCK_UN)

    def ensure_running(self) -> None:
        with exclusively(self._start_or_stop_lock):
            # The one who began to start or stop it may have been killed since.
            wait_until(lambda: not self.process() or self._is_ready(), _RECOVERY_SECONDS)
            if self.is_running():
                return
            self._home.database.mkdir(mode=0o700, exist_ok=True)
            self._home.make_sockets_folder()
            if not self._cluster.exists():
                self._create()
            self._start()

    def is_running(self) -> bool:
        """A server in another container that shares the folder is no process of ours, yet must not get a rival."""
        if self.process():
            return True
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(str(self._socket)) == 0

    def process(self) -> psutil.Process | None:
        """The running server. The id in its pid file may since have gone to another program."""
        with suppress(FileNotFoundError, ValueError, psutil.Error):
            process = psutil.Process(int(self._pid_file.read_text().partition("\n")[0]))
            if self._name_setting in process.cmdline():
                return process
        return None

    def _is_ready(self) -> bool:
        with suppress(FileNotFoundError):
            return self._pid_file.read_text().split()[-1:] == ["ready"]
        return False

    def _create(self) -> None:
        """Built beside its place and then renamed, so that an interrupted start leaves no half-made cluster."""
        draft = self._home.database / "draft"
        with postgres_programs.lent(self._home.database) as ([folder], descriptors):
            where = ("-D", f"{folder}/{draft.name}")
            for programs in postgres_programs.candidates():
                shutil.rmtree(draft, ignore_errors=True)
                result = programs.run(
                    "initdb",
                    *where,
                    *("--username=goldthread", "--auth-local=trust", "--auth-host=reject", "--data-checksums"),
                    *("--encoding=UTF8", f"--locale={_LOCALE}", "--locale-provider=icu", "--icu-locale=en"),
                    pass_fds=descriptors,
                )
                if "ICU is not supported" not in result.stdout:
                    break
            if result.returncode == 0:
                statement = "CREATE DATABASE goldthread"
                result = programs.run("postgres", "--single", *where, "postgres", input=statement, pass_fds=descriptors)
        if result.returncode != 0:
            raise GoldthreadError(f"Could not create the database in {self._home.database}: {_ending(result.stdout)}")
        draft.rename(self._cluster)

    def _start(self) -> None:
        programs = next(postgres_programs.candidates(int((self._cluster / "PG_VERSION").read_text())))
        log = self._home.database / "postgres.log"
        self._cluster.chmod(0o700)  # A copied folder may have lost the mode that PostgreSQL insists on.
        with postgres_programs.lent(self._home.database, self._home.sockets) as ([folder, sockets], descriptors):
            settings = [self._name_setting, f'--unix_socket_directories="{sockets}"', "--listen_addresses="]
            settings += ["--max_connections=200", "--jit=off", "--max_logical_replication_workers=0"]

            def attempt_is_final() -> bool:
                # No server runs, but PostgreSQL would take any live process with the old id for one.
                for stale in (self._pid_file, Path(f"{self._socket}.lock")):
                    stale.unlink(missing_ok=True)
                with suppress(FileNotFoundError):
                    log.replace(log.with_suffix(".previous.log"))
                programs.run(
                    "pg_ctl",
                    *("start", "-D", f"{folder}/{self._cluster.name}", "--log", f"{folder}/{log.name}"),
                    *("--timeout", str(_RECOVERY_SECONDS), "--options", shlex.join(settings)),
                    pass_fds=descriptors,
                )
                # It refuses to start while a killed server's last processes are still finishing their queries.
                return not log.exists() or "pre-existing shared memory" not in log.read_text(errors="replace")

            wait_until(attempt_is_final, seconds=60)
        if not self.process():
            cause = _ending(log.read_text(errors="replace")) if log.exists() else "it cannot write to that folder."
            raise GoldthreadError(f"The database in {self._home.database} did not start: {cause}")

    def _stop(self) -> None:
        if process := self.process():
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal.SIGINT)  # PostgreSQL's "fast" shutdown: clean, without waiting for clients.
            wait_until(lambda: not self.process(), seconds=60)


def _ending(output: str) -> str:
    return " ".join(output.strip().splitlines()[-3:])
