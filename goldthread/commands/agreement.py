import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from goldthread.services import connected


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--project", metavar="SLUG", required=True)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", dest="format", action="store_const", const="json", help="the same as --format json")
    form.add_argument(
        "--format",
        type=str.lower,
        choices=("html", "json", "csv", "latex"),
        help="print the whole report (default: a table of the pairs)",
    )
    form.add_argument("--output", metavar="FOLDER", type=Path, help="write the report there in every format")


def run(args: Namespace) -> None:
    with connected():
        from annotator.agreement.files import FILES, as_text
        from annotator.agreement.report import project_report, write_report
        from corpus.projects import find_project

        report = project_report(find_project(args.project))
        if args.output:
            print(*write_report(report, args.output), sep="\n")
        else:
            sys.stdout.write(FILES[args.format].render(report) if args.format else as_text(report))
