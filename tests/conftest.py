"""Real services for tests. Each starts only when a test asks for it, and is this run's alone."""

import os
from contextlib import ExitStack

import pytest

from goldthread.services import broker, connected
from tests.server import Server

# Playwright keeps an event loop in the main thread, which Django would take for asynchronous code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment, django_db_blocker):
    """Behind `db` and `transactional_db`: the embedded database, and a broker with no worker."""
    with ExitStack() as stack:
        with django_db_blocker.unblock():
            installation = stack.enter_context(connected())
        stack.callback(broker.start(installation.home).stop)
        yield


@pytest.fixture(scope="session")
def server():
    """A whole installation, apart from `db`'s. Tests share it, so each uses project names of its own."""
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    from tests import chromium

    with chromium.launched() as launched:
        yield launched


@pytest.fixture
def new_page(server, browser):
    """Opens signed-out pages on `server`. The test fails if one throws or breaks the security policy."""
    from tests import chromium

    errors = []
    yield lambda: chromium.new_page(browser, server.url, errors)
    for context in browser.contexts:
        context.close()
    assert errors == []


@pytest.fixture
def sign_in(server, new_page):
    def open_as(user):
        page = new_page()
        page.goto(server.login_link(user))
        return page

    return open_as
