from dataclasses import replace

import pytest

from coref.privacy.erasing import Traces, blanked, quotations_of, still_repeating
from coref.thread import Post, make_thread

ARTICLE = "The mayor quit on Monday."
ERASED = Post("c1", "My neighbour Ottoline saw the mayor hide forty purple geese in a van.", "Jane Q. Public")


def thread(*comments):
    return make_thread("t", text=ARTICLE, comments=comments)


def with_quotations_blanked(whole, comment):
    return blanked(whole, quotations_of(whole, comment))


def quoting(quotation, parent=None, id="c2"):
    return Post(id, f"{quotation}\n\nNonsense.", "Bob", parent=parent, quotes=((0, len(quotation)),))


@pytest.mark.parametrize(
    "quotation",
    [
        ERASED.text,
        "forty PURPLE geese",
        f"Jane wrote: {ERASED.text}",
        "Jane wrote: … Ottoline saw the mayor hide forty purple geese …",
    ],
)
def test_a_marked_quotation_is_blanked_in_place(quotation):
    reply = quoting(quotation)
    text = with_quotations_blanked(thread(ERASED, reply), ERASED).comments[1].text
    assert len(text) == len(reply.text)
    assert text.replace("█", "").strip() == "Nonsense."


def test_a_quotation_that_may_be_of_another_post_stays():
    assert quotations_of(thread(ERASED, quoting("the mayor")), ERASED) == {}


def test_the_comment_that_it_replies_to_cannot_be_quoting_it():
    reply = replace(ERASED, parent="c2")
    assert quotations_of(thread(quoting("forty purple geese"), reply), reply) == {}


def test_what_the_erased_comment_itself_quotes_is_not_its_own():
    erased = quoting("Geese are not purple", id="c1")
    assert quotations_of(thread(erased, quoting("Geese are not purple")), erased) == {}


def test_a_reply_that_repeats_the_words_unmarked_does_not_shield_a_quotation():
    copy = Post("c3", ERASED.text, "Cy", parent="c1")
    whole = thread(ERASED, quoting(ERASED.text), copy, Post("c4", "Jane Q. Public errs."))
    assert list(quotations_of(whole, ERASED)) == ["c2"]
    assert still_repeating(with_quotations_blanked(whole, ERASED), ERASED) == ["c3", "c4"]


@pytest.mark.parametrize(
    ("note", "left"),
    [
        ("cf. hide forty purple geese, I think", "cf. [erased], I think"),
        ("Is this Ottoline?", "Is this [erased]?"),
        ("the NEIGHBOUR again", "the [erased] again"),
        ("as jane q. public says", "as [erased] says"),
        ("Link “van” to “the mayor”", "Link “[erased]” to “the mayor”"),
        ("Delete “My neighb…”", "Delete “[erased]”"),
        ("I saw the article's mayor in a note", "I saw the article's mayor in a note"),
    ],
)
def test_traces_are_cut_out_of_a_note(note, left):
    assert Traces(ERASED, thread()).removed_from(note) == left


def test_an_author_who_has_other_comments_is_still_named():
    rest = thread(replace(ERASED, id="c2", text="Hello."))
    assert Traces(ERASED, rest).removed_from("Jane Q. Public") == "Jane Q. Public"
