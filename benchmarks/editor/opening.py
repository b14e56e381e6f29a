"""How long a page takes to open, as the peers' drivers time it: in a new browser, with a cold cache."""

import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import StorageState

from benchmarks.editor.installation import VIEWPORT, script
from tests.chromium import launched

# Marks are made only for the text near the screen, so the editor is held to more: its panels are painted too.
EDITOR_IS_OPEN = "document.querySelector('body[data-ready] main .mention') !== null"
# A new browser is busy with itself for a moment, which the peers' drivers spend on loading their annotations.
BROWSER_START_SECONDS = 0.5


def static_page_is_open(mentions: int) -> str:
    return f"document.querySelectorAll('.mark').length >= {mentions}"


def time_to_open(url: str, is_open: str, cookies: StorageState) -> float:
    """Milliseconds from the start of navigation until a frame in which `is_open` holds has been painted."""
    with launched() as browser:
        context = browser.new_context(viewport=VIEWPORT, storage_state=cookies)
        # Any route turns the cache off, and sends each request past the driver, as it does for the peers.
        context.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), lambda route: route.abort())
        context.add_init_script(f"{script('timing.js')}; window.opened = timing.painted(() => {is_open});")
        time.sleep(BROWSER_START_SECONDS)
        page = context.new_page()
        page.goto(url, wait_until="commit")
        return page.evaluate("opened")["at"]


@contextmanager
def serving(pages: dict[str, str]) -> Iterator[str]:
    """The address under which these pages are found by name."""
    bodies = {f"/{name}": page.encode() for name, page in pages.items()}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200 if self.path in bodies else 404)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(bodies.get(self.path, b""))

        def log_message(self, *_: object) -> None:
            """Not on the terminal."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
