"""One server goes through every mishap in turn, and must be healthy and hold its data after each."""

import os
import signal
import socket
import subprocess
from contextlib import suppress
from random import Random

import psutil
import pytest
import requests

from benchmarks.faults.victims import Victim
from goldthread.services.waiting import wait_until
from tests.server import COMMAND, Server

ACCOUNTS = "from django.contrib.auth.models import User; print(*User.objects.values_list('username', 'date_joined'))"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    # Under root, PostgreSQL's account cannot enter pytest's folders: the same case as a data folder in /root.
    home = tmp_path_factory.mktemp("serve") / "data folder"
    with Server(home, DJANGO_SETTINGS_MODULE="another_project.settings") as running:
        yield running


def is_healthy(server):
    return requests.get(f"{server.url}/healthz", timeout=60).status_code == 200


def accounts(server):
    return server.run("shell", "--no-imports", "--command", ACCOUNTS).stdout


def all_ended(processes):
    def has_ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return wait_until(lambda: all(map(has_ended, processes)), seconds=30)


def refusal(server, port):
    result = server.run("serve", "--port", port, check=False)
    assert (result.returncode, result.stdout) == (1, "")
    [message] = result.stderr.splitlines()
    return message


def test_the_printed_link_signs_in_on_a_healthy_server(server):
    response = requests.get(server.first_link, timeout=60)
    assert is_healthy(server)
    assert response.status_code == 200
    assert response.headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "Traceback" not in server.log


def test_only_the_web_server_listens_and_only_on_loopback(server):
    sockets = [each for process in psutil.Process(server.process.pid).children() for each in process.net_connections()]
    assert {each.laddr for each in sockets if each.status == psutil.CONN_LISTEN} == {("127.0.0.1", server.port)}
    settings = "from django.db import connection as c; k = c.cursor(); k.execute(%r); print(*k.fetchone())"
    query = "SELECT current_setting('listen_addresses') = '', current_setting('fsync'), lower('É')"
    assert server.run("shell", "--no-imports", "--command", settings % query).stdout == "True on é\n"


def test_a_second_server_on_the_data_folder_is_told_where_the_first_is(server):
    assert f"already running on the data folder {server.home}, at {server.url}" in refusal(server, 0)
    assert is_healthy(server)


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is already in use" in refusal(Server(tmp_path), port)


def test_killed_parts_are_started_again(server):
    before = accounts(server)
    parts = [process for process in server.processes() if process.pid != server.process.pid]
    for part in parts:
        with suppress(psutil.NoSuchProcess):  # It may have left with its parent.
            part.kill()
    assert all_ended(parts)
    assert wait_until(lambda: is_healthy(server), seconds=60)
    assert accounts(server) == before != "\n"


def test_the_worker_starts_afresh_when_the_broker_is_back(server):
    assert wait_until(lambda: is_healthy(server), seconds=60)
    restarts = server.log.count("The broker is back")
    assert Victim("broker", "every process").kill(server, Random())
    assert wait_until(lambda: server.log.count("The broker is back") > restarts, seconds=60)
    thread = server.home.with_name("thread.json")
    thread.write_text('{"id": "t", "text": "Ann left. She was tired.", "comments": []}')
    assert server.run("import", thread, "--project", "after", "--resolver", "rules", "--wait").returncode == 0


def test_a_start_after_kill_9_ends_the_orphans_and_keeps_the_data(server):
    before = accounts(server)
    orphans = psutil.Process(server.process.pid).children(recursive=True)
    for orphan in orphans:
        with suppress(psutil.NoSuchProcess):  # The worker's pool shrinks when idle.
            if "python" in "".join(orphan.cmdline()[:1]).lower():
                orphan.suspend()  # Or the web server and the worker would notice, and leave by themselves.
    server.process.kill()
    server.restart()
    assert all_ended(orphans)
    assert is_healthy(server)
    assert accounts(server) == before


def test_the_server_makes_the_daily_backup_and_it_is_not_restored_under_the_server(server):
    os.utime(server.home / "secret-key", (0, 0))  # which makes the installation an old one
    server.restart()
    assert wait_until(lambda: list(server.home.glob("backups/daily-*")), seconds=120)
    [backup] = server.home.glob("backups/daily-*")
    result = server.run("restore", backup, "--replace", check=False)
    assert result.returncode == 1
    assert f"The server is running, at {server.url}" in result.stderr


def test_ctrl_c_stops_everything_but_leaves_a_command_its_database(server):
    processes = server.processes()
    code = f"print(flush=True); input(); {ACCOUNTS}"
    command = [*COMMAND, "shell", "--no-imports", "--command", code]
    with subprocess.Popen(command, env=server.environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as shell:
        shell.stdout.readline()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(timeout=60) == 0
        assert b"admin" in shell.communicate(b"\n", timeout=60)[0]
    assert all_ended(processes)
