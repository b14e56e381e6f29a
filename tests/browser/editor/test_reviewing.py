from playwright.sync_api import expect

from tests.browser.editor.driver import Editor


def test_suggestions_that_come_late_appear_around_the_annotators_edits(english, sign_in):
    user, project = english
    page = sign_in(user)

    def before_the_resolver_ends(route):
        html = route.fetch().text()
        start, end = html.index('"suggested":'), html.index(',"scheme":')
        route.fulfill(
            content_type="text/html", body=html[:start] + '"suggested":{"state":"running","version":0}' + html[end:]
        )

    page.goto(f"{project}next/")
    page.route(page.url, before_the_resolver_ends)
    page.route("**/suggestions/*", lambda route: route.abort())
    editor = Editor(page, page.url)
    editor.select("Gordon Brown").press("n")
    page.unroute_all()

    expect(page.locator("main .suggestion")).to_have_text(["He", "his", "Brown"])
    editor.press("Enter", "Enter", "x", "a")
    assert editor.saved_chains() == [["Gordon Brown", "He", "Brown"]]


def test_the_tutorial_is_offered_and_can_be_completed(editor):
    page = editor.page
    page.get_by_role("button", name="Keys").click()
    page.get_by_role("dialog").get_by_role("link", name="tutorial").click()
    page.wait_for_url("**/tutorial/*")
    editor.wait_until_ready()

    editor.press(*["Enter"] * 4, "x", "Enter")
    page.locator(".candidate", has_text="Tom Reed").click()
    editor.press("a").drag("the place")
    page.locator(".candidate", has_text="Library").click()
    editor.click("Quill", 1).press("n", "m", *"mara", "Enter", "z")
    page.get_by_role("link", name="Start annotating").click()
    page.wait_for_url(editor.url)
