"""`goldthread backup PATH`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from goldthread.services import connected


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="PATH", help="the file to write; the server may go on running")


def run(args: Namespace) -> None:
    with connected(migrate=False):
        from goldthread.backups.writing import back_up

        back_up(args.path)
    print(f"Saved {args.path} ({args.path.stat().st_size / 1e6:,.1f} MB)")
