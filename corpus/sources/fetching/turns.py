"""The delay between two requests to one host, within one process."""

import threading
import time

_next_turn: dict[str, float] = {}
_lock = threading.Lock()


def take_turn_in_process(host: str, delay: float) -> None:
    with _lock:
        now = time.monotonic()
        turn = max(now, _next_turn.get(host, now))
        _next_turn[host] = turn + delay
    time.sleep(turn - now)
