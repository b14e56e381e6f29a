"""How fast the editor opens, paints, scrolls and saves, beside a static page and, if asked, Label Studio and Potato.

python -m benchmarks.editor.speed TEXT [--peers DRIVERS VENVS]      (a plain text of at least 50,000 words)
"""

import argparse
import time
from collections import defaultdict
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import BrowserContext

from benchmarks.editor import editing, texts
from benchmarks.editor.installation import running, signed_in
from benchmarks.editor.opening import EDITOR_IS_OPEN, serving, static_page_is_open, time_to_open
from benchmarks.editor.peers import LABEL_STUDIO, POTATO, Peers, Run
from coref.document import Document
from coref.metrics.tables import aligned
from coref.report import Report
from tests.chromium import launched
from tests.server import Server

SHORT, LONG, COMMENTS = "5k", "50k", "50k-comments"
TITLES = {SHORT: "5,000 words", LONG: "50,000, one article", COMMENTS: "50,000, 1,000 comments"}
EDITOR, ASSISTED, STATIC = "Goldthread", "Goldthread, also with suggestions", "Static page"
READER, WRITER = "reader", "writer"

# By row, then by document.
Table = defaultdict[str, dict[str, str]]
Times = defaultdict[tuple[str, str], list[float]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument(
        "--peers", nargs=2, type=Path, metavar=("DRIVERS", "VENVS"), help="VENVS has label-studio/ and potato/"
    )
    parser.add_argument("--slow", action="store_true", help="give Potato the 50,000 words too: two minutes more")
    parser.add_argument("--openings", type=int, default=5, help="of each page")
    parser.add_argument("--keys", type=int, default=30, help="presses of each key")
    args = parser.parse_args()
    long = texts.read_paragraphs(args.text, 50_000)
    documents = {
        SHORT: texts.as_article(SHORT, texts.read_paragraphs(args.text, 5_000)),
        LONG: texts.as_article(LONG, long),
        COMMENTS: texts.as_comments(COMMENTS, long, 1_000),
    }
    with running() as server, serving({name: texts.static_page(each) for name, each in documents.items()}) as static:
        _store(documents)
        openings = _time_openings(server, static, documents, args.openings)
        with launched() as browser:
            edits = _time_edits(signed_in(browser, server, WRITER), static, args.keys)
    _print("Editing, with suggestions", edits)
    runs = Peers(*args.peers).time(documents[SHORT], documents[LONG], slow=args.slow) if args.peers else {}
    _print("Open, median ms", _opening_table(openings, runs))
    for run in runs.get((LABEL_STUDIO, SHORT), []):
        if run["link"]:
            print(f"{LABEL_STUDIO} paints a link at {TITLES[SHORT]} in {median(run['link']):,.0f} ms (median).")


def _store(documents: dict[str, Document]) -> None:
    """With a layer to open, another to edit, and the resolver's suggestions."""
    from annotator.layer_import import Owner, import_layer
    from annotator.progress import job_progress
    from annotator.suggestions import choose_resolver, request_suggestions
    from corpus.models import Job
    from corpus.projects import create_project
    from corpus.storing import store

    for name, document in documents.items():
        # In one project, two documents with the same words would be taken for one.
        project = create_project(name)
        choose_resolver(project, "rules")  # the quickest to wait for
        stored = store(project, document, Report(), annotated=True).document
        request_suggestions(stored)
        for user, layer in {READER: document, WRITER: texts.with_large_entities(document)}.items():
            import_layer(stored, layer, Owner(user, draft=True), Report())
    while (progress := job_progress(Job.objects.filter(kind="preannotation"))).unfinished:
        time.sleep(0.5)
    if progress.failures:
        raise RuntimeError(progress.failures[0].error)


def _layer_id(user: str, name: str) -> int:
    from annotator.models import Layer

    return Layer.objects.get(user__username=user, document__name=name).pk


def _time_openings(server: Server, static: str, documents: dict[str, Document], count: int) -> Times:
    """The peers have no suggestions, so like is compared with like where the editor has none either."""
    from corpus.models import Document as StoredDocument

    with launched() as browser:
        cookies = signed_in(browser, server, READER).storage_state()
    times: Times = defaultdict(list)
    for _ in range(count):
        for name, document in documents.items():
            is_open = static_page_is_open(len(list(document.mentions())))
            times[STATIC, name].append(time_to_open(f"{static}/{name}", is_open, cookies))
            for tool in (EDITOR, ASSISTED):
                StoredDocument.objects.filter(name=name).update(unassisted=tool == EDITOR)
                url = f"{server.url}/layers/{_layer_id(READER, name)}/"
                times[tool, name].append(time_to_open(url, EDITOR_IS_OPEN, cookies))
    return times


def _time_edits(context: BrowserContext, static: str, count: int) -> Table:
    table: Table = defaultdict(dict)
    for name in (LONG, COMMENTS, SHORT):  # the first sets the order of the rows
        layer = _layer_id(WRITER, name)
        with editing.open_editor(context, f"/layers/{layer}/") as page:
            merges = editing.time_merges(page, count) if name != SHORT else {}
            links, saves = editing.time_links(page, count)
            scrolling = editing.dropped_frames(page)
        for key, times in (links | merges).items():
            paint, work = (quantiles(each, n=20, method="inclusive")[-1] for each in zip(*times, strict=True))
            table[f"{key}: p95 ms to paint (of work)"][name] = f"{paint:.1f} ({work:.1f})"
        with context.new_page() as page:
            page.goto(f"{static}/{name}")
            table["Frames dropped in scrolling"][name] = "{} of {}".format(*scrolling)
            table["  by the static page"][name] = "{} of {}".format(*editing.dropped_frames(page))
        table["Saving a mention: most bytes sent"][name] = f"{max(len(save.body) for save in saves):,}"
        table["  most bytes answered"][name] = f"{max(save.answer_bytes for save in saves):,}"
        table["  queries"][name] = str(editing.count_queries(layer, saves[-1]))
        table["  server's median ms"][name] = f"{median(save.server_ms for save in saves):.1f}"
    return table


def _opening_table(times: Times, runs: dict[tuple[str, str], list[Run]]) -> Table:
    table: Table = defaultdict(dict)
    medians = {key: median(each) for key, each in times.items()}
    for (tool, name), peers_runs in runs.items():
        # A peer has no comments, so its one long text stands for both.
        for column in [name, COMMENTS] if name == LONG else [name]:
            medians[tool, column] = median(run.get("shown", float("inf")) for run in peers_runs)
    for (tool, name), ms in medians.items():
        table[tool][name] = f"{ms:,.0f}" if ms < float("inf") else "gave up"
    for tool, suffix in [(EDITOR, ""), (ASSISTED, ", with suggestions")]:
        for name in TITLES:
            ours = medians[tool, name]
            table[f"Times the static page's time{suffix}"][name] = f"{ours / medians[STATIC, name]:.2f}"
            if peers := [medians[peer, name] for peer in (LABEL_STUDIO, POTATO) if (peer, name) in medians]:
                table[f"Times as fast as the faster peer{suffix}"][name] = f"{min(peers) / ours:.1f}"
    return table


def _print(heading: str, table: Table) -> None:
    rows = [[title, *(cells.get(name, "") for name in TITLES)] for title, cells in table.items()]
    print(aligned([[heading, *TITLES.values()], *rows]), flush=True)


if __name__ == "__main__":
    main()
