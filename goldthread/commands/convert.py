"""`goldthread convert IN OUT --to FORMAT`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from coref.errors import GoldthreadError
from coref.formats import FORMATS, WRITABLE, Format, find_format, format_for_suffix, read_documents, write_documents
from coref.formats.writing import is_device
from coref.report import Report

_SHOWN_OF_EACH_KIND = 5


def add_arguments(parser: ArgumentParser) -> None:
    readable = ", ".join(name for name, format in FORMATS.items() if format.readable)
    parser.add_argument("input", metavar="IN", type=Path, help="an annotated file, or a folder of them")
    parser.add_argument("output", metavar="OUT", type=Path, help="a file; a folder for brat, webanno and apf")
    parser.add_argument("--to", metavar="FORMAT", help=f"{', '.join(WRITABLE)} (default: by OUT's extension)")
    parser.add_argument("--from", dest="source", metavar="FORMAT", help=f"{readable} (default: by IN's content)")
    parser.add_argument("--singletons", choices=("keep", "drop"), default="keep", help="(default: keep)")
    parser.add_argument("--max-tokens", type=int, metavar="N", help="split longer threads, repeating the article")
    parser.add_argument("--map", action="store_true", help="also write OUT.map.jsonl, from tokens to posts")


def run(args: Namespace) -> None:
    format = find_format(args.to) if args.to else format_for_suffix(args.output)
    if format is None:
        raise GoldthreadError(f"Say which format to write with --to: {', '.join(WRITABLE)}.")
    _protect(args.input.resolve(), args.output.resolve(), format)
    if args.max_tokens is not None and args.max_tokens < 1:
        raise GoldthreadError("--max-tokens must be at least 1.")

    report = Report()
    documents = read_documents(args.input, report, args.source)
    if args.singletons == "drop":
        documents = (document.without_singletons() for document in documents)
    count = write_documents(documents, args.output, format, report, token_map=args.map, max_tokens=args.max_tokens)
    print(f"Wrote {count:,} document{'s' * (count != 1)} to {args.output}.", file=sys.stderr)
    _show(report, args.output)


def _protect(source: Path, output: Path, format: Format) -> None:
    """A conversion may lose things, so it never replaces what it reads."""
    if not (source.exists() and output.exists()):
        return
    if source.samefile(output):
        raise GoldthreadError("IN and OUT are the same. Write to another path, so that the original is kept.")
    if output.is_relative_to(source):
        raise GoldthreadError(f"{output} is inside IN, so it would be read and then replaced. Write to another path.")
    if format.folder and source.parent == output and source.name.lower().endswith((format.suffix, ".txt", ".sgm")):
        raise GoldthreadError("IN is in the folder OUT, and could be replaced. Write to another folder.")


def _show(report: Report, output: Path) -> None:
    """Print the first entries of each kind, and save them all beside the output."""
    saved = Path(f"{output.resolve()}.report.txt")
    if is_device(output):
        print(report.as_text(), end="", file=sys.stderr)
    elif report.entries:
        saved.write_text(report.as_text(), encoding="utf-8", errors="replace")
        print(f"{report.as_text(_SHOWN_OF_EACH_KIND)}The whole report is in {saved}.", file=sys.stderr)
    else:
        saved.unlink(missing_ok=True)  # it would describe an earlier output
