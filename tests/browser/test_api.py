"""The API on a real server: the manual's script, and the page that browses it."""

import hashlib
import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

MANUAL = Path(__file__).parents[2] / "docs/api.md"


@pytest.fixture(scope="module")
def admin(server):
    server.run("createsuperuser", "--noinput", "--username", "api-admin", "--email", "")
    return "api-admin"


def test_the_manuals_script_goes_from_import_to_release(server, admin, tmp_path):
    (script,) = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    environment = os.environ | {"GOLDTHREAD_TOKEN": server.run("api-token", admin).stdout.strip()}
    command = [sys.executable, "-c", script, server.url]
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=180)
    assert result.returncode == 0, result.stderr

    saved = tmp_path / "v1.0.zip"
    assert result.stdout.strip() == hashlib.sha256(saved.read_bytes()).hexdigest()
    with zipfile.ZipFile(saved) as archive:
        (gold,) = (name for name in archive.namelist() if re.search(r"gold/.*train\.jsonl$", name))
        (entity,) = json.loads(archive.read(gold))["entities"]
    assert [mention["post"] for mention in entity["mentions"]] == ["article", "c1", "c1"]


def test_a_request_is_tried_on_the_browsing_page(sign_in, admin):
    page = sign_in(admin)
    page.goto("/api/docs/")
    operation = page.locator("#operations-projects-postProjects")
    operation.get_by_text("Make a project").click()
    operation.get_by_role("button", name="Try it out").click()
    operation.locator("textarea").fill('{"name": "Tried out"}')
    operation.get_by_role("button", name="Execute").click()
    expect(operation.locator(".live-responses-table")).to_contain_text('"slug": "tried-out"')
