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
    manager.get_by_label("Tick all").check()
    manager.get_by_role("button", name="Restore").click()
    assert editor.saved_chains() == [["Ann"]]
    assert editor.page.locator("evil").count() == 0
