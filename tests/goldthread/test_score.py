import argparse
import gc
import json
import subprocess
import sys

import pytest

from coref.errors import GoldthreadError
from coref.formats import write_documents
from coref.report import Report
from goldthread.commands import score as command
from tests.marked import doc
from tests.public_data import DATA, needs_public_data


@pytest.fixture
def score(capsys, tmp_path):
    """Takes paths, or CoNLL documents as {name: "word/cell word …"}. Gives the figures and the warnings."""

    def path(side, name):
        if not isinstance(side, dict):
            return str(side)
        lines = []
        for document, tokens in side.items():
            cells = [(*token.split("/"), "-")[:2] for token in tokens.split()]
            rows = [f"{document}\t0\t{n}\t{word}\t{cell}" for n, (word, cell) in enumerate(cells)]
            lines += [f"#begin document ({document}); part 000", *rows, "", "#end document"]
        (tmp_path / name).write_text("\n".join(lines) + "\n")
        return str(tmp_path / name)

    def run(key, response, *options):
        parser = argparse.ArgumentParser()
        command.add_arguments(parser)
        command.run(parser.parse_args([path(key, "key.conll"), path(response, "response.conll"), "--json", *options]))
        out, warnings = capsys.readouterr()
        return json.loads(out), warnings

    yield run
    gc.enable()


def assert_equal(found, expected):
    for metric in expected.keys() & found.keys():
        for part, value in found[metric].items():
            assert value == pytest.approx(expected[metric][part], abs=1e-9, rel=0), (expected.get("response"), metric)


@needs_public_data
@pytest.mark.parametrize(("folder", "suffix"), [("scorer-cases", ""), ("scorer-large", ".gz")])
def test_it_equals_the_reference_scorer(score, folder, suffix):
    for case in json.loads((DATA / folder / "expected.json").read_text()).values():
        found, warnings = score(*(DATA / folder / (case[side] + suffix) for side in ("key", "response")))
        assert_equal(found, case)
        assert ("repeated mention" in warnings) == case.get("response_has_repeated_mentions", False)


@needs_public_data
@pytest.mark.parametrize("files", [("a.conll", "b.conll"), ("a.jsonl", "b.conll"), ("a.conll", "b.jsonl")])
def test_real_threads_score_the_same_from_either_format(score, files):
    found, warnings = score(*(DATA / "threads" / name for name in files))
    assert_equal(found, json.loads((DATA / "threads" / "expected.json").read_text()))
    assert warnings == ""


ANN = "Ann/(1) said she/(1) can't"
BO = "Bo/(1) knew he/(1) could"


def test_the_same_characters_in_other_tokens_are_aligned(score):
    found, warnings = score({"d": "can't " + ANN}, {"d": "ca n't " + ANN})
    assert (found["conll"]["f1"], warnings) == (1, "")


def test_other_words_in_as_many_tokens_are_scored_by_position_with_a_warning(score):
    found, warnings = score({"d": ANN}, {"d": "Ann/(1) thought she/(1) can't"})
    assert found["conll"]["f1"] == 1
    assert "token 2: “said” in the key and “thought” in the response" in warnings


def test_texts_that_do_not_line_up_are_refused_with_the_place(score):
    with pytest.raises(GoldthreadError, match=r"'d' cannot be scored.*said that.*4 tokens and the response 5"):
        score({"d": ANN}, {"d": "Ann/(1) said that she/(1) can't"})


def test_documents_are_found_in_any_order_and_under_other_names(score):
    found, warnings = score({"one": ANN, "two": BO}, {"one": BO, "second": ANN})
    assert (found["conll"]["f1"], warnings) == (1, "")


def test_a_document_that_one_side_lacks_is_named(score):
    found, warnings = score({"one": ANN, "two": BO}, {"one": ANN, "three": "It/(1) and it/(1)"})
    assert (found["muc"]["recall"], found["muc"]["precision"]) == (0.5, 1)
    assert "two: All of its mentions count as missed" in warnings
    assert "three: The key has no such document" in warnings


def test_files_with_no_document_in_common_are_refused(score):
    with pytest.raises(GoldthreadError, match="No document of the response"):
        score({"one": ANN, "two": BO}, {"three": "It/(1)"})


def test_a_repeated_mention_counts_once_and_is_reported(score):
    found, warnings = score({"d": ANN}, {"d": "Ann/(1) said she/(1)|(2) can't"})
    assert found["conll"]["f1"] == 1
    assert "d, sentence 1: The response has “she” 2 times (chains: 1, 2)" in warnings


def test_what_is_undefined_is_0_as_in_the_reference_and_is_said_to_be(score):
    found, warnings = score({"d": "Ann/(1) Bo/(2)"}, {"d": "Ann/(1) Bo/(2)"})
    assert (found["muc"]["f1"], found["conll"]["f1"]) == (0, pytest.approx(2 / 3))
    assert "MUC, Pairwise: nothing to count" in warnings


def test_the_options_drop_singletons_and_match_heads(score):
    key, response = {"d": "The/(1 mayor/1) he/(1) it/(2)"}, {"d": "The mayor/(1) he/(1) it"}
    found, warnings = score(key, response, "--singletons", "drop", "--match", "head")
    assert found["conll"]["f1"] == 1
    assert "heads guessed" in warnings


def test_a_flat_response_to_a_thread_gets_comment_to_article_f1(score, tmp_path):
    write_documents([doc("[Ann]1 left", "[she]1 did")], tmp_path / "key.jsonl", "goldthread", Report())
    assert score(tmp_path / "key.jsonl", {"d": "Ann/(1) left she/(1) did"})[0]["comment_to_article"]["f1"] == 1
    assert score(tmp_path / "key.jsonl", {"d": "Ann/(1) left/(1 she/1) did"})[0]["mentions"]["precision"] == 0.5


def test_it_prints_a_table_without_loading_anything_heavy(tmp_path):
    write_documents([doc("[Ann]1 left", "[she]1 did")], tmp_path / "a.jsonl", "goldthread", Report())
    script = "import sys; from goldthread.cli import main; main(); print(*sys.modules, file=sys.stderr)"
    done = subprocess.run(
        [sys.executable, "-c", script, "score", *[tmp_path / "a.jsonl"] * 2], capture_output=True, text=True, check=True
    )
    assert ["MUC", "100.00", "100.00", "100.00"] in [line.split() for line in done.stdout.splitlines()]
    assert {"django", "spacy", "scipy", "numpy"}.isdisjoint(done.stderr.split())


def test_jsonlines_keys_name_conll_parts_even_where_the_words_differ(score, tmp_path):
    records = [
        {"doc_key": f"{name}_0", "sentences": [[word, "-LRB-", "she", "x"]], "clusters": [[[0, 0], [2, 2]]]}
        for name, word in (("nw/two", "Bo"), ("nw/one", "Ann"))
    ]
    (tmp_path / "out.jsonlines").write_text("\n".join(map(json.dumps, records)))
    found, warnings = score({"nw/one": ANN, "nw/two": BO}, tmp_path / "out.jsonlines")
    assert found["conll"]["f1"] == 1
    assert "scored by position (2)" in warnings


@needs_public_data
@pytest.mark.parametrize("case", ["NCMA", "NCMB"])
def test_the_corefud_scorers_cases_match_partially_but_not_by_head(score, case):
    files = [DATA / f"formats/corefud/scorer-TC-{case}{side}.conllu" for side in (".key", "-1.response")]
    assert score(*files, "--match", "partial")[0]["conll"]["f1"] == 1
    assert score(*files, "--match", "head")[0]["mentions"]["f1"] == pytest.approx(4 / 5)
