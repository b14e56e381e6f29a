"""`goldthread erase --project SLUG --document NAME --comment ID`."""

import sys
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from coref.errors import GoldthreadError
from goldthread.services import connected

if TYPE_CHECKING:
    from annotator.erasure.erasing import Reach


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--project", required=True, metavar="SLUG")
    parser.add_argument("--document", required=True, metavar="NAME", help="its id in a goldthread export")
    parser.add_argument("--comment", required=True, metavar="ID", help="its id in the source")
    parser.add_argument("--yes", action="store_true", help="erase it; without this, only show what would be erased")


def run(args: Namespace) -> None:
    with connected():
        from annotator.erasure.erasing import erase_comment, find_document, reach_of
        from corpus.projects import find_project

        project = find_project(args.project, or_deleted=True)
        document = find_document(project, args.document, args.comment, or_namesakes=True)
        if not args.yes:
            reach = reach_of(document, args.comment)
            print(f"{reach.comment.author or 'No author'}: {reach.comment.text}\n", *_lines(reach), sep="\n")
            raise GoldthreadError("Nothing has been erased. It cannot be undone: to go ahead, add --yes.")
        reach, mentions, revisions = erase_comment(document, args.comment)
        print(f"Erased {args.comment} of {document.name}. Mentions removed: {mentions:,}.", *_lines(reach), sep="\n")
        for revision in revisions:
            command = f"goldthread release {revision} --project {args.project} --output {revision.file_stem}.zip"
            print(f"{revision} takes its place. To save it: {command}", file=sys.stderr)


def _lines(reach: "Reach") -> list[str]:
    lists = {
        "Its quotations are blanked in": reach.quoted_in,
        "These comments repeat its words or name its author, and stay": reach.repeated_in,
        "These comments have the same author, and stay": reach.same_author,
        "Releases that give way to a revision": list(map(str, reach.releases)),
    }
    return [f"{title}: {', '.join(ids)}" for title, ids in lists.items() if ids]
