"""`goldthread resolve IN OUT`."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from coref.document import Document
from coref.errors import GoldthreadError
from coref.formats import WRITABLE, format_for_suffix, read_documents, write_documents
from coref.report import Report
from coref.resolvers import DEFAULT_RESOLVER, RESOLVERS, find_resolver, resolve
from coref.schemes import DEFAULT_SCHEME, SCHEMES, Scheme, find_scheme

_SUFFIXES = ", ".join(format.suffix for format in WRITABLE.values() if not format.folder)
_SHOWN_OF_EACH_KIND = 5


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("input", metavar="IN", type=Path, help="Thread JSON, an annotated file, or a folder of them")
    parser.add_argument("output", metavar="OUT", type=Path, help=f"its extension names the format: {_SUFFIXES}")
    parser.add_argument("--resolver", default=DEFAULT_RESOLVER, help=f"{', '.join(RESOLVERS)} (default: %(default)s)")
    parser.add_argument("--scheme", default=DEFAULT_SCHEME, help=f"{', '.join(SCHEMES)} (default: %(default)s)")


def run(args: Namespace) -> None:
    scheme, format = find_scheme(args.scheme), format_for_suffix(args.output)
    find_resolver(args.resolver).check_ready()
    if format is None:
        raise GoldthreadError(f"The extension of {args.output} names no format. End it in one of {_SUFFIXES}.")
    if _is_part_of(args.output, args.input):
        raise GoldthreadError("The output would replace the input and its annotation. Write it to another path.")

    report = Report()
    documents = (_resolved(document, scheme, args.resolver) for document in read_documents(args.input, report))
    count = write_documents(documents, args.output, format, report)
    print(f"Resolved {count:,} document{'s' * (count != 1)} into {args.output}.", file=sys.stderr)
    print(report.as_text(_SHOWN_OF_EACH_KIND), end="", file=sys.stderr)


def _is_part_of(output: Path, source: Path) -> bool:
    """Whether it is the file that is read, or one of those in the folder."""
    return source.exists() and output.exists() and any(map(source.samefile, (output, *output.resolve().parents)))


def _resolved(document: Document, scheme: Scheme, resolver: str) -> Document:
    """Only the layer changes: the file's own tags and trees are written back, not the parser's."""
    resolved = resolve(document, scheme, resolver)
    resolved = replace(resolved, sentences={**(resolved.sentences or {}), **(document.sentences or {})})
    count = sum(len(entity.mentions) for entity in resolved.entities)
    print(f"{document.thread.id}: {count:,} mentions", file=sys.stderr)
    return resolved if scheme.singletons else resolved.without_singletons()
