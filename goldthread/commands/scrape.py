"""`goldthread scrape`: print the threads of URLs or files."""

import argparse
import sys

from coref.formats.goldthread import json_line
from coref.thread_json import thread_to_json
from corpus.sources import Skipped, add_option_arguments, options_from_arguments, read_sources


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help="a URL, a feed, a file, a folder or a zip")
    add_option_arguments(parser)


def run(args: argparse.Namespace) -> None:
    failed = False
    for result in read_sources(args.sources, options_from_arguments(args)):
        if isinstance(result, Skipped):
            failed |= result.failed
            print(f"{'Failed' if result.failed else 'Left out'}: {result.source}: {result.reason}", file=sys.stderr)
            continue
        thread = result.document.thread
        sys.stdout.buffer.write(json_line(thread_to_json(thread)).encode(errors="backslashreplace"))
        sys.stdout.buffer.flush()
        for note in filter(None, [thread.incomplete, *result.notes]):
            print(f"Note: {result.provenance.source}: {thread.id}: {note}", file=sys.stderr)
    if failed:
        sys.exit(1)
