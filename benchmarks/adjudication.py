"""How many keys it takes in Chromium to adjudicate two layers into exactly the one, and exactly the other.

python -m benchmarks.adjudication DATA      (DATA/threads has the layers a.jsonl and b.jsonl)
"""

import argparse
import re
from collections import Counter
from pathlib import Path

from playwright.sync_api import Page

from coref.agreement.comparison import Comparison
from coref.document import Document
from coref.formats import read_documents
from coref.metrics.assignment import best_assignment
from coref.metrics.overlap import chains_of
from coref.metrics.tables import aligned
from coref.report import Report
from tests import chromium
from tests.server import Server

LAYERS = ("a", "b")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    files = {name: parser.parse_args().data / "threads" / f"{name}.jsonl" for name in LAYERS}
    layers = {name: _read(path) for name, path in files.items()}
    differing = sum(_differing_mentions(layers["a"][name], layers["b"][name]) for name in layers["a"])

    rows = [["Aim", "Reached exactly", "Mentions that differ", "Disputes", "Keys", "Keys a dispute"]]
    errors: list[str] = []
    with Server() as server, chromium.launched() as browser:
        page = chromium.new_page(browser, server.url, errors)
        page.set_default_timeout(120_000)
        page.goto(server.first_link)
        for aim in LAYERS:
            for name, path in files.items():
                server.run("import", path, "--project", aim, "--as", name, "--language", "xx")  # no resolver runs
            counts = _adjudicate_project(page, aim)
            output = server.home.parent / f"gold-{aim}.jsonl"
            options = ("--format", "goldthread", "--singletons", "keep", "--keep-names")
            server.run("export", "--project", aim, *options, "--output", output)
            exact = sum(_chains(gold) == _chains(layers[aim][name]) for name, gold in _read(output).items())
            figures = (differing, counts["disputes"], counts["keys"], f"{counts['keys'] / counts['disputes']:.2f}")
            rows.append([f"layer {aim}", f"{exact} of {len(layers[aim])} documents", *map(str, figures)])
    print(aligned(rows), *errors, sep="\n")


def _adjudicate_project(page: Page, aim: str) -> Counter[str]:
    """Showing the names, which only a script needs, and finishing each document are not counted."""
    counts: Counter[str] = Counter()
    page.goto(f"/projects/{aim}/adjudicate/")
    while (next_document := page.get_by_role("button", name="Next document")).count():
        next_document.click()
        page.wait_for_selector("body[data-ready]", state="attached")
        if disputes := int(page.get_attribute(".adjudication", "data-open") or 0):
            counts["disputes"] += disputes
            page.get_by_role("button", name="Show names").click()
            page.get_by_role("button", name="Hide names").wait_for()
        wanted = page.locator(".choice", has=page.locator(".layers bdi", has_text=re.compile(f"^{aim}$")))
        while wanted.count():
            page.keyboard.press(wanted.get_attribute("data-digit") or "")
            counts["keys"] += 1
        page.keyboard.press("Control+Enter")
        page.locator("dialog footer .primary").click()
        page.wait_for_url("**/adjudicate/")
    return counts


def _differing_mentions(one: Document, other: Document) -> int:
    """Those that only one layer has, and those that lie in other entities under the best alignment."""
    table = Comparison(one, other, singletons=True).table
    sizes = {cell: len(spans) for cell, spans in table.shared.items()}
    alike = sum(sizes[cell] for cell in best_assignment(sizes))
    return table.key_mentions + table.response_mentions - table.shared_mentions - alike


def _read(path: Path) -> dict[str, Document]:
    return {document.thread.id: document for document in read_documents(path, Report())}


def _chains(document: Document) -> set[frozenset]:
    return set(map(frozenset, chains_of(document)))


if __name__ == "__main__":
    main()
