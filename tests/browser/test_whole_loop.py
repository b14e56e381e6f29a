"""The main job from end to end, by the browser alone: import, pre-annotate, annotate, agree, adjudicate, export."""

import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect
from scorch import conll

from tests import chromium
from tests.server import Server

PASSWORD = "a long walk home"
ARTICLE = (
    "<p>Odile Prakenham opened the new bridge on Monday, after four years of work and two more of argument.</p>"
    "<p>She thanked everyone who had waited in the rain, and promised better weather for the rest of the year.</p>"
)
PAGE = f"""<!DOCTYPE html><html><head><title>Bridge opens</title><link rel="stylesheet" href="/wp-content/a.css"></head>
<body><article><h1>Bridge opens</h1><div class="entry-content">{ARTICLE}</div></article>
<div id="comments"><h2>2 comments</h2><ol class="comment-list">
<li id="comment-1" class="comment"><div class="comment-author"><b class="fn">Jane Q. Public</b></div>
<div class="comment-content"><p>Prakenhem always gets good photographs.</p></div>
<ol class="children"><li id="comment-2" class="comment"><div class="comment-author"><b class="fn">toll_troll</b></div>
<div class="comment-content"><p>Madam cannot help being photogenic 8)</p></div>
</li></ol></li></ol></div></body></html>"""


@pytest.fixture
def blog(tmp_path):
    (tmp_path / "bridge.html").write_text(PAGE)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}/bridge.html"
        site.shutdown()


@pytest.fixture
def new_page(browser):
    """On a first start of its own, which may fetch from loopback."""
    errors = []
    with Server(GOLDTHREAD_ALLOW_HOSTS="127.0.0.1") as server:

        def open_page(url=server.first_link):
            page = chromium.new_page(browser, server.url, errors)
            page.goto(url)
            return page

        yield open_page
        for context in browser.contexts:
            context.close()
    assert errors == []


def join(manager, new_page, name):
    manager.get_by_role("link", name="Team").click()
    manager.get_by_role("button", name="Make an invitation link").click()
    page = new_page(manager.locator("#invitation").inner_text())
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("The same again").fill(PASSWORD)
    page.get_by_role("button", name="Make an account and join").click()
    page.get_by_role("link", name="Annotate the next document").click()
    page.wait_for_selector("body[data-ready]", state="attached")
    return page


def accept_all_suggestions(page):
    left = page.locator("main .mark.suggestion")
    expect(left.first).to_be_visible()
    while left.count():
        page.keyboard.press("Enter")


def finish(page):
    page.get_by_role("button", name="Finish").click()
    page.get_by_role("dialog").get_by_role("button", name="Finish").click()
    page.wait_for_url("**/projects/bridges/")


def test_a_page_becomes_gold_that_an_outside_reader_loads(new_page, blog, tmp_path):
    manager = new_page()
    manager.get_by_role("link", name="New project").click()
    manager.get_by_label("Name").fill("Bridges")
    manager.get_by_role("button", name="Make the project").click()
    manager.get_by_role("link", name="Lab").click()
    manager.get_by_role("button", name="Use rules").click()  # its suggestions are certain, and so are the figures below
    manager.get_by_role("link", name="Import", exact=True).click()
    manager.get_by_label("Links").fill(blog)
    manager.get_by_role("button", name="Import").click()
    manager.wait_for_selector("#report:not([data-live])", timeout=120_000)
    manager.get_by_role("link", name="Bridge opens").click()
    expect(manager.locator(".comment strong")).to_have_text(["Jane Q. Public", "toll_troll"])

    alice, bob = join(manager, new_page, "alice"), join(manager, new_page, "bob")
    accept_all_suggestions(alice)
    accept_all_suggestions(bob)
    bob.locator("main").get_by_text("Madam").dblclick(position={"x": 12, "y": 14})
    bob.keyboard.press("/")
    bob.keyboard.type("Odile")
    bob.keyboard.press("Enter")
    expect(bob.locator("main .mark.mention", has_text="Madam")).to_be_visible()
    assert bob.request.get(alice.url).status == 404
    finish(alice)
    finish(bob)

    manager.get_by_role("link", name="Agreement").click()
    # Alice has three of Bob's four mentions, and one of his two in the comments.
    pair = manager.get_by_role("row", name="alice & bob")
    expect(pair).to_contain_text("85.7", timeout=60_000)
    expect(pair).to_contain_text("66.7")

    manager.get_by_role("link", name="Adjudicate").click()
    manager.get_by_role("link", name="2 finished").click()
    manager.on("dialog", lambda dialog: dialog.accept())
    manager.get_by_role("button", name="as gold").first.click()
    manager.goto("/projects/bridges/export/")
    with manager.expect_download() as download:
        manager.get_by_role("button", name="Download zip").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        assert any(name.endswith("agreement.html") for name in archive.namelist())
        exported = archive.read(next(name for name in archive.namelist() if name.endswith(".conll"))).decode()
    ((_, entities),) = conll.parse_file(exported.splitlines())
    assert [len(mentions) for mentions in entities.values()] in ([3], [4])
    assert len({line.split("\t")[9] for line in exported.splitlines() if "\t" in line}) == 3


def test_the_demo_gives_every_page_something_to_show(new_page):
    page = new_page()
    page.get_by_role("button", name="Make the demo project").click()
    for tab, shown in [
        ("Documents", "(made up)"),
        ("Agreement", "demo-model-a & demo-model-b"),
        ("Adjudicate", "2 finished"),
        ("Export", "final gold"),
    ]:
        page.get_by_role("navigation", name="Project").get_by_role("link", name=tab).click()
        expect(page.locator("main")).to_contain_text(shown, timeout=60_000)
    page.goto("/projects/demo/next/")
    expect(page.locator("main .mark.suggestion").first).to_be_visible(timeout=60_000)
