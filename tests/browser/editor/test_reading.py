from pathlib import Path

import pytest
from playwright.sync_api import expect

AXE = Path(__file__).parents[3] / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS = """async () => (await axe.run()).violations
    .filter(({impact}) => ["serious", "critical"].includes(impact))
    .map(({id, nodes}) => `${id}: ${nodes[0].html}`)"""


def test_marking_moves_no_word_of_right_to_left_text(editor):
    words = ["قال", "@sam_1", "الرئيس", "اليوم"]
    before = [editor.boxes(word)[0]["x"] for word in words]
    editor.select("@sam_1 إن الرئيس").press("n")
    assert editor.saved_chains() == [["@sam_1 إن الرئيس"]]
    assert [min(box["x"] for box in editor.boxes(word)) for word in words] == pytest.approx(before, abs=1)
    assert before == sorted(before, reverse=True)


def test_markup_stays_text_replies_fold_and_far_text_can_be_found(editor):
    page = editor.page
    reply = page.get_by_text("True <img src=x> enough.")
    expect(page.get_by_text("<b>kim</b>")).to_be_visible()
    page.get_by_role("button", name="1 reply").click()
    expect(reply).to_be_hidden()
    page.get_by_role("button", name="1 reply").click()
    expect(reply).to_be_visible()
    assert page.evaluate("find('our man resigned')")


def test_far_marks_appear_on_scrolling_and_a_tick_leads_back(editor):
    editor.click("Brown").press("n").select("our man").press("1")
    page = editor.page
    page.locator("#comments").evaluate("(pane) => (pane.scrollTop = 0)")
    editor.click("Brown").reload()
    far = page.locator("#comments .mention")
    expect(far).to_have_count(0)
    page.locator(".comment").last.scroll_into_view_if_needed()
    expect(far).to_be_in_viewport()
    page.locator("#comments").evaluate("(pane) => (pane.scrollTop = 0)")
    page.locator("#comments + .ticks").click()
    expect(page.locator("#comments .cursor")).to_be_in_viewport()


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed: run `npm ci`")
def test_axe_finds_nothing_serious_in_either_theme_or_in_the_dialogs(editor):
    editor.select("Ann").press("n").select("she").press("n")
    editor.page.evaluate(AXE.read_text())
    # Two hundred comments alike would only take time.
    editor.page.evaluate(
        "document.querySelectorAll('.comment:nth-child(n+5), .sheet:not(.near)').forEach((e) => e.remove())"
    )
    for theme in ("dark", "light"):
        editor.page.emulate_media(color_scheme=theme)
        assert editor.page.evaluate(SERIOUS) == []
    for key in ("?", "m", "c", "v", "Control+Enter"):
        editor.press(key)
        expect(editor.page.get_by_role("dialog")).to_be_visible()
        assert editor.page.evaluate(SERIOUS) == []
        editor.press("Escape")
