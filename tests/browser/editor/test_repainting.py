"""Paragraphs are patched, and only near the screen. Whatever happened before, they must look as if painted anew."""

import random
import re
from pathlib import Path

import pytest

from tests.browser.editor.driver import Editor

SCREEN = Path(__file__).with_name("screen.js")
LATIN = ["Ann", "she", "mayor", "the", "Bill", "𝒜nna", "𐌰𐌽", "left", "I"]
ARABIC = ["قال", "الرئيس", "الجديد", "𞤀𞤣", "sam"]
ON_A_SELECTION = ["n", "n", "1", "2", "Enter", "+"]
ON_THE_CURSOR = [*"axzzyj.,fu1", "Enter", "Space", "Escape", "Shift+ArrowDown", "[ Enter", "m Enter Escape"]


def made_up_text(rng, paragraphs):
    vocabularies = rng.choices([LATIN, ARABIC], [3, 1], k=paragraphs)
    return "\n\n".join("😀 " + " ".join(rng.choices(words, k=rng.randint(4, 30))) for words in vocabularies)


def made_up_suggestions(rng, texts):
    """They nest and cross."""
    found = {}
    for post, text in texts.items():
        words = [word.span() for word in re.finditer(r"\w+", text)]
        for first in rng.choices(range(len(words) - 2), k=len(words) // 4):
            found[f"{post}:{words[first][0]}-{words[first + rng.randrange(3)][1]}"] = {"entity": f"e{rng.randrange(9)}"}
    return {"mention": list(found.items())}


@pytest.fixture
def long_thread(new_page, server, start_work):
    rng = random.Random(1)
    texts = {"article": made_up_text(rng, 30)} | {f"c{n}": made_up_text(rng, 2) for n in range(120)}
    comments = [
        {"id": f"c{n}", "author": "pat", "text": texts[f"c{n}"], "parent": f"c{n - 1}" if n % 30 else None}
        for n in range(120)
    ]
    user, project = start_work([{"id": "t", "text": texts["article"], "comments": comments}], "--language", "xx")
    page = new_page()
    page.goto(server.login_link(user))
    page.goto(project)
    editor = Editor(page, page.locator("a[href^='/layers/']").first.get_attribute("href"), user)
    page.evaluate(SCREEN.read_text(encoding="utf-8"))
    page.evaluate("(records) => onScreen.suggest(records)", made_up_suggestions(rng, texts))
    return editor


def test_after_random_edits_scrolls_folds_and_resizes_the_screen_is_as_if_painted_anew(long_thread):
    rng, editor, page = random.Random(2), long_thread, long_thread.page
    other_tab = editor.another_tab()
    page.bring_to_front()
    for step in range(70):
        action = rng.choices(["select", "key", "scroll", "fold", "resize", "other tab"], [6, 8, 4, 2, 1, 1])[0]
        if action == "select":
            selected, read = page.evaluate("(share) => onScreen.select(share)", rng.random())
            assert read == selected, step
            editor.press(rng.choice(ON_A_SELECTION))
        elif action == "key":
            editor.press(*rng.choice(ON_THE_CURSOR).split())
        elif action == "resize":
            page.set_viewport_size({"width": rng.randint(700, 1400), "height": rng.randint(600, 1100)})
            page.evaluate("onScreen.frame()")
        elif action == "other tab":
            other_tab.select("mayor", step // 10).press("n").expect_state("saved")
        shown, anew = page.evaluate("([action, share]) => onScreen.after(action, share)", [action, rng.random()])
        assert shown
        assert shown == anew, (step, action)
    assert len(editor.saved_records()["mention"]) > 10


def test_a_selection_keeps_its_words_and_its_direction_when_suggestions_arrive_under_it(editor):
    page = editor.page
    page.evaluate(SCREEN.read_text(encoding="utf-8"))
    last = editor.boxes("True")[0]
    first = editor.boxes("thanked")[0]
    page.mouse.move(last["right"] - 1, last["y"] + last["height"] / 2)
    page.mouse.down()
    page.mouse.move(first["left"] + 1, first["y"] + first["height"] / 2, steps=2)
    suggestions = {"mention": [["c1:0-4", {"entity": "e"}], ["c1:13-16", {"entity": "e"}]]}
    page.evaluate("(records) => onScreen.suggest(records)", suggestions)
    page.mouse.up()
    assert editor.press("n").saved_chains() == [["True"]]
