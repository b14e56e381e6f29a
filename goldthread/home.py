"""The data folder: where one installation keeps its database, secret key, backups and sockets."""

import hashlib
import os
import pwd
import re
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import platformdirs

from coref.errors import GoldthreadError

# A socket's path has about 100 bytes, and this one is also written into a URL and a PostgreSQL setting.
_FIT_FOR_SOCKETS = re.compile(r"[A-Za-z0-9_ ./-]{1,85}")


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def from_environment(cls) -> "Home":
        """The folder that GOLDTHREAD_HOME names, else the user's default. It is created if needed."""
        default = "/var/lib/goldthread" if os.geteuid() == 0 else platformdirs.user_data_dir("goldthread")
        path = Path(os.environ.get("GOLDTHREAD_HOME") or default).expanduser().resolve()
        try:
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise GoldthreadError(
                f"Cannot make the data folder {path}: {error.strerror}. Name another in GOLDTHREAD_HOME."
            ) from error
        return cls(path)

    @property
    def fingerprint(self) -> str:
        """A short name that tells this installation from others on the machine."""
        return hashlib.sha256(os.fsencode(self.path)).hexdigest()[:12]

    @property
    def database(self) -> Path:
        return self.path / "database"

    @property
    def backups(self) -> Path:
        return self.path / "backups"

    @property
    def secret_key_file(self) -> Path:
        return self.path / "secret-key"

    @property
    def worker_heartbeat(self) -> Path:
        return self.path / "worker-heartbeat"

    @property
    def sockets(self) -> Path:
        inside = self.path / "sockets"
        if _FIT_FOR_SOCKETS.fullmatch(str(inside)):
            return inside
        # Not TMPDIR: every process must arrive at the same folder, whatever its environment.
        return Path(f"/tmp/goldthread-{os.geteuid()}-{self.fingerprint}")

    @property
    def broker_socket(self) -> Path:
        return self.sockets / "broker"

    @property
    def broker_url(self) -> str:
        return f"redis+socket://{quote(str(self.broker_socket))}"

    @property
    def database_url(self) -> str:
        return f"postgresql://goldthread@{quote(str(self.sockets), safe='')}:5432/goldthread"

    def make_sockets_folder(self) -> None:
        """Whoever can reach a socket can read everything, so the folder is private."""
        self.sockets.mkdir(mode=0o700, exist_ok=True)
        account = unprivileged_account()
        is_ours = self.sockets.lstat().st_uid in (os.geteuid(), account and account.pw_uid)
        if self.sockets.parent != self.path and not is_ours:
            raise GoldthreadError(f"{self.sockets} belongs to another user. Remove it and start again.")
        self.sockets.chmod(0o700)

    def secret_key(self) -> str:
        """Made on first use, and readable by its owner only."""
        if not self.secret_key_file.exists():
            # Another process may be first.
            with self._draft(secrets.token_urlsafe(50)) as draft, suppress(FileExistsError):
                self.secret_key_file.hardlink_to(draft)
        return self.secret_key_file.read_text()

    def set_secret_key(self, key: str) -> None:
        with self._draft(key) as draft:
            draft.replace(self.secret_key_file)

    @contextmanager
    def _draft(self, text: str) -> Iterator[Path]:
        descriptor, name = tempfile.mkstemp(dir=self.path)
        try:
            with os.fdopen(descriptor, "w") as file:
                file.write(text)
                file.flush()
                os.fsync(descriptor)
            yield Path(name)
        finally:
            Path(name).unlink(missing_ok=True)


def unprivileged_account() -> pwd.struct_passwd | None:
    """PostgreSQL refuses to run as root, so root runs it as this account."""
    if os.geteuid() != 0:
        return None
    try:
        return pwd.getpwnam("postgres")
    except KeyError:
        return pwd.getpwnam("nobody")
