from playwright.sync_api import expect


def test_a_double_click_and_n_mark_a_word_after_emoji(editor):
    editor.click("she", click_count=2).press("n")
    editor.click("Bill", click_count=2).press("n")
    editor.click("I", click_count=2).press("n")
    assert editor.saved_chains() == [["she"], ["Bill"], ["I"]]
    expect(editor.page.locator("main .mention")).to_have_text(["she", "Bill", "I"])


def test_a_click_between_two_words_takes_the_nearer(editor):
    editor.click("Ann").press("n")
    space = editor.boxes(" mayor")[0]
    editor.page.mouse.click(space["x"] + 3, space["y"] + space["height"] / 2)
    assert editor.press("1").saved_chains() == [["Ann", "mayor"]]


def test_selections_lose_their_spaces_may_end_inside_tokens_and_never_cross_posts(editor):
    for words in (" \u00a0I", "He", "Trump", "helpleeTrue"):
        editor.select(words).press("n")
    assert editor.saved_chains() == [["He"], ["Trump"], ["I"], ["help"]]


def test_a_phrase_in_comment_200_joins_a_name_in_the_title_and_the_editor_reopens_there(editor):
    editor.click("Brown").press("n")
    editor.select("our man").press("1")
    assert editor.saved_chains() == [["Brown", "our man"]]
    editor.reload()
    editor.page.evaluate("goldthread.progress.report()")
    for tab in (editor, editor.another_tab()):
        expect(tab.page.locator("main .cursor")).to_have_text("our man")
        expect(tab.page.locator("main .cursor")).to_be_in_viewport()


def test_the_keyboard_alone_marks_searches_renames_and_finishes(editor):
    editor.press("ArrowRight", "n", "r", *"Gordon", "Enter", "Shift+ArrowDown", "ArrowRight", "n")
    editor.press("ArrowRight", "ArrowRight", "Shift+A", "n", "Enter", "Control+Enter")
    assert editor.saved_chains() == [["Brown"], ["Ann", "she"]]
    expect(editor.page.locator("#entities")).to_contain_text("Gordon")
    editor.page.get_by_role("button", name="Finish anyway").press("Enter")
    editor.page.wait_for_url("**/projects/*/")
    editor.page.goto(editor.url)
    expect(editor.page.get_by_role("button", name="Reopen")).to_be_visible()


def test_the_mouse_alone_marks_links_resizes_and_undoes(editor):
    editor.click("mayor").button("New entity")
    editor.drag("the old mayor").button("Resize “mayor”")
    editor.click("He").page.locator(".candidate").click()
    editor.click("Obama").button("New entity").button("Undo")
    editor.click("Bill").button("New entity").click("Clinton").button("More ▴").button("Add to “Bill” as another part")
    assert editor.saved_chains() == [["Bill … Clinton"], ["the old mayor", "He"]]
    editor.button("Rename…").press(*"42nd").click("she").button("Link to…").press("4", "Enter")
    assert editor.saved_chains() == [["she", "Bill … Clinton"], ["the old mayor", "He"]]


def test_nested_and_crossing_mentions_can_each_be_picked(editor):
    for words in ("the old mayor", "old", "met the"):
        editor.select(words).press("n")
    subject = editor.page.locator("#subject .words")
    for clicked, picked in [("old", "old"), ("old", "the old mayor"), ("the", "met the")]:
        editor.click(clicked)
        expect(subject).to_have_text(picked)


def test_searching_keeps_the_chosen_entity_for_a_merge(editor):
    for words in ("Ann", "she", "Bill"):
        editor.select(words).press("n")
    editor.page.locator("#entities .name", has_text="she").click()
    editor.page.get_by_role("searchbox").fill("ann")
    expect(editor.page.locator("#entities .entity")).to_have_count(1)
    expect(editor.page.locator("main .lit")).to_have_text("she")
    editor.button("Merge…").page.get_by_role("option", name="Ann").click()
    assert editor.saved_chains() == [["Ann", "she"], ["Bill"]]


def test_all_occurrences_are_previewed_and_one_undo_takes_them_back_after_a_reload(editor):
    editor.select("Ann").press("n", "o")
    expect(editor.page.locator("dialog strong")).to_have_text(["ANN", "Ann"])
    editor.press("Enter")
    assert editor.saved_chains() == [["Ann", "ANN", "Ann"]]
    editor.reload()
    editor.press("z")
    expect(editor.page.locator("main .mention")).to_have_count(1)
    assert editor.saved_chains() == [["Ann"]]


def test_the_history_restores_an_earlier_state(editor):
    for words in ("Ann", "she", "Bill"):
        editor.select(words).press("n")
    editor.press("v").page.get_by_role("button", name="Restore to before this").nth(1).click()
    assert editor.saved_chains() == [["Ann"]]
