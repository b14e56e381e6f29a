"""The embedded Valkey or Redis. It stores nothing, since jobs' state is in PostgreSQL."""

import shutil
import socket
from contextlib import suppress

from coref import downloads
from coref.errors import GoldthreadError
from goldthread.home import Home
from goldthread.services.children import Child
from goldthread.services.waiting import wait_until

_DOWNLOADED_VERSION = "9"


def start(home: Home) -> Child:
    program = (
        shutil.which("valkey-server")
        or shutil.which("redis-server")
        or str(downloads.programs("valkey-server", _DOWNLOADED_VERSION) / "valkey-server")
    )
    home.make_sockets_folder()
    # An earlier server's broker cannot be found as other orphans are: it writes its title over its environment.
    _send(home, b"SHUTDOWN NOSAVE")
    log = home.path / "broker.log"
    log.write_text("")
    settings = {"port": 0, "unixsocket": home.broker_socket, "save": "", "dir": home.path, "logfile": log}
    arguments = [word for name, value in settings.items() for word in (f"--{name}", str(value))]
    broker = Child("broker", home, [program, *arguments])
    wait_until(lambda: _answers(home) or not broker.running, seconds=30)
    if not _answers(home):
        broker.stop()
        raise GoldthreadError(f"The broker ({program}) did not start. Its log is {log}.")
    return broker


def _answers(home: Home) -> bool:
    return _send(home, b"PING").startswith(b"+PONG")


def _send(home: Home, command: bytes) -> bytes:
    with socket.socket(socket.AF_UNIX) as connection, suppress(OSError):
        connection.settimeout(5)
        connection.connect(str(home.broker_socket))
        connection.sendall(command + b"\r\n")
        return connection.recv(100)
    return b""
