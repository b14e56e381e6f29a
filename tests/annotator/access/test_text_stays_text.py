"""Every page and download of a project whose texts, names and notes are all hostile."""

import csv
import io
import json
import re
from urllib.parse import urlencode
from zipfile import ZipFile

import pytest
from lxml import etree, html
from markdown_it import MarkdownIt

from annotator.agreement.files import FILES
from coref.formats import WRITABLE
from tests.annotator.access.walking import Visitor, table
from tests.annotator.access.world import HOSTILE, ONE_LINE, OWNER

_BREAKOUTS = "//evil | //*[@evil] | //*[starts-with(@href, 'javascript:') or starts-with(@src, 'javascript:')]"


def check_html(text):
    page = html.fromstring(text)
    assert [html.tostring(found)[:200] for found in page.xpath(_BREAKOUTS)] == []
    for data in page.xpath("//script[@type='application/json']"):
        json.loads(data.text)


def check_csv(text):
    rows = list(csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline="")))
    assert len({len(row) for row in rows}) == 1
    assert [cell for row in rows for cell in row if re.match(r"\s*[=+@-].*evil", cell)] == []


def check_latex(text):
    commands = set(re.findall(r"\\([a-z]+)", text))
    assert {command for command in commands if not command.startswith("text")} <= LATEX_COMMANDS
    assert not re.search(r"(?<!\\)[$%#_]", text.replace("$^3$", ""))


LATEX_COMMANDS = {"begin", "end", "centering", "hline", "caption"}
CHECKS = {
    "html": check_html,
    "csv": check_csv,
    "tex": check_latex,
    "json": json.loads,
    "jsonl": lambda text: list(map(json.loads, text.splitlines())),
    "md": lambda text: check_html(MarkdownIt("commonmark").enable("table").render(text)),
    "xml": lambda text: None if etree.fromstring(text.encode()).find(".//evil") is None else pytest.fail(text),
}


def check(response):
    """Returns the kinds of file in it that hold hostile text."""
    assert response.status_code != 500
    assert not any(("evil(" in value and name != "Location") or "\n" in value for name, value in response.items())
    kind = re.split("[/-]", response.get("Content-Type", "").partition(";")[0])[-1]
    files = {f"answer.{kind}": response.body}
    if kind == "zip":
        archive = ZipFile(io.BytesIO(response.body))
        assert not any(re.search(r'[<>"|\\\n]|\.\./', name) for name in archive.namelist())
        files = {name: archive.read(name) for name in archive.namelist()}
        files.pop(next((name for name in files if name.endswith("guidelines.md")), ""), None)  # it is Markdown
    kinds = set()
    for name, content in files.items():
        if (kind := name.rpartition(".")[2]) in CHECKS and b"evil" in content:
            CHECKS[kind](content.decode())
            kinds.add(kind)
    return kinds


def test_in_every_page_and_answer(world):
    visitors, showing = {person: Visitor(person) for person in ("admin", "owner")}, set()
    for route, methods in table().items():
        for person in methods.get("GET", set()) & visitors.keys():
            if check(visitors[person].send("GET", world.url(route))):
                showing.add(route)
    assert len(showing) > 50


def test_in_what_a_page_or_a_refusal_repeats(world):
    admin = Visitor("admin")
    names = ["q", "only", "kind", "page", "next", "document", "first", "system", "name", "layer", "resolver", "links"]
    typed = urlencode(dict.fromkeys([*names, "comment", "invitee", "username", "owner", "roles", "host"], HOSTILE))
    for route, methods in table().items():
        for method in methods if not route.startswith("api/") else ():
            check(admin.send(method, f"{world.url(route).partition('?')[0]}?{typed}", typed))


def test_in_every_download(world):
    admin, kinds = Visitor("admin"), set()
    for format in FILES:
        kinds |= check(admin.send("GET", f"/projects/news/agreement/report/{format}/"))
    for format in WRITABLE:
        response = admin.send("POST", "/projects/news/export/", urlencode({"format": format, "layer": OWNER}))
        assert response["Content-Type"] == "application/zip"
        kinds |= check(response)
    kinds |= check(admin.send("GET", world.url("projects/<slug:slug>/export/releases/<int:release_id>/zip/")))
    assert kinds == CHECKS.keys()


def test_it_reads_as_it_was_written(world):
    page = html.fromstring(Visitor("admin").send("GET", world.document.get_absolute_url()).body)
    assert page.xpath("//h1")[0].text_content().endswith(ONE_LINE)
