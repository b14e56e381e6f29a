"""Playwright on Chromium, for browser tests and benchmarks."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

_PROGRAMS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_THROW_ON_VIOLATION = """document.addEventListener("securitypolicyviolation", (event) => {
    throw new Error(`Content Security Policy: ${event.violatedDirective} refused ${event.blockedURI}`);
})"""


def system_chromium() -> str | None:
    return next(filter(None, map(shutil.which, _PROGRAMS)), None)


def is_installed() -> bool:
    with sync_playwright() as playwright:
        return bool(system_chromium()) or Path(playwright.chromium.executable_path).exists()


@contextmanager
def launched() -> Iterator[Browser]:
    """The system's Chromium, else the one that `playwright install` fetched."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=system_chromium(), args=_OFFLINE)
        try:
            yield browser
        finally:
            browser.close()


def new_page(browser: Browser, base_url: str, errors: list[str]) -> Page:
    """A page with cookies of its own. Uncaught errors and breaches of the security policy are added to `errors`."""
    context = browser.new_context(base_url=base_url, viewport={"width": 1280, "height": 720})
    context.add_init_script(_THROW_ON_VIOLATION)
    context.on("weberror", lambda event: errors.append(event.error.stack or event.error.message))
    return context.new_page()
