import gzip
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.sources import json_records
from corpus.sources.files import zstd
from tests.sources import json_lines, only_thread, read, refusal, skipped, threads, tree, write

THREAD = {"id": "t", "title": "Bridge", "text": "It is open.", "comments": [{"id": "a", "text": "Café"}]}
OTHER = THREAD | {"id": "u"}


def submission(id, **fields):
    return {"id": id, "title": "Q&amp;A", "selftext": "Ask.", "created_utc": 1, "permalink": f"/r/x/{id}/"} | fields


def reddit_comment(id, link="s", parent=None, body="Hi", time=5, **fields):
    parent_id = f"t1_{parent}" if parent else f"t3_{link}"
    return {"id": id, "link_id": f"t3_{link}", "parent_id": parent_id, "body": body, "created_utc": time} | fields


def listing(*things):
    return {"kind": "Listing", "data": {"children": [{"kind": kind, "data": data} for kind, data in things]}}


@pytest.mark.parametrize(
    "text",
    [
        json_lines(THREAD, OTHER),
        "\ufeff" + json_lines(THREAD, OTHER).replace("\n", "\r\n\r\n"),
        json.dumps([THREAD, OTHER]),
        json.dumps([THREAD, OTHER], indent=2, ensure_ascii=False).encode("utf-16"),
        json.dumps(THREAD, indent=2) + json.dumps(OTHER, indent=2),
    ],
)
def test_thread_json_in_each_layout(tmp_path, text):
    found = threads(read(write(tmp_path, "threads.txt", text)))
    assert [(thread.id, tree(thread)) for thread in found] == [(id, [("a", None, "Café")]) for id in "tu"]


@pytest.mark.parametrize("bad", ['{"id": "x", "text": \n', '{"id": "x", "text": "open\n', "oops\n", '{"text": "x"}\n'])
def test_a_bad_line_costs_only_its_own_thread(tmp_path, bad):
    first, failure, last = read(write(tmp_path, "t.jsonl", json_lines(THREAD) + bad + json_lines(OTHER)))
    assert [thread.id for thread in threads([first, last])] == ["t", "u"]
    assert "line 2" in f"{failure.source} {failure.reason}".lower()


def test_broken_json_names_its_line(tmp_path):
    assert refusal(write(tmp_path, "t.json", '{\n "id": "t",\n "text": oops\n}')).startswith("Line 3 is not valid JSON")


@pytest.mark.parametrize("text", ["[" * 100_000, '{"a":' * 100_000])
def test_deep_json_is_refused(tmp_path, text):
    assert "nested too deeply" in refusal(write(tmp_path, "t.json", text))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.dictionaries(st.text(max_size=3), st.text() | st.integers() | st.lists(st.booleans())), max_size=5),
    st.sampled_from([json.dumps, lambda records: json.dumps(records, indent=1), lambda records: json_lines(*records)]),
    st.integers(1, 9),
)
def test_records_do_not_depend_on_where_a_chunk_ends(records, dump, chunk):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_records, "_CHUNK", chunk)
        assert [record.value for record in json_records.read_records(io.StringIO(dump(records)))] == records


def test_typed_dates_of_thread_json_become_iso_or_are_asked_about(tmp_path):
    path = write(tmp_path, "t.json", json.dumps(THREAD | {"published": "01/02/2024"}))
    assert "'01/02/2024'" in refusal(path)
    assert only_thread(path, date_order="dmy").article.published == "2024-02-01"


def test_a_thread_with_entities_is_annotated(tmp_path):
    entities = [{"mentions": [{"post": "article", "start": 0, "end": 2}]}]
    plain, annotated = read(write(tmp_path, "t.jsonl", json_lines(THREAD, OTHER | {"entities": entities})))
    assert (plain.annotated, annotated.annotated, len(annotated.document.entities)) == (False, True, 1)


def test_reddit_thread_says_what_is_behind_more_links(tmp_path):
    reply = reddit_comment("b", parent="a", body_html="&lt;div&gt;&lt;p&gt;A &amp;amp; B&lt;/p&gt;&lt;/div&gt;")
    top = reddit_comment("a", body="[deleted]", replies=listing(("t1", reply), ("more", {"count": 7})))
    text = json.dumps([listing(("t3", submission("s", num_comments=9))), listing(("t1", top))])
    thread = only_thread(write(tmp_path, "r.json", text))
    assert (thread.id, thread.title.text, thread.url) == ("s", "Q&A", "https://www.reddit.com/r/x/s/")
    assert tree(thread) == [("a", None, ""), ("b", "a", "A & B")]
    assert "9 comments, 2 were found" in thread.incomplete


def test_reddit_markdown_becomes_text_with_quotations(tmp_path):
    body = "&gt; She **left**.\n\nSee [this](https://x.example) &amp; use &lt;b&gt; &lt;3"
    (comment,) = only_thread(write(tmp_path, "RC", json_lines(reddit_comment("a", body=body)))).comments
    assert (comment.text, comment.quotes) == ("She left.\n\nSee this & use <b> <3", ((0, 9),))


@pytest.mark.parametrize("pack", [bytes, gzip.compress, zstd.compress])
def test_pushshift_files_join_up(tmp_path, pack):
    rows = [reddit_comment("b", parent="a", time="9"), reddit_comment("x", link="other"), reddit_comment("a")]
    comments = write(tmp_path, "RC", pack(json_lines(*rows, reddit_comment("a", body="Edited")).encode()))
    submissions = write(tmp_path, "RS", pack(json_lines(submission("s")).encode()))
    joined, alone = threads(read(comments, submissions))
    assert (joined.article.text, tree(joined)) == ("Ask.", [("a", None, "Hi"), ("b", "a", "Hi")])
    assert (alone.id, alone.article.text, tree(alone)) == ("other", "", [("x", None, "Hi")])


def test_threads_of_a_damaged_dump_say_that_they_may_be_incomplete(tmp_path):
    results = read(write(tmp_path, "RC.ndjson", json_lines(reddit_comment("a"), reddit_comment("b"))[:-20]))
    assert skipped(results)[0].reason.startswith("Line 2 is not valid JSON")
    assert "comments may be missing" in threads(results)[0].incomplete


def test_convokit_corpora_get_their_titles_and_stay_apart(tmp_path):
    for corpus in "ab":
        root = {"id": "0", "conversation_id": "0", "text": f"Post {corpus}", "speaker": "ann", "reply-to": None}
        replies = [
            root | {"id": "1", "text": "One", "reply-to": "0"},
            root | {"id": "2", "text": "Two", "reply-to": "1"},
        ]
        write(tmp_path, f"{corpus}/utterances.jsonl", json_lines(*replies, root))
        write(tmp_path, f"{corpus}/conversations.json", json.dumps({"0": {"meta": {"title": corpus}}}))
        write(tmp_path, f"{corpus}/speakers.json", json.dumps({"ann": {}}))
    results = read(tmp_path)
    assert [(t.title.text, t.article.text) for t in threads(results)] == [("a", "Post a"), ("b", "Post b")]
    assert tree(threads(results)[1]) == [("1", None, "One"), ("2", "1", "Two")]
    assert not any(skip.failed for skip in skipped(results))


def test_hacker_news_tree_marks_quoted_paragraphs(tmp_path):
    reply = {"id": 3, "author": "b", "text": "&gt; Yes<p>No", "children": []}
    story = {"id": 1, "type": "story", "title": "T", "children": [{"id": 2, "text": None, "children": [reply]}]}
    thread = only_thread(write(tmp_path, "item.json", json.dumps(story)))
    assert tree(thread) == [("2", None, ""), ("3", "2", "> Yes\n\nNo")]
    assert thread.comments[1].quotes == ((0, 5),)


def test_hacker_news_items_in_separate_files_find_their_story(tmp_path):
    write(tmp_path, "1.json", json.dumps({"id": 3, "type": "comment", "time": 3, "parent": 2, "text": "Two"}))
    write(tmp_path, "2.json", json.dumps({"id": 2, "type": "comment", "time": 2, "parent": 1, "text": "One"}))
    write(tmp_path, "3.json", json.dumps({"id": 1, "type": "story", "time": 1, "title": "T", "descendants": 5}))
    thread = only_thread(tmp_path)
    assert (thread.id, tree(thread)) == ("1", [("2", None, "One"), ("3", "2", "Two")])
    assert thread.incomplete == "The source says 5 comments, 2 were found."


def test_discourse_topic_leaves_out_whispers_and_notices(tmp_path):
    extras = [{}, {"reply_to_post_number": 1}, {"post_type": 3}, {"post_type": 4}, {"reply_to_post_number": 2}]
    posts = [{"post_number": n, "cooked": f"<p>Post {n}</p>"} | extra for n, extra in enumerate(extras, 1)]
    topic = {"id": 8, "title": "T", "post_stream": {"posts": posts, "stream": list(range(7))}}
    thread = only_thread(write(tmp_path, "8.json", json.dumps(topic)))
    assert (thread.article.text, tree(thread)) == ("Post 1", [("2", None, "Post 2"), ("5", "2", "Post 5")])
    assert thread.incomplete == "The source says 6 comments, 4 were found."
