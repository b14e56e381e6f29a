"""`goldthread worker`: one more worker for a server that runs elsewhere."""

import os
import sys
import time
from argparse import ArgumentParser, Namespace

from coref import downloads
from coref.errors import GoldthreadError
from goldthread.services import connected


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "It needs the server's DATABASE_URL and CELERY_BROKER_URL, and the same release of Goldthread."


def run(args: Namespace) -> None:
    if not (os.environ.get("DATABASE_URL") and os.environ.get("CELERY_BROKER_URL")):
        raise GoldthreadError(
            "A worker needs the server's DATABASE_URL and CELERY_BROKER_URL. Without them, `serve` runs its own."
        )
    downloads.english_model()
    with connected(migrate=False):
        from django.db import connection

        from goldthread.health import check_broker
        from goldthread.services import migrating, worker

        check_broker()
        # Only the server migrates: a worker that was upgraded first would change the tables under it.
        migrating.refuse_a_newer_database()
        if not migrating.is_current():
            print("Waiting for a server of this release to update the database…", file=sys.stderr, flush=True)
            while not migrating.is_current():
                time.sleep(1)
        connection.close()
    print("The worker is running. Ctrl-C stops it.", file=sys.stderr, flush=True)
    worker.main()
