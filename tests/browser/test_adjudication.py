from pathlib import Path

import pytest
from playwright.sync_api import expect

from coref.formats import write_documents
from coref.report import Report
from tests.marked import doc

expect.set_options(timeout=30_000)

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
LIST = "/projects/adjudicated/adjudicate/"
LAYERS = {
    "zebedee": (
        "[The old mayor]1 quit. [She]1 left. [Her]1 <b>car</b> stayed.",
        "[The boss]1 said [she]1 loves [it]3, [it]3",
    ),
    "quintina": (
        "The old [mayor]1 quit. [She]1 left. [Her]1 <b>car</b> stayed.",
        "[The boss]2 said [she]2 loves it, it",
    ),
}
SET_UP = f"""
from tests import marked, stored
stored.project("adjudicated", language="xx")
stored.person("judge", "adjudicator", slug="adjudicated")
for title in ("Keys", "Mouse", "News"):
    for name, texts in {LAYERS!r}.items():
        stored.layer(marked.doc(*texts, id=title, title=title), name, slug="adjudicated")
"""


@pytest.fixture(scope="module")
def annotated(server):
    """Three copies of a thread that has a dispute about edges, a split entity and a missed one."""
    server.run("shell", "-c", SET_UP)


def start(sign_in, title):
    page = sign_in("judge")
    page.goto(LIST)
    page.get_by_role("row", name=title).get_by_role("button", name="Start").click()
    expect(page.locator("body[data-ready]")).to_be_attached()
    return page


def expect_question(page, question):
    expect(page.locator(".adjudication h2")).to_have_text(question)


def test_disputes_are_walked_by_key_undone_after_a_reload_and_made_final(annotated, sign_in):
    page = start(sign_in, "Keys")
    expect_question(page, "Which words?")
    page.keyboard.press("Control+Enter")
    expect(page.locator("dialog footer .primary")).to_be_disabled()
    page.keyboard.press("Escape")

    page.keyboard.press(page.locator(".choice", has_text="The old mayor").get_attribute("data-digit"))
    expect_question(page, "One entity or two?")
    expect(page.locator("main .asked")).to_have_text(["The boss", "she"])
    expect(page.locator("main .answer")).to_have_text(["The old mayor", "She", "Her"])
    page.keyboard.press(";")
    page.get_by_role("textbox").fill("<i>Her title</i>")
    page.keyboard.press("Enter")
    expect(page.locator(".adjudication .note")).to_have_text("<i>Her title</i>")
    page.keyboard.press("2")
    expect(page.locator("#save-state[data-state=saved]")).to_be_visible()

    page.reload()
    expect_question(page, "Is this an entity?")
    expect(page.locator("body[data-ready]")).to_be_attached()
    page.keyboard.press("z")
    expect_question(page, "One entity or two?")
    for key in "121":  # one too many, which must do nothing
        page.keyboard.press(key)
    expect_question(page, "Nothing is left to decide")
    expect(page.locator("#entities .count")).to_have_text(["5"])
    page.keyboard.press("Control+Enter")
    page.locator("dialog footer .primary").click()
    expect(page.get_by_role("row", name="Keys")).to_contain_text("Final")


def test_the_mouse_answers_too_and_names_come_only_when_asked_for(annotated, sign_in):
    page = start(sign_in, "Mouse")
    assert not any(name in page.content() for name in LAYERS)
    page.locator("main .disputed", has_text="it").first.click()
    expect_question(page, "Is this an entity?")
    if AXE.exists():
        page.evaluate(AXE.read_text())
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            violations = page.evaluate("async () => (await axe.run()).violations")
            assert [found["id"] for found in violations if found["impact"] in ("serious", "critical")] == []

    page.get_by_role("button", name="Show names").click()
    page.locator(".choice", has_text="zebedee").click()
    expect(page.locator(".adjudication .head")).to_contain_text("2 of 3 disputes open")
    page.get_by_role("button", name="All d").click()
    expect(page.locator(".dispute-list .badge")).to_have_text(["open", "open", "settled"])


def test_news_is_taken_in_and_a_decision_stays(annotated, server, sign_in, tmp_path):
    page = start(sign_in, "News")
    page.keyboard.press("1")
    expect(page.locator(".adjudication .head")).to_contain_text("2 of 3 disputes open")
    expect(page.locator("#save-state[data-state=saved]")).to_be_visible()
    article, comment = LAYERS["zebedee"]
    changed = doc(article.replace("stayed", "[stayed]1"), comment, id="News", title="News")
    write_documents([changed], tmp_path / "news.jsonl", "goldthread", Report())
    server.run("import", tmp_path / "news.jsonl", "--project", "adjudicated", "--as", "zebedee")

    page.reload()
    page.get_by_role("button", name="Take in the news").click()
    expect(page.locator(".adjudication .head")).to_contain_text("3 of 4 disputes open")
    expect(page.locator(".adjudication .notice")).to_have_count(0)


def test_the_dashboards_main_figure_opens_its_mentions(annotated, sign_in):
    page = sign_in("judge")
    page.goto("/projects/adjudicated/agreement/")
    expect(page.locator("#agreement:not([data-live]) .lead a")).to_have_text("0.0")
    page.locator(".lead a").click()
    expect(page.locator("main mark").first).to_have_text("The boss")
