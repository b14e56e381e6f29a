import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coref.errors import GoldthreadError
from coref.normalising import normalise, normalise_text
from coref.speakers import speakers
from coref.thread import Post, make_thread
from coref.tokens import language_code, tokenise
from tests.marked import chains, comment, doc


def test_comments_are_ordered_depth_first_at_any_depth():
    chain = [Post(str(n), "x", parent=str(n - 1) if n else None) for n in range(5_000)]
    thread = make_thread("t", comments=[chain[0], Post("last", "x"), *reversed(chain[1:])])
    assert [post.id for post in thread.comments] == [*map(str, range(5_000)), "last"]


def test_a_reply_to_a_missing_comment_goes_under_the_article_and_the_thread_says_so():
    thread = make_thread("t", comments=[Post("2", "x", parent="1")])
    assert thread.comments[0].parent is None
    assert "not in the source" in thread.incomplete


@pytest.mark.parametrize(
    ("comments", "cause"),
    [([Post("1", "", parent="2"), Post("2", "", parent="1")], "circle"), ([Post("1", "")] * 2, "two posts")],
)
def test_an_impossible_thread_is_refused(comments, cause):
    with pytest.raises(GoldthreadError, match=cause):
        make_thread("t", comments=comments)


def test_each_anonymous_author_is_a_speaker_of_their_own():
    authors = ["Ann", "Ann", "Anonymous", "Anonymous", "[deleted]", "[deleted]", None, None]
    names = speakers(doc("News.", *(comment("Hm.", author) for author in authors)).thread)
    assert len({names[f"c{n}"] for n in range(1, 9)}) == 7


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(["a", " ", "\r\n", "e\u0301", "\u1112\u1161\u11ab", "😀", "\u0958"]), min_size=3))
def test_mentions_keep_their_words_through_normalising(pieces):
    before, words, after = "".join(pieces[:-2]), "".join(pieces[-2:-1]), pieces[-1]
    normal = normalise(doc(f"{before}[{words}]1{after}"))
    assert chains(normal) == [[normalise_text(words)]]
    assert unicodedata.is_normalized("NFC", normal.thread.article.text)


def test_no_sentence_runs_over_a_blank_line_and_white_space_is_no_token():
    text = "A  heading\n\nAnn\u00a0left. She ran."
    sentences = [[text[start:end] for start, end in sentence.tokens] for sentence in tokenise(text, "en")]
    assert sentences == [["A", "heading"], ["Ann", "left", "."], ["She", "ran", "."]]


def test_a_language_is_known_in_any_spelling_or_refused():
    assert language_code("de-AT") == language_code("DE") == "de"
    with pytest.raises(GoldthreadError, match="no tokeniser"):
        language_code("klingon")
