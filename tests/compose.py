"""Runs the commands of docker-compose.yml without Docker: as plain processes, on free ports of 127.0.0.1."""

import json
import os
import re
import shlex
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from coref import downloads
from goldthread.home import unprivileged_account
from goldthread.services.waiting import wait_until

ROOT = Path(__file__).parents[1]


def read_config(**variables):
    program = downloads.programs("docker-compose", "5") / "docker-compose"
    command = [program, "--env-file", os.devnull, "config", "--format", "json"]
    return subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)


class Stack(ExitStack):
    """Only addresses and ports differ from the file's. `start_database` stands in for its image's first start."""

    def __init__(self, **variables):
        super().__init__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="goldthread-compose-")))
        self.folder.chmod(0o711)
        self.ports = {usual: _free_port() for usual in ("5432", "6379", "8000")}
        result = read_config(**variables)
        assert result.returncode == 0, result.stderr
        text = re.sub(r"(?<=@)(database|broker)(?=:)|0\.0\.0\.0", "127.0.0.1", result.stdout.replace("$$", "$"))
        text = re.sub(r"\b(5432|6379|8000)\b", lambda found: self.ports[found[0]], text)
        self.services = json.loads(text)["services"]
        self._postgres = downloads.programs("postgresql", self._version("database"))
        valkey = downloads.programs("valkey-server", self._version("broker"))
        self._path = os.pathsep.join(
            map(str, [Path(sys.executable).parent, self._postgres, valkey, os.environ["PATH"]])
        )

    def environment(self, service, name=None):
        own = {"PATH": self._path, "GOLDTHREAD_HOME": str(self.folder / (name or service))}
        return os.environ | own | self.services[service]["environment"]

    def start(self, service, name=None, *arguments, **options):
        """Each `name` has a data folder of its own."""
        log = self.enter_context((self.folder / f"{name or service}.log").open("w"))
        command = [*self.services[service]["command"], *arguments]
        options = {"env": self.environment(service, name), "cwd": self.folder, "stdout": log, "stderr": log} | options
        process = psutil.Popen(command, **options)
        self.callback(_stop, process)
        return process

    def start_database(self):
        given, folder = self.services["database"]["environment"], self.folder / "postgres"
        folder.mkdir()
        (folder / "password").write_text(given["POSTGRES_PASSWORD"])
        as_postgres = {}
        if account := unprivileged_account():
            os.chown(folder, account.pw_uid, account.pw_gid)
            as_postgres = {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}

        def run(name, *arguments, **options):
            command = [self._postgres / name, *arguments]
            subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True, **as_postgres, **options)

        user, where = given["POSTGRES_USER"], ("-D", folder / "data")
        own = shlex.split(given["POSTGRES_INITDB_ARGS"])
        run("initdb", *where, *own, "--no-sync", "--username", user, "--pwfile=password", "--auth=scram-sha-256")
        run("postgres", "--single", *where, "postgres", input=f"CREATE DATABASE {user}")
        self.start("database", None, *where, "-h", "127.0.0.1", "-p", self.ports["5432"], "-k", "", **as_postgres)

    def is_healthy(self, service, name=None):
        kind, *command = self.services[service]["healthcheck"]["test"]
        command = ["sh", "-c", *command] if kind == "CMD-SHELL" else command
        return subprocess.run(command, env=self.environment(service, name), capture_output=True).returncode == 0

    def wait_until_healthy(self, service, name=None):
        assert wait_until(lambda: self.is_healthy(service, name), seconds=120), self.log(name or service)

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def _version(self, service):
        return re.search(r":(\d+)", self.services[service]["image"])[1]


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return str(probe.getsockname()[1])


def _stop(process):
    children = process.children(recursive=True)
    process.terminate()
    for left in psutil.wait_procs([process, *children], timeout=30)[1]:
        with suppress(psutil.NoSuchProcess):
            left.kill()
