from playwright.sync_api import expect

from tests.browser.editor.driver import Editor


def test_edits_to_a_document_that_is_deleted_meanwhile_are_saved_once_it_is_restored(server, start_work, sign_in):
    user, project = start_work([{"id": "t", "title": "<evil>Left", "text": "Ann said she left."}], "--language", "xx")
    server.run("createsuperuser", "--noinput", "--username", "bin-admin", "--email", "")
    editor, manager = Editor(sign_in(user), f"{project}next/"), sign_in("bin-admin")
    manager.on("dialog", lambda dialog: dialog.accept())
    manager.goto(f"{project}documents/")
    manager.get_by_label("Tick all").check()
    manager.get_by_role("button", name="Delete").click()
    manager.get_by_role("link", name="Deleted").click()

    editor.select("Ann").press("n")
    expect(editor.page.locator("#save-state")).to_have_text("1 edit waiting")
    expect(editor.page.get_by_role("alert")).to_contain_text("This document has been deleted")
    shot(editor.page, "1editor")
    shot(manager, "2bin")
    manager.get_by_label("Tick all").check()
    manager.get_by_role("button", name="Restore").click()
    assert editor.saved_chains() == [["Ann"]]
    assert editor.page.locator("evil").count() == 0
    manager.goto(f"{project}team/")
    manager.get_by_role("button", name="Password link").first.click()
    shot(manager, "3team")
    link = manager.locator("#invitation").inner_text()
    editor.page.goto(link)
    shot(editor.page, "4pw")
    manager.goto(f"{project}documents/")
    shot(manager, "5list")
    manager.goto(f"{project}settings/")
    shot(manager, "6settings")
    manager.get_by_role("button", name="Delete the project").click()
    shot(manager, "7projects")
    manager.goto("/")
    shot(manager, "8home")


def shot(page, name):
    page.wait_for_load_state()
    page.emulate_media(color_scheme="dark" if int(name[0]) % 2 else "light")
    page.screenshot(path=f"/tmp/guards-shot-{name}.png")
