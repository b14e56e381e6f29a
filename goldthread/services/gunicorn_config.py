"""The web server's settings: `gunicorn --config python:goldthread.services.gunicorn_config`."""

import os
import resource
from typing import Any

_OPEN_FILES = 10_000

wsgi_app = "goldthread.wsgi:application"
preload_app = True
# A process for each core, for throughput; threads, so that a slow export holds up nobody's save.
workers = max(2, min(os.cpu_count() or 1, 4))
worker_class = "gthread"
threads = 4
keepalive = 30
timeout = 120
graceful_timeout = 3
loglevel = "warning"
control_socket_disable = True


def on_starting(arbiter: object) -> None:
    # Each file of an upload stays open for the request, and the usual limit is 1,024 (on macOS, 256).
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _OPEN_FILES)), hard))
    from goldthread.warming import warm_code  # the application has set Django up by now

    warm_code()


def post_worker_init(worker: Any) -> None:
    from goldthread.warming import warm_connection

    # Connections belong to threads, and the pool starts a second thread only while the first is busy.
    worker.tpool.submit(warm_connection)
