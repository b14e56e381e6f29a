"""People at work, over HTTP. As the editor does, each sends a request again until it gets an answer."""

import json
from collections.abc import Callable
from contextlib import suppress
from random import Random
from threading import Event
from typing import Any
from uuid import uuid4

import requests

from benchmarks.faults import study

_CSRF_TOKEN = "a" * 32
_CHANGES_A_FINISH = 40


class Person:
    def __init__(self, url: str, account: dict[str, Any], given_up: Event) -> None:
        self._url, self._given_up = url, given_up
        self._session = requests.Session()
        self._session.trust_env = False
        self._session.cookies.update(account["cookies"] | {account["csrf_cookie"]: _CSRF_TOKEN})
        self._session.headers["X-CSRFToken"] = _CSRF_TOKEN

    def ask(self, method: str, path: str, on_silence: Callable[[], object] = bool, **body: Any) -> Any:
        """A refusal raises, since nothing that these people send is wrong."""
        while True:
            with suppress(requests.RequestException):
                response = self._session.request(method, f"{self._url}/api/{path}", timeout=30, **body)
                if response.status_code < 300:
                    return response.json()
                if response.status_code < 500:
                    raise RuntimeError(f"{method} {path} was refused: {response.status_code} {response.text[:300]}")
            if self._given_up.wait(0.2):
                raise RuntimeError(f"{method} {path} got no answer")
            on_silence()


class Editor:
    """Adds and deletes mentions in a layer of their own, and keeps what the server has confirmed."""

    def __init__(self, person: Person, layer: int) -> None:
        self._person, self._random = person, Random(layer)
        self.layer = layer
        self.confirmed: list[str] = []  # the changes' ids, in order
        self.records: dict[tuple[str, str], Any] = {}
        self.resent: set[str] = set()
        self.replayed = 0

    def work(self, stop: Event) -> None:
        while not stop.wait(self._random.uniform(0, 1)):
            change = self._next_change()
            self._send(change)
            self.confirmed.append(change["id"])
            for record in change["records"]:
                self.records[record["kind"], record["key"]] = record["after"]
            if self._random.random() < 0.05:  # as when the answer is lost on its way back
                self._send(change)
                self.replayed += 1
            if len(self.confirmed) % _CHANGES_A_FINISH == 0:  # Each of these queues an agreement job.
                seen = {"version": len(self.confirmed), "edition": 1}
                self._person.ask("POST", f"layers/{self.layer}/finish/", json=seen)
                self._person.ask("POST", f"layers/{self.layer}/reopen/", json={})

    def _send(self, change: dict[str, Any]) -> None:
        path = f"layers/{self.layer}/changes/?since={len(self.confirmed)}"
        self._person.ask("POST", path, lambda: self.resent.add(change["id"]), json=change)

    def _next_change(self) -> dict[str, Any]:
        start = 5 * self._random.randrange(100)
        span, entity = f"article:{start}-{start + 3}", f"e{start}"
        values = {("entity", entity): {"name": str(uuid4())}, ("mention", span): {"entity": entity, "origin": "hand"}}
        records = [
            {
                "kind": kind,
                "key": key,
                "before": (before := self.records.get((kind, key))),
                "after": None if before else new,
            }
            for (kind, key), new in values.items()
        ]
        return {"id": str(uuid4()), "label": "Edit", "records": records}


class Manager:
    """Uploads threads, so that import and pre-annotation jobs are always under way."""

    def __init__(self, person: Person, has_backlog: Callable[[], bool]) -> None:
        self._person, self._has_backlog = person, has_backlog
        self.confirmed: list[str] = []  # the threads' ids

    def work(self, stop: Event) -> None:
        while not stop.wait(0.5):
            if not self._has_backlog():
                names = [f"upload-{len(self.confirmed) + number}" for number in range(2)]
                lines = "\n".join(json.dumps(study.thread(name, comments=10)) for name in names)
                self._person.ask("POST", f"projects/{study.SLUG}/imports/", files={"files": ("threads.jsonl", lines)})
                self.confirmed += names
