"""`goldthread serve`"""

import argparse
import signal
import sys
from contextlib import suppress

from goldthread.services import server

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=_port, default=8000, metavar="N", help="default: 8000; 0 takes any free port")
    parser.add_argument(
        "--host",
        choices=(server.LOOPBACK, server.EVERY_ADDRESS),
        default=server.LOOPBACK,
        help=f"{server.EVERY_ADDRESS} is for a container, or a network that only the proxy can reach",
    )
    parser.add_argument("--no-worker", action="store_true", help="leave jobs to `goldthread worker`")


def run(args: argparse.Namespace) -> None:
    for number in _STOP_SIGNALS:
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # As under nohup.
            signal.signal(number, _interrupt_once)
    with suppress(KeyboardInterrupt), server.running(args.host, args.port, with_worker=not args.no_worker) as started:
        print(f"Goldthread is running, with its data in {started.installation.home.path}.", file=sys.stderr)
        print("Ctrl-C stops it. Sign in with this link, which works once:", file=sys.stderr)
        print(started.sign_in_link, flush=True)
        started.supervise()


def _interrupt_once(*_: object) -> None:
    """A second Ctrl-C must not cut the shutdown short, and leave processes behind."""
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)
