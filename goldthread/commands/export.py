"""`goldthread export --project SLUG --output PATH`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from coref.formats import WRITABLE, Format, find_format, format_for_suffix
from goldthread.services import connected

SHOWN_OF_EACH_KIND = 5


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--project", required=True, metavar="SLUG")
    parser.add_argument("--layer", default="gold", metavar="gold|model|USER", help="(default: gold)")
    parser.add_argument("--format", metavar="F", help=f"{', '.join(WRITABLE)} (default: conll2012)")
    parser.add_argument("--output", required=True, type=Path, metavar="PATH", help="a folder for brat, webanno and apf")
    parser.add_argument("--max-tokens", type=int, metavar="N", help="split longer threads, repeating the article")
    add_content_arguments(parser)


def add_content_arguments(parser: ArgumentParser, *, text_free: bool = False) -> None:
    """Those that a release has too."""
    parser.add_argument("--singletons", choices=("keep", "drop"), help="(default: as the project's scheme says)")
    choices = [
        ("--replace-handles", "handles", "put commenters' pseudonyms into the text too"),
        ("--keep-names", "names", "write commenters' names in place of pseudonyms"),
        *[("--no-text", "no-text", "give offsets, checksums and source URLs in place of the text")] * text_free,
    ]
    privacy = parser.add_mutually_exclusive_group()
    for flag, value, summary in choices:
        privacy.add_argument(flag, dest="privacy", action="store_const", const=value, help=summary)


def run(args: Namespace) -> None:
    format = find_format(args.format or "conll2012")
    with connected():
        from annotator.exports.selection import NO_GOLD
        from annotator.exports.writing import ExportOptions, export
        from corpus.projects import find_project

        options = ExportOptions(args.layer, format.name, args.singletons, args.privacy or "pseudonyms", args.max_tokens)
        count, report, report_path = export(find_project(args.project), options, args.output)

    lines = [f"Wrote {count:,} document{'s' * (count != 1)} to {args.output}, as {format.title}."]
    if not args.format and (named := _other_format(args.output, format)):
        lines.append(f"Its name suggests {named.title}: for that, add --format {named.name}.")
    lines += [f"No final gold, so left out: {entry.document}" for entry in report.entries if entry.kind == NO_GOLD]
    if report_path:
        counts = ", ".join(f"{kind} ({number:,})" for kind, number in report.counts().items())
        lines.append(f"{report_path} lists: {counts}." if counts else "Nothing was left out or changed.")
    else:
        lines.append(report.as_text(SHOWN_OF_EACH_KIND))
    print(*lines, sep="\n", file=sys.stderr)


def _other_format(path: Path, format: Format) -> Format | None:
    named = format_for_suffix(path)
    return None if named == format else named
