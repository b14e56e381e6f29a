import subprocess

import pytest
import requests
from kombu.exceptions import OperationalError

from goldthread.celery import app
from goldthread.home import Home
from goldthread.services.postgres import Postgres
from tests.server import COMMAND, Server

COUNT_USERS = [
    "shell",
    "--no-imports",
    "-c",
    "from django.contrib.auth.models import User; print(User.objects.count())",
]


def test_commands_that_start_together_share_one_new_database_and_the_last_stops_it(tmp_path):
    environment = Server(tmp_path).environment
    commands = [subprocess.Popen([*COMMAND, *COUNT_USERS], env=environment, stdout=subprocess.PIPE) for _ in range(2)]
    assert [command.communicate(timeout=120)[0] for command in commands] == [b"0\n", b"0\n"]
    assert Postgres(Home(tmp_path.resolve())).process() is None


def test_a_server_on_an_external_database_and_broker_starts_neither(transactional_db, django_user_model, tmp_path):
    external = Home.from_environment()
    with Server(tmp_path, DATABASE_URL=external.database_url, CELERY_BROKER_URL=external.broker_url) as server:
        assert requests.get(server.first_link, timeout=60).status_code == 200
    assert django_user_model.objects.filter(is_superuser=True).count() == 1
    assert not (tmp_path / "database").exists()
    assert not (tmp_path / "broker.log").exists()


@pytest.mark.parametrize(
    ("url", "message"),
    [("postgresql://%2Fno-such-folder/corpus", "Cannot use the database"), ("corpus.db", "DATABASE_URL")],
)
def test_a_database_that_cannot_be_used_gets_one_message(tmp_path, url, message):
    result = Server(tmp_path, DATABASE_URL=url).run(*COUNT_USERS, check=False)
    [line] = result.stderr.splitlines()
    assert message in line


def test_an_unknown_command_gets_a_guess_and_starts_nothing(tmp_path):
    result = Server(tmp_path).run("exprot", check=False)
    assert result.stderr == "goldthread: There is no command `exprot`. Did you mean `export`?\n"
    assert not (tmp_path / "database").exists()


def test_sending_without_a_broker_fails_and_does_not_wait(tmp_path):
    with app.connection_for_write("redis+socket:///no-such-folder/broker") as away, pytest.raises(OperationalError):
        app.send_task("corpus.tasks.run_job", connection=away)


def test_a_broker_that_cannot_be_used_gets_one_message(db, tmp_path):
    database = Home.from_environment().database_url
    server = Server(tmp_path, DATABASE_URL=database, CELERY_BROKER_URL="redis+socket:///no-such-folder/broker")
    [line] = server.run("serve", "--port", 0, check=False).stderr.splitlines()
    assert "Cannot use the Redis or Valkey that CELERY_BROKER_URL names" in line


def test_python_files_in_the_working_folder_are_not_taken_for_libraries(tmp_path, monkeypatch):
    (tmp_path / "redis.py").write_text("raise SystemExit('the wrong redis')")
    monkeypatch.chdir(tmp_path)
    assert "no issues" in Server(tmp_path / "home").run("check").stdout
