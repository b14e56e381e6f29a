"""The editor as the scripted annotator meets it: what can be seen, and keys and a mouse whose every use is counted."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

from playwright.sync_api import Page

from annotator.records import parse_span
from benchmarks.editor.installation import script, wait_until_ready
from coref.document import Span

SCROLLING = "Scrolling"


@dataclass(frozen=True)
class Suggestion:
    span: Span
    key: str
    chain: str
    entity: str | None  # the one it would join; none if it starts one
    on_screen: bool
    sentence_end: int


@dataclass(frozen=True)
class Sight:
    cursor: Span | None
    on: str | None  # "mention", "suggestion" or "text"
    resizing: Span | None  # what Enter would resize to the selection
    resumes: Span | None  # where Enter would go on with the review
    digits: list[str]
    mentions: dict[Span, str]
    suggestions: dict[Span, Suggestion]  # those still open, in reading order


class Screen:
    """A key, a click, a double click, a drag and a turn of the wheel by up to a screenful are one action each.

    So is a key or a click with Shift held; `shifted` says how many of those there were.
    """

    def __init__(self, page: Page) -> None:
        self.page = page
        self.actions: Counter[str] = Counter()  # by cause
        self.shifted = 0
        wait_until_ready(page)
        page.evaluate(script("screen.js"))

    def look(self) -> Sight:
        seen = self._eyes("look")
        cursor, resizing, resumes = (
            seen[name] and parse_span(seen[name]) for name in ("cursor", "resizing", "resumes")
        )
        suggestions = [
            Suggestion(parse_span(s["key"]), s["key"], s["chain"], s["entity"], s["onScreen"], s["sentenceEnd"])
            for s in seen["suggestions"]
        ]
        mentions = {parse_span(key): entity for key, entity in seen["mentions"].items()}
        return Sight(cursor, seen["on"], resizing, resumes, seen["digits"], mentions, {s.span: s for s in suggestions})

    def press(self, key: str, cause: str) -> None:
        self.actions[cause] += 1
        self.shifted += key.startswith("Shift+")
        self.page.keyboard.press(key)

    def click(self, point: list[float], cause: str) -> None:
        self.actions[cause] += 1
        self.page.mouse.click(point[0], point[1])

    def shift_click(self, point: list[float], cause: str) -> None:
        self.shifted += 1
        self.page.keyboard.down("Shift")
        self.click(point, cause)
        self.page.keyboard.up("Shift")

    def point_on(self, suggestion: Suggestion) -> list[float] | None:
        """Where one click reaches it."""
        return self._eyes("pointOn", suggestion.key) if suggestion.on_screen else None

    def select(self, span: Span, cause: str) -> None:
        mouse = self.page.mouse
        while "wheel" in (where := self._eyes("locate", {"post": span.post, "start": span.start, "end": span.end})):
            self.actions[SCROLLING] += 1
            mouse.move(*where["at"])
            mouse.wheel(0, where["wheel"])
            self._eyes("settle")
        self.actions[cause] += 1
        if where["isWord"]:
            mouse.dblclick(*where["from"])
        else:
            mouse.move(*where["from"])
            mouse.down()
            mouse.move(*where["to"])
            mouse.up()

    def link_from_list(self, entity: str, cause: str) -> bool:
        """Click the entity's Link button in the side panel, if its row is in sight."""
        row = self._eyes("rowInList", entity)
        if row:
            self.page.mouse.move(*row)
            self.actions[cause] += 1
            self.page.click("#entities .entity:hover .link")
        return bool(row)

    def link_by_search(self, entity: str, cause: str) -> None:
        """Type the entity's name until it is in sight. A capital opens the search with that letter."""
        label = self._eyes("label", entity)
        letters = re.search("[A-Za-z].*", label)
        # A digit typed first would choose a row, so a name without letters needs a space before it.
        opening, rest = (f"Shift+{letters[0][0].upper()}", letters[0][1:]) if letters else ("/", f" {label}")
        self.press(opening, cause)
        for letter in rest:
            if self.page.input_value("dialog[open] input").strip() and self._eyes("result", entity):
                break
            self.actions[cause] += 1
            self.page.keyboard.type(letter)
        result = self._eyes("result", entity)
        if result["isFirst"]:
            self.press("Enter", cause)
        else:
            self.click(result["at"], cause)
        self.page.wait_for_selector("dialog", state="detached")

    def _eyes(self, name: str, argument: object = None) -> Any:
        # As JSON text, because Playwright's own encoding of a large value is slow.
        call = f"async (argument) => JSON.stringify(await eyes.{name}(argument), (_, value) => value ?? null)"
        return json.loads(self.page.evaluate(call, argument))
