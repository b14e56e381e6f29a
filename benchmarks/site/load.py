"""Annotators who save over HTTP at their own pace, whether or not the server keeps up.

They share the machine with the server, so they speak only as much HTTP as its answers need.
"""

import asyncio
import json
import random
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle, pairwise
from typing import Any
from uuid import uuid4

_LENGTH = re.compile(rb"(?i)\r\ncontent-length: (\d+)")
_PATIENCE_SECONDS = 10

# A new entity, a second mention, a name, and all of it deleted. The title has no other mentions.
_MENTION = {"entity": "timed", "origin": "hand"}
_ONE: dict[tuple[str, str], Any] = {("entity", "timed"): {}, ("mention", "title:0-3"): _MENTION}
_TWO = _ONE | {("mention", "title:4-10"): _MENTION}
EDITS = [
    [
        {"kind": kind, "key": key, "before": before.get((kind, key)), "after": after.get((kind, key))}
        for kind, key in before | after
        if before.get((kind, key)) != after.get((kind, key))
    ]
    for before, after in pairwise([{}, _ONE, _TWO, _TWO | {("entity", "timed"): {"name": "Thread"}}, {}])
]


def change(records: list[Any]) -> Any:
    return {"id": str(uuid4()), "label": "Edit", "records": records}


@dataclass
class Annotator:
    path: str
    headers: dict[str, str]
    version: int
    edits: Any = field(default_factory=lambda: cycle(EDITS))

    def next_request(self) -> bytes:
        body = json.dumps(change(next(self.edits)))
        headers = self.headers | {"Content-Type": "application/json", "Content-Length": str(len(body))}
        lines = [f"POST {self.path}?since={self.version} HTTP/1.1", *(f"{k}: {v}" for k, v in headers.items())]
        return "\r\n".join([*lines, "", body]).encode()


@dataclass
class Saves:
    seconds: list[float] = field(default_factory=list)  # from when each was due, so waiting for an earlier one counts
    errors: list[str] = field(default_factory=list)


def save_each_second(annotators: Sequence[Annotator], port: int, seconds: int) -> Saves:
    saves = Saves()

    async def all_at_once() -> None:
        start = time.perf_counter() + 0.2
        await asyncio.gather(*(_work(each, port, start, seconds, saves) for each in annotators))

    asyncio.run(all_at_once())
    return saves


async def _work(annotator: Annotator, port: int, start: float, seconds: int, saves: Saves) -> None:
    """Saves at a random moment of each second, on one connection, and stops at the first error."""
    chance = random.Random(f"{annotator.path} {annotator.version}")
    writer = None
    try:
        for second in range(seconds):
            due = start + second + chance.random()
            await asyncio.sleep(due - time.perf_counter())
            if writer is None:
                reader, writer = await asyncio.open_connection("127.0.0.1", port)
            writer.write(annotator.next_request())
            async with asyncio.timeout(_PATIENCE_SECONDS):
                annotator.version = await _new_version(reader, annotator.version)
            saves.seconds.append(time.perf_counter() - due)
    except (OSError, EOFError, ValueError) as error:
        saves.errors.append(repr(error))
    finally:
        if writer:
            writer.close()


async def _new_version(reader: asyncio.StreamReader, version: int) -> int:
    head = await reader.readuntil(b"\r\n\r\n")
    length = _LENGTH.search(head)
    body = await reader.readexactly(int(length[1]) if length else 0)
    if not head.startswith(b"HTTP/1.1 200") or json.loads(body)["version"] != version + 1:
        raise ValueError(f"{head.splitlines()[0]!r} {body[:200]!r}")
    return version + 1
