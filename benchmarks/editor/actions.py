"""How many actions a scripted annotator needs for each mention of a layer, in Chromium against a real server.

python -m benchmarks.editor.actions THREADS      (a folder with threads.jsonl, a.jsonl and halves.json)
"""

import argparse
import json
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from benchmarks.editor.installation import running, signed_in, wait_until_saved
from benchmarks.editor.screen import Screen
from benchmarks.editor.scripted_annotator import CAUSES, ScriptedAnnotator
from coref.document import Document, Span
from coref.formats import read_documents
from coref.metrics.tables import aligned
from coref.report import Report
from coref.resolvers import DEFAULT_RESOLVER, RESOLVERS
from tests.chromium import launched
from tests.server import Server

SHIFTED = "(Of all these, with Shift held)"


class Way(NamedTuple):
    name: str  # also its annotator's
    title: str
    project: str
    in_bulk: bool


WAYS = (
    Way("bulk", "Suggestions", "assisted", in_bulk=True),
    Way("single", "One at a time", "assisted", in_bulk=False),
    Way("unassisted", "No suggestions", "unassisted", in_bulk=False),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("threads", type=Path)
    parser.add_argument("--resolver", choices=RESOLVERS, default=DEFAULT_RESOLVER)
    parser.add_argument("--half", choices=["dev", "test"], help="only this half")
    parser.add_argument("--way", choices=[way.name for way in WAYS], help="only this way of working")
    args = parser.parse_args()
    halves = json.loads((args.threads / "halves.json").read_text())
    halves = {args.half: halves[args.half]} if args.half else halves | {"all": halves["dev"] + halves["test"]}
    chosen = list(halves.values())[-1]
    goals = {goal.thread.id: goal for goal in read_documents(args.threads / "a.jsonl", Report())}
    goals = {name: goals[name] for name in chosen}
    ways = [way for way in WAYS if args.way in (None, way.name)]

    with running() as server, ThreadPoolExecutor() as pool:
        for project in {way.project for way in ways}:
            _set_up(server, project, args.threads / "threads.jsonl", args.resolver)
        counts = dict(zip(ways, pool.map(lambda way: _annotate(server, way, goals), ways), strict=True))
    print(f"Suggestions by {args.resolver}. Each exported layer equals layer a.")
    _report(counts, halves, goals)


def _set_up(server: Server, project: str, threads: Path, resolver: str) -> None:
    from annotator.suggestions import choose_resolver
    from corpus.projects import create_project

    stored = create_project(project)
    choose_resolver(stored, resolver)
    server.run("import", threads, "--project", project, "--wait")
    stored.documents.update(unassisted=project == "unassisted")


def _annotate(server: Server, way: Way, goals: dict[str, Document]) -> dict[str, Counter[str]]:
    """Each document's actions by cause. It fails unless the export then holds exactly the goals' entities."""
    from annotator.models import Layer
    from corpus.accounts import find_or_create_user
    from corpus.members import add_member
    from corpus.projects import find_project

    project, user = find_project(way.project), find_or_create_user(way.name)
    add_member(project, user, ["annotator"])
    counts = {}
    with launched() as browser:
        page = signed_in(browser, server, way.name).new_page()
        for name, goal in goals.items():
            layer = Layer.objects.create(document=project.documents.get(name=name), user=user)
            page.goto(f"/layers/{layer.pk}/")
            screen = Screen(page)
            ScriptedAnnotator(screen, goal, in_bulk=way.in_bulk).annotate()
            wait_until_saved(page)
            counts[name] = screen.actions + Counter({SHIFTED: screen.shifted})
            print(f"{way.title}, {name}: {screen.actions.total()} actions", file=sys.stderr)
    if _exported(server, way) != {name: _chains(goal) for name, goal in goals.items()}:
        raise RuntimeError(f"The layers of {way.name!r} differ from the goal.")
    return counts


def _exported(server: Server, way: Way) -> dict[str, set[frozenset[Span]]]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "layer.jsonl"
        options = ["--layer", way.name, "--format", "goldthread", "--singletons", "keep", "--output", path]
        server.run("export", "--project", way.project, *options)
        return {document.thread.id: _chains(document) for document in read_documents(path, Report())}


def _chains(document: Document) -> set[frozenset[Span]]:
    return {frozenset(mention.span for mention in entity.mentions) for entity in document.entities}


def _report(
    counts: dict[Way, dict[str, Counter[str]]], halves: dict[str, list[str]], goals: dict[str, Document]
) -> None:
    def row(title: str, names: list[str], causes: tuple[str, ...]) -> list[str]:
        mentions = sum(1 for name in names for _ in goals[name].mentions())
        totals = (sum(by_name[name][cause] for name in names for cause in causes) for by_name in counts.values())
        return [title, *(f"{total / mentions:.3f}" for total in totals)]

    rows = [row(half.capitalize(), names, CAUSES) for half, names in halves.items()]
    rows += [row(f"  {cause}", list(goals), (cause,)) for cause in (*CAUSES, SHIFTED)]
    print(aligned([["Actions a mention", *(way.title for way in counts)], *rows]), end="")


if __name__ == "__main__":
    main()
