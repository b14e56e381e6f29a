import json

import pytest

from coref.errors import GoldthreadError
from tests.marked import chains, comment, doc

RECORD = {"doc_key": "d_0", "sentences": [["Ann", "left"], ["She", "ran"]], "clusters": [[[0, 0], [2, 3]]]}


def test_spans_are_inclusive_and_counted_over_the_document(write):
    assert json.loads(write("jsonlines", doc("[The mayor]1 left", comment("[He]1 did", "Jo Ann"))).read_text()) == {
        "doc_key": "wb/thread_0",
        "sentences": [["The", "mayor", "left"], ["He", "did"]],
        "speakers": [["article_author"] * 3, ["Jo_Ann"] * 2],
        "clusters": [[[0, 1], [3, 3]]],
    }


@pytest.mark.parametrize("key", ["d_0", "d_12", "chtb_0009", "ge:a b.txt", "(d); part 000"])
def test_a_files_own_key_is_kept(key, read, write):
    documents = read("a.json", json.dumps(RECORD | {"doc_key": key}))
    assert json.loads(write("jsonlines", *documents).read_text())["doc_key"] == key


def test_a_conll_begin_line_survives(read, write):
    documents = read("a.conll", "#begin document (d); part 1\nd\t1\t0\tAnn\t(1)\n#end document\n")
    assert read("a.jsonlines", write("jsonlines", *documents).read_text())[0].conll_header == "(d); part 1"


def test_a_resolvers_clusters_are_read_and_not_the_gold_beside_them(read, report):
    assert chains(*read("a.json", json.dumps(RECORD | {"predicted_clusters": [[[1, 1]]]}))) == [["left"]]
    assert "predicted_clusters" in report.as_text()


def test_fastcorefs_text_form_counts_characters(read):
    assert chains(*read("a.json", '{"text": "Ann ran. She left", "clusters": [[[0, 3], [9, 12]]]}')) == [["Ann", "She"]]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"clusters": [[[2, 4]]]}, 'line 2: "clusters" has .2, 4., which is not a first and a last token'),
        ({"speakers": [["a", "a"], ["a"]]}, 'line 2: "speakers" must be one string for each token'),
        ({"subtoken_map": [0]}, "line 2: It holds subwords"),
    ],
)
def test_a_broken_record_gets_its_line_and_cause(change, message, read):
    with pytest.raises(GoldthreadError, match=message):
        read("a.jsonlines", f"{json.dumps(RECORD)}\n{json.dumps(RECORD | change)}\n")
