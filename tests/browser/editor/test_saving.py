import random

from playwright.sync_api import expect

from tests.browser.editor.driver import Editor

FIVE = ["Ann", "she", "Bill", "Hillary", "mayor"]
IN_BROWSER = """() => Object.fromEntries(
    ["mention", "entity", "mark"].map((kind) => [kind, Object.fromEntries(goldthread.editor.layer.table(kind))]))"""
MARKS = """() => [...document.querySelectorAll("#article :is(p, .mark)")].map(({textContent, className, dataset}) =>
    [textContent, className.match(/lane.|tag-at-.*/g), dataset.span, className.includes("tag") && dataset.tag])"""


def mark(editor, *words):
    for each in words:
        editor.select(each).press("n")


def cut_off(editor):
    editor.page.context.route("**/api/**", lambda route: route.abort())


def test_edits_made_offline_in_a_tab_that_is_then_closed_are_saved_on_the_next_visit(editor):
    cut_off(editor)
    mark(editor, *FIVE)
    expect(editor.page.locator("#save-state")).to_have_text("Offline: 5 edits waiting")
    editor.page.close()
    editor.page.context.unroute_all()
    home = editor.page.context.new_page()
    home.goto("/")
    expect(home.get_by_role("alert")).to_contain_text("5 edits of yours are still waiting")
    link = home.get_by_role("link", name="Open the document").get_attribute("href")
    assert Editor(home.context.new_page(), link).saved_chains() == [[each] for each in FIVE]
    expect(home.get_by_role("alert")).to_have_count(0)


def test_edits_wait_through_an_expired_sign_in_and_another_users_visit(editor, server, english):
    context = editor.page.context
    context.clear_cookies()
    mark(editor, *FIVE)
    editor.expect_state("signed-out")
    other, _ = english
    context.new_page().goto(server.login_link(other))
    expect(editor.page.get_by_role("alert")).to_contain_text("Someone else has signed in")
    context.new_page().goto(server.login_link(editor.user))
    assert editor.saved_chains() == [[each] for each in FIVE]


def test_edits_wait_through_a_restart_of_the_server(editor, server):
    server.stop()
    try:
        mark(editor, *FIVE)
        editor.expect_state("offline")
    finally:
        server.start()
    assert editor.saved_chains() == [[each] for each in FIVE]


def test_two_tabs_and_going_back_lose_and_double_nothing(editor):
    second = editor.another_tab()
    mark(editor, "Ann")
    expect(second.page.locator("main .mention")).to_have_text("Ann")
    second.select("she").press("1")
    editor.page.goto("/")
    editor.page.go_back()
    editor.wait_until_ready()
    mark(editor, "Bill")
    assert editor.saved_chains() == [["Ann", "she"], ["Bill"]]
    expect(second.page.locator("main .mention")).to_have_count(3)


def test_a_conflict_is_shown_and_kept_until_the_annotator_decides(editor, new_page):
    page = new_page()
    page.context.add_cookies(editor.page.context.cookies())
    elsewhere = Editor(page, editor.url)
    cut_off(editor)
    mark(editor, "she", "Bill")
    elsewhere.select("Ann").press("n").select("she").press("1").expect_state("saved")
    editor.page.context.unroute_all()
    editor.expect_state("refused")
    editor.reload()
    assert elsewhere.saved_chains() == [["Ann", "she"], ["Bill"]]
    editor.button("Review")
    expect(editor.page.get_by_role("dialog")).to_contain_text("“she” is a mention of “Ann”")
    assert editor.button("Apply mine").saved_chains() == [["Ann"], ["she"], ["Bill"]]


def test_random_commands_undos_and_reloads_leave_browser_and_database_equal(editor):
    rng = random.Random(3)
    commands = [*"nnn112xzzyu+-", "Space", "[ Enter", "Shift+ArrowRight Enter", "m Enter Escape", "= 1 Escape"]
    for step in range(1, 91):
        editor.select(rng.choice([*FIVE, "the old mayor", "Clinton", "Anna"])).press(*rng.choice(commands).split())
        if step % 30 == 0:
            patched = editor.page.evaluate(MARKS)
            editor.reload()
            assert editor.page.evaluate(MARKS) == patched
    saved = editor.saved_records()
    assert saved["mention"]
    assert editor.page.evaluate(IN_BROWSER) == saved
