import sys

import pytest

from coref.formats import read_documents, write_documents
from coref.report import Report
from goldthread.cli import main
from tests.marked import chains, comment, doc


@pytest.fixture
def convert(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("gc.set_threshold", lambda _: None)  # it would outlast the test
    write_documents([doc("[Ann]1 met [Bo]2", comment("[She]1 did", "Jo Ann"))], "in.jsonl", "goldthread", Report())

    def convert(*arguments):
        monkeypatch.setattr(sys, "argv", ["goldthread", "convert", *arguments])
        main()

    return convert


def test_a_chain_of_conversions_keeps_the_layer(convert):
    convert("in.jsonl", "folder", "--to", "brat")
    convert("folder", "out", "--to", "CoNLL-2012")
    convert("out", "out.conllu")
    assert chains(*read_documents("out.conllu", Report())) == [["Ann", "She"], ["Bo"]]


def test_names_stay_and_the_report_goes_to_standard_error_and_beside_the_output(convert, tmp_path, capsys):
    convert("in.jsonl", "out.conll", "--map", "--singletons", "drop")
    printed = capsys.readouterr()

    assert chains(*read_documents("out.conll", Report())) == [["Ann", "She"]]
    assert "Jo_Ann" in (tmp_path / "out.conll").read_text()
    assert (printed.out, "posts joined" in printed.err) == ("", True)
    assert "posts joined" in (tmp_path / "out.conll.report.txt").read_text()
    assert (tmp_path / "out.conll.map.jsonl").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["in.jsonl", "out"], "Say which format"),
        (["in.jsonl", "out", "--to", "pdf"], "There is no format 'pdf'"),
        (["in.jsonl", "out", "--to", "corenlp"], "can only be read"),
        (["in.jsonl", "./in.jsonl"], "IN and OUT are the same"),
        (["missing.conll", "out.conllu"], "missing.conll: There is no such file"),
    ],
)
def test_a_failure_is_one_message_and_writes_nothing(arguments, message, convert, tmp_path):
    with pytest.raises(SystemExit, match=message):
        convert(*arguments)
    assert [path.name for path in tmp_path.iterdir()] == ["in.jsonl"]


def test_the_input_is_never_replaced(convert):
    convert("in.jsonl", "folder", "--to", "brat")
    with pytest.raises(SystemExit, match="IN is in the folder OUT"):
        convert("folder/thread.ann", "folder", "--to", "brat")
    with pytest.raises(SystemExit, match="is inside IN"):
        convert(".", "in.jsonl")
