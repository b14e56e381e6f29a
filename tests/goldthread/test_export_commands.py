"""export, release, restore-text and erase, as a user types them."""

import json
import sys
from contextlib import nullcontext
from zipfile import ZipFile

import pytest

from coref.formats import WRITABLE, write_documents
from coref.report import Report
from goldthread import cli
from tests import stored
from tests.marked import comment, doc

BROWN = doc("[Brown]1 quit.", comment("[He]1 had to.", "Zebedee"), comment("So [he]1 did.", "Al"), id="brown")


@pytest.fixture
def goldthread(db, monkeypatch, capsys, tmp_path):
    """Runs a command in this process, which is connected already. Returns its failure, stdout and stderr."""
    stored.layer(BROWN, "gold")
    stored.layer(doc("[Geese]1 left. [They]1 flew.", id="geese"), "ann")
    monkeypatch.chdir(tmp_path)
    for module in ("export", "release", "erase"):
        monkeypatch.setattr(f"goldthread.commands.{module}.connected", nullcontext)

    def run(line):
        monkeypatch.setattr(sys, "argv", ["goldthread", *line.split()])
        try:
            cli.main()
        except SystemExit as failure:
            return failure.code, *capsys.readouterr()
        return None, *capsys.readouterr()

    return run


def test_export_writes_conll_and_names_the_documents_without_gold(goldthread, tmp_path):
    failure, out, err = goldthread("export --project news --output corpus/gold.conll")
    assert (failure, out) == (None, "")
    assert "No final gold, so left out: geese" in err
    assert (tmp_path / "corpus/gold.conll").read_text().startswith("#begin document (wb/brown); part 000\n")
    assert len(list((tmp_path / "corpus").iterdir())) == 7


def test_a_folders_reports_go_beside_it(goldthread, tmp_path):
    goldthread("export --project news --layer ann --format brat --output standoff")
    assert (tmp_path / "standoff/geese.ann").exists()
    assert (tmp_path / "standoff.report.txt").exists()


@pytest.mark.parametrize("format", [name for name, format in WRITABLE.items() if format.readable])
def test_two_layers_line_up_for_score_also_when_written_over_an_earlier_export(goldthread, format):
    stored.layer(doc("[Brown]1 quit.", "[H]1e had to.", "So [he]1 did.", id="brown"), "bob")
    for layer, path in (("ann", "new/key"), ("gold", "new/key"), ("bob", "new/response")):
        assert goldthread(f"export --project news --layer {layer} --format {format} --output {path}")[0] is None
    mentions = json.loads(goldthread("score new/response new/key --json")[1])["mentions"]
    assert mentions["f1"] == pytest.approx(2 / 3)


def test_a_release_is_made_once_and_saved_as_often_as_wanted(goldthread, tmp_path):
    assert goldthread("release v1 --project news --format corefud,brat --output a.zip")[0] is None
    stored.layer(doc("[Geese]1 left. [They]1 flew.", id="geese"), "gold")
    assert goldthread("release v1 --project news --output b.zip")[0] is None
    assert (tmp_path / "a.zip").read_bytes() == (tmp_path / "b.zip").read_bytes()
    assert "never changes" in goldthread("release v1 --project news --keep-names")[0]
    assert goldthread("release --project news")[1].startswith("v1\tready\t")


def test_restore_text_fails_when_the_sources_lack_some_of_it(goldthread, tmp_path):
    goldthread("release v1 --project news --no-text --output v1.zip")
    write_documents([BROWN], "whole.jsonl", "goldthread", Report())
    write_documents([doc("Brown quit.", "He had to.")], "part.jsonl", "goldthread", Report())
    assert "--source" in goldthread("restore-text v1.zip out")[0]
    assert goldthread("restore-text v1.zip out --format conll2012 --source whole.jsonl")[0] is None
    assert "\tdid\t" in (tmp_path / "out/gold/conll2012/train.conll").read_text()
    assert "not the whole release" in goldthread("restore-text v1.zip other --source part.jsonl")[0]


def test_erase_shows_the_comment_and_erases_it_only_when_told(goldthread):
    goldthread("release v1 --project news --format goldthread")
    failure, out, _ = goldthread("erase --project news --document brown --comment c1")
    assert ("--yes" in failure, "Zebedee: He had to." in out) == (True, True)
    advice = goldthread("erase --project news --document brown --comment c1 --yes")[2]
    assert goldthread(advice.partition("To save it: goldthread ")[2])[0] is None
    assert b"had to" not in ZipFile("news-v1+r2.zip").read("news-v1+r2/gold/goldthread/train.jsonl")
