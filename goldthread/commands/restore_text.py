"""`goldthread restore-text RELEASE OUT`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from annotator.releases.restoring import restore_text
from coref.errors import GoldthreadError
from coref.formats import WRITABLE, find_format
from coref.privacy.text_free import NOT_FOUND
from coref.report import Report
from corpus.sources import add_option_arguments, options_from_arguments

_SHOWN_OF_EACH_KIND = 5


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("release", metavar="RELEASE", type=Path, help="a text-free release: its zip, or its folder")
    parser.add_argument("output", metavar="OUT", type=Path, help="a folder for the layers with their text")
    parser.add_argument(
        "--format", default="goldthread", metavar="F", help=f"{', '.join(WRITABLE)} (default: %(default)s)"
    )
    parser.add_argument(
        "--source",
        action="extend",
        nargs="+",
        default=[],
        help="files, folders or URLs that have the text (default: fetch the release's URLs)",
    )
    add_option_arguments(parser)


def run(args: Namespace) -> None:
    format, report = find_format(args.format), Report()
    count = restore_text(args.release, args.source, options_from_arguments(args), args.output, format, report)
    args.output.mkdir(parents=True, exist_ok=True)
    saved = args.output / "restoring-report.txt"
    saved.write_text(report.as_text(), encoding="utf-8", errors="replace")
    print(report.as_text(_SHOWN_OF_EACH_KIND), end="", file=sys.stderr)
    print(f"Restored {count:,} document{'s' * (count != 1)} to {args.output}.", file=sys.stderr)
    if missing := report.counts().get(NOT_FOUND):
        raise GoldthreadError(f"This is not the whole release. Texts that no source has: {missing:,}. See {saved}.")
