import pytest

from coref.errors import GoldthreadError
from coref.thread import Post, make_thread
from coref.thread_json import thread_from_json, thread_to_json


def test_every_field_comes_back():
    comments = [Post("a", "", deleted=True), Post("b", "> Hi\nNo", "Jo", "2010-05-11", "a", ((0, 4),))]
    thread = make_thread(
        "t", title="T", text="Hi", author="Al", url="u", quotes=((0, 2),), comments=comments, incomplete="Page 2."
    )
    assert thread_from_json(thread_to_json(thread)) == thread


def test_a_plain_thread_has_only_the_documented_fields():
    value = thread_to_json(make_thread("t", text="Hi", comments=[Post("c", "No")]))
    assert list(value) == ["id", "url", "title", "author", "published", "text", "comments"]
    assert value["comments"] == [{"id": "c", "parent": None, "author": None, "published": None, "text": "No"}]


def test_ids_may_be_numbers_and_optional_fields_may_be_missing():
    comments = [{"id": 2, "parent": 0, "text": "b"}, {"id": 0, "text": "a", "votes": 3}]
    thread = thread_from_json({"id": 7, "text": "Hi", "comments": comments})
    assert thread.id == "7"
    assert [(post.id, post.parent) for post in thread.comments] == [("0", None), ("2", "0")]


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ([], "must be a JSON object"),
        ({"text": "Hi"}, '"id" must be text or a whole number, but it is missing'),
        ({"id": "t", "body": "Hi"}, '"text" must be'),
        ({"id": "t", "text": 3}, '"text" must be text, but it is 3'),
        ({"id": "t", "comments": {}}, '"comments" must be a list'),
        ({"id": "t", "comments": [{"id": 1, "body": "Hi"}]}, r'"comments\[0\].text" must be text'),
        ({"id": "t", "comments": [{"id": 1, "text": "Hi", "quotes": [[0, 9]]}]}, r'"comments\[0\].quotes" has'),
    ],
)
def test_an_error_names_the_field(value, message):
    with pytest.raises(GoldthreadError, match=message):
        thread_from_json(value)
