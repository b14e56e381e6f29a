"""What long runs of the fuzzer found, with the answer that each should get."""

import pytest

from coref.errors import GoldthreadError
from coref.formats import read_documents
from coref.report import Report
from tests.sources import blog_page, json_lines, only_thread, read, refusal, skipped, threads, tree, write


def test_a_dump_s_record_with_a_field_of_the_wrong_type_costs_only_itself(tmp_path):
    good = {"id": "a", "link_id": "t3_x", "body": "Yes.", "author": "ann"}
    results = read(write(tmp_path, "RC", json_lines(good, good | {"id": "b", "author": ["ann"]})))
    assert skipped(results)[0].reason.startswith('Line 2: "author" must be text')
    assert tree(*threads(results)) == [("a", None, "Yes.")]


def test_a_malformed_url_does_not_cost_its_thread(tmp_path):
    row = {"thread": "t", "url": "http://[", "author": "Ann", "text": "Yes."}
    assert only_thread(write(tmp_path, "a.jsonl", json_lines(row))).comments[0].text == "Yes."
    page = blog_page(comments=[(1, "Yes.")], head='<link rel="canonical" href="http://[">')
    assert only_thread(write(tmp_path, "a.html", page)).comments[0].text == "Yes."


def test_a_number_that_python_will_not_read_is_named(tmp_path):
    assert "thousands of digits" in refusal(write(tmp_path, "a.json", '{"id": ' + "9" * 5000 + "}"))


def test_a_conll_row_of_invisible_characters_is_named(tmp_path):
    path = write(tmp_path, "a.conll", "#begin document (a); part 0\n\u2028\na 0 0 Hi -\n#end document\n")
    with pytest.raises(GoldthreadError, match="line 2: The row has only invisible"):
        list(read_documents(path, Report()))
