"""A laptop's installation moves to the compose file's services, behind a proxy, and back."""

import re
import zipfile
from contextlib import closing, suppress

import psutil
import psycopg2
import pytest
import requests

from goldthread.services.waiting import wait_until
from tests.compose import ROOT, Stack, read_config
from tests.server import Server

PUBLIC = "https://corpus.example.org"
PASSWORDS = {"POSTGRES_PASSWORD": "p@ss/w:rd #1", "BROKER_PASSWORD": "4d1f09c2e7"}
PROXY = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.7"}
STUDY = """
from tests import marked, stored
stored.project(language="de")  # which has no suggestions to wait for
stored.layer(marked.doc("[Émile]1 ging.", "[Er]1 kam."), "alice")
stored.person("boss", "manager")
"""


def rows(backup):
    with zipfile.ZipFile(backup) as archive:
        return {name: sorted(archive.open(name)) for name in archive.namelist() if name.startswith("tables/")}


@pytest.fixture(scope="module")
def stack():
    with Stack(GOLDTHREAD_URL=PUBLIC, **PASSWORDS) as stack:
        stack.start_database()
        stack.start("broker", None, "--bind", "127.0.0.1")
        for service in ("database", "broker"):
            stack.wait_until_healthy(service)

        laptop = Server(stack.folder / "laptop")
        laptop.run("shell", "--no-imports", "-c", STUDY)
        laptop.run("backup", stack.folder / "laptop.zip")
        stack.web = Server(stack.folder / "web", **stack.services["web"]["environment"])
        stack.web.run("restore", stack.folder / "laptop.zip")
        stack.web.run("backup", stack.folder / "server.zip")

        stack.start("web")
        assert wait_until(lambda: "/sign-in/" in stack.log("web"), seconds=120), stack.log("web")
        assert not stack.is_healthy("web")
        assert not stack.is_healthy("worker", "first")
        stack.workers = [stack.start("worker", name) for name in ("first", "second")]
        for service, name in (("worker", "first"), ("worker", "second"), ("web", None)):
            stack.wait_until_healthy(service, name)
        stack.url = f"http://127.0.0.1:{stack.ports['8000']}"
        yield stack


def signed_in(stack, user):
    """The headers of a browser's requests, as the proxy passes them on."""
    link = stack.web.login_link(user)
    assert link.startswith(f"{PUBLIC}/sign-in/")
    cookies = requests.get(link.replace(PUBLIC, stack.url), headers=PROXY, allow_redirects=False, timeout=60).cookies
    assert all(cookie.secure for cookie in cookies)
    [token] = [cookie.value for cookie in cookies if cookie.name.endswith("csrf")]
    jar = "; ".join(f"{cookie.name}={cookie.value}" for cookie in cookies)
    return PROXY | {"Cookie": jar, "X-CSRFToken": token, "Origin": PUBLIC}


@pytest.fixture(scope="module")
def manager(stack):
    return signed_in(stack, "boss")


@pytest.mark.parametrize("missing", PASSWORDS)
def test_there_is_no_default_password(missing):
    result = read_config(**PASSWORDS | {missing: ""})
    assert result.returncode != 0
    assert missing in result.stderr


def test_only_the_web_server_is_published_on_loopback_and_it_is_not_root(stack):
    published = [(name, port["host_ip"]) for name, each in stack.services.items() for port in each.get("ports", [])]
    assert published == [("web", "127.0.0.1")]
    assert re.findall(r"^USER (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE) == ["1000"]


def test_a_backup_moves_to_the_external_database_and_back_unchanged(stack):
    back = Server(stack.folder / "back")
    back.run("restore", stack.folder / "server.zip")
    back.run("backup", stack.folder / "back.zip")
    laptop, server, again = (rows(stack.folder / f"{name}.zip") for name in ("laptop", "server", "back"))
    assert laptop == server == again
    assert "Émile".encode() in b"".join(laptop["tables/corpus_post.tsv"])
    assert len({(stack.folder / name / "secret-key").read_text() for name in ("laptop", "web", "back")}) == 1


def test_djangos_deployment_check_is_clean(stack):
    del stack.web.environment["DJANGO_ALLOW_ASYNC_UNSAFE"]  # which only the browser tests set
    result = stack.web.run("check", "--deploy", "--fail-level", "WARNING")
    assert result.stdout == "System check identified no issues (0 silenced).\n"


def test_plain_http_is_sent_to_the_public_url_and_other_hosts_are_refused(stack):
    plain = requests.get(f"{stack.url}/sign-in/", allow_redirects=False, timeout=60)
    assert (plain.status_code, plain.headers["Location"]) == (301, f"{PUBLIC}/sign-in/")
    assert requests.get(stack.url, headers=PROXY | {"Host": "other.example.org"}, timeout=60).status_code == 400


def test_an_invitation_has_the_public_url(stack, manager):
    url = f"{stack.url}/api/projects/news/invitations/"
    response = requests.post(url, json={"roles": ["annotator"]}, headers=manager, timeout=60)
    assert f"{PUBLIC}/join/" in response.text


def test_two_workers_with_separate_data_folders_share_one_import(stack, manager):
    def is_held_up(worker):
        cursor.execute("SELECT pg_stat_clear_snapshot()")
        cursor.execute("SELECT client_port FROM pg_stat_activity WHERE wait_event_type = 'Lock'")
        waiting = {port for (port,) in cursor}
        with suppress(psutil.NoSuchProcess):
            sockets = [each for child in worker.children() for each in child.net_connections()]
            return any(each.laddr.port in waiting for each in sockets)

    def progress():
        return requests.get(f"{url}{started['id']}/", headers=manager, timeout=60).json()

    page = "<title>Teil {0}</title><article><h1>Teil {0}</h1><p>{1}</p></article>"
    files = [("files", (f"{n}.html", page.format(n, f"Der Rat tagte am {n}. Mai lange. " * 30))) for n in range(1, 4)]
    url, given = f"{stack.url}/api/projects/news/imports/", stack.services["web"]["environment"]
    with closing(psycopg2.connect(given["DATABASE_URL"], password=given["PGPASSWORD"])) as connection:
        cursor = connection.cursor()
        cursor.execute("LOCK corpus_document IN SHARE MODE")  # so that each is caught with a page in hand
        started = requests.post(url, files=files, headers=manager, timeout=60).json()
        assert wait_until(lambda: all(map(is_held_up, stack.workers)), seconds=120)
    assert wait_until(lambda: progress()["finished"], seconds=120)
    assert (progress()["counts"]["new"], progress()["failures"]) == (3, [])
    assert not (stack.folder / "first/database").exists()
