"""Timing keys, scrolling and saving in an open editor."""

import json
import uuid
from typing import NamedTuple

from playwright.sync_api import BrowserContext, Page, Request

from benchmarks.editor.installation import VIEWPORT, script, wait_until_ready, wait_until_saved
from benchmarks.editor.texts import LARGE_ENTITY, LARGE_NAMES

FRAME_MS = 1000 / 60
SCROLL_PIXELS = 12_000
SCROLL_PIXELS_A_SECOND = 3_000
# A quick annotator's pause. It also keeps keys from falling in step with the frames.
PAUSE_MS = 100


class KeyTime(NamedTuple):
    paint: float
    work: float  # without the wait for the next frame


class Save(NamedTuple):
    body: bytes
    answer_bytes: int
    server_ms: float


def open_editor(context: BrowserContext, url: str) -> Page:
    page = context.new_page()
    page.goto(url)
    wait_until_ready(page)
    page.evaluate(script("timing.js"))
    return page


def time_links(page: Page, count: int) -> tuple[dict[str, list[KeyTime]], list[Save]]:
    """Select a word, link it to the first candidate, and undo that."""
    times: dict[str, list[KeyTime]] = {"A key that does nothing": [], "Link": [], "Undo of a link": []}
    saves = []
    for n in range(count):
        times["A key that does nothing"].append(_time_key(page, "F9", changes_text=False))
        page.mouse.dblclick(*page.evaluate("(n) => timing.freeWord(n)", n))
        with page.expect_request_finished(lambda sent: sent.method == "POST" and "/changes/" in sent.url) as saving:
            times["Link"].append(_time_key(page, "1"))
        saves.append(_save(saving.value))
        times["Undo of a link"].append(_time_key(page, "z"))
    return times, saves


def time_merges(page: Page, count: int) -> dict[str, list[KeyTime]]:
    """Merge one large entity into the other from its first mention, and undo that."""
    merged, kept = LARGE_NAMES
    times: dict[str, list[KeyTime]] = {"Merge": [], "Undo of a merge": []}
    for _ in range(count):
        page.keyboard.type(f"q{merged[:3]}\n")
        page.keyboard.type(f"m{kept[:3]}")
        times["Merge"].append(_time_key(page, "Enter"))
        size = page.evaluate("goldthread.editor.layer.spansOf(goldthread.editor.entity).size")
        if size != 2 * LARGE_ENTITY:
            raise RuntimeError(f"The merged entity has {size} mentions.")
        times["Undo of a merge"].append(_time_key(page, "z"))
    return times


def dropped_frames(page: Page) -> tuple[int, int]:
    """How many frames the page's own thread missed while the wheel scrolled it fast, and of how many."""
    page.evaluate(script("timing.js"))
    page.evaluate("timing.watchFrames()")
    gesture = {"x": VIEWPORT["width"] * 0.6, "y": VIEWPORT["height"] / 2, "gestureSourceType": "mouse"}
    gesture |= {"yDistance": -SCROLL_PIXELS, "speed": SCROLL_PIXELS_A_SECOND}
    page.context.new_cdp_session(page).send("Input.synthesizeScrollGesture", gesture)
    frames = [max(round(gap / FRAME_MS), 1) for gap in page.evaluate("timing.gaps")]
    scrolled = page.evaluate("Math.max(scrollY, ...[...document.querySelectorAll('.pane')].map((p) => p.scrollTop))")
    if scrolled < SCROLL_PIXELS / 2:
        raise RuntimeError(f"The page scrolled by only {scrolled} pixels.")
    return sum(frames) - len(frames), sum(frames)


def count_queries(layer_id: int, save: Save) -> int:
    """Send a change that was undone once more, through the whole Django stack in this process."""
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from annotator.models import Layer

    layer = Layer.objects.get(pk=layer_id)
    client = Client(HTTP_HOST="127.0.0.1")
    assert layer.user
    client.force_login(layer.user)
    change = json.loads(save.body) | {"id": str(uuid.uuid4())}
    with CaptureQueriesContext(connection) as queries:
        answer = client.post(f"/api/layers/{layer.pk}/changes/?since={layer.version}", change, "application/json")
    if answer.status_code != 200:
        raise RuntimeError(f"The change was refused: {answer.content!r}")
    return len(queries)


def _time_key(page: Page, key: str, *, changes_text: bool = True) -> KeyTime:
    page.wait_for_timeout(PAUSE_MS)
    page.evaluate("(changesText) => timing.watchKey(changesText)", changes_text)
    page.keyboard.press(key)
    time = KeyTime(**page.evaluate("timing.key"))
    wait_until_saved(page)
    return time


def _save(request: Request) -> Save:
    timing = request.timing
    answer_bytes = request.sizes()["responseBodySize"]
    return Save(request.post_data_buffer or b"", answer_bytes, timing["responseStart"] - timing["requestStart"])
