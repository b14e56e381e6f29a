"""A real server with a data folder of its own, whose database this process can use too."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from playwright.sync_api import Browser, BrowserContext, Page, ViewportSize

from goldthread.services import connected
from tests.server import Server

VIEWPORT = ViewportSize(width=1440, height=900)


@contextmanager
def running() -> Iterator[Server]:
    # Playwright runs an event loop in the calling thread, which Django would take for an asynchronous caller.
    # The environment is put back afterwards, because Label Studio is a Django project too.
    with Server() as server, patch.dict(os.environ, server.environment, DJANGO_ALLOW_ASYNC_UNSAFE="true"), connected():
        yield server


def signed_in(browser: Browser, server: Server, user: str) -> BrowserContext:
    from corpus.accounts import find_user, sign_in_path

    context = browser.new_context(base_url=server.url, viewport=VIEWPORT)
    context.set_default_timeout(120_000)
    page = context.new_page()
    page.goto(sign_in_path(find_user(user)))
    page.close()
    return context


def wait_until_ready(page: Page) -> None:
    """Until the editor has its tokens too, which come after the text."""
    page.wait_for_selector("body[data-ready]", state="attached")
    while not page.evaluate("goldthread.editor.tokens.loaded"):
        page.wait_for_timeout(50)


def wait_until_saved(page: Page) -> None:
    page.wait_for_selector("#save-state[data-state=saved]", state="attached")


def script(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")
