"""No rule knows these platforms: each is read by its structure."""

import pytest

from corpus.sources.pages import read_page
from tests.page_layouts import ARTICLE, COMMENTS, LAYOUTS, TITLE, page

# The last comment never ends, so it takes in the heading of the form after it.
EXACT = [name for name in LAYOUTS if name != "unclosed_items"]


def read(name, comments=COMMENTS):
    return read_page(page(LAYOUTS[name], comments), name=name).thread


@pytest.mark.parametrize("name", EXACT)
def test_each_comment_has_its_text_author_and_parent(name):
    thread = read(name)
    ids = {said.id: comment.id for said, comment in zip(COMMENTS, thread.comments, strict=True)}
    assert [(comment.author, comment.text, comment.parent) for comment in thread.comments] == [
        (said.author, "\n\n".join(said.paragraphs), ids.get(said.parent) if LAYOUTS[name].get("threaded") else None)
        for said in COMMENTS
    ]
    assert (thread.title.text, thread.article.text) == (TITLE, "\n\n".join(ARTICLE))
    if name != "flarum_without_scripts":  # which shows no dates
        assert {comment.published[:10] for comment in thread.comments} == {"2021-03-14"}


@pytest.mark.parametrize("name", EXACT)
def test_ids_stay_when_comments_are_added(name):
    earlier = read(name, COMMENTS[4:]).comments
    assert len(earlier) == 4
    assert [comment.id for comment in earlier] == [comment.id for comment in read(name).comments[4:]]


@pytest.mark.parametrize("name", LAYOUTS)
def test_teasers_and_recent_comments_are_not_comments(name):
    assert read(name, ()).comments == ()


def test_a_missing_end_tag_does_not_make_replies():
    assert [comment.parent for comment in read("unclosed_items").comments] == [None] * len(COMMENTS)
