"""`goldthread restore PATH`"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from coref.errors import GoldthreadError
from goldthread.backups import backup_file
from goldthread.home import Home
from goldthread.services import connected, server_lock


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="PATH", help="a file that `goldthread backup` made")
    parser.add_argument(
        "--replace", action="store_true", help="go ahead though there are projects here, after backing them up"
    )


def run(args: Namespace) -> None:
    home = Home.from_environment()
    if url := server_lock.running_url(home):
        raise GoldthreadError(f"The server is running, at {url}. Stop it, and restore then. Nothing was changed.")
    with backup_file.opened(args.path) as backup, server_lock.held(home), connected(migrate=False):
        from goldthread.backups.restoring import restore

        restored = restore(backup, home, replace=args.replace)
    if restored.replaced:
        print(f"What was here before is saved as {restored.replaced}", file=sys.stderr)
    if restored.erased_again:
        print(f"Comments erased since that backup, and now again: {restored.erased_again:,}", file=sys.stderr)
    print(f"Restored the backup of {backup.manifest.made}. Everyone has to sign in again.")
