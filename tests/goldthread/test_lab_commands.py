import json
import sys

import pytest

from coref.formats import write_documents
from coref.report import Report
from goldthread.cli import main
from tests.lessons import lessons


@pytest.fixture
def key(tmp_path):
    write_documents(lessons(8), path := tmp_path / "key.jsonl", "goldthread", Report())
    return str(path)


@pytest.fixture
def evaluate(monkeypatch, capsys):
    def evaluate(*arguments):
        monkeypatch.setattr(sys, "argv", ["goldthread", "evaluate", *arguments])
        main()
        return capsys.readouterr().out

    return evaluate


def test_resolvers_are_compared_on_a_file(evaluate, key):
    found = json.loads(evaluate(key, "--resolver", "rules,Pairwise", "--folds", "4", "--json"))["systems"]
    assert [row["label"] for row in found] == ["rules", "pairwise", "rules, trained", "pairwise, trained"]
    assert found[2]["differences"]["conll"]["gain"] > 0


def test_what_was_wrong_with_the_key_is_reported(monkeypatch, capsys, tmp_path):
    part = "#begin document (d); part 000\nd 0 0 Ann (1)\nd 0 1 saw -\nd 0 2 herself (1)\n\n#end document\n"
    (path := tmp_path / "key.conll").write_text(part * 2)
    monkeypatch.setattr(sys, "argv", ["goldthread", "evaluate", str(path), "--resolver", "rules"])
    main()
    assert "repeated document" in capsys.readouterr().err


def test_ablation_has_a_row_for_each_group(evaluate, key):
    assert "pairwise without gender and number" in evaluate(key, "--ablate", "--folds", "2")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--resolver", "best"], "no resolver 'best'"),
        (["--split", "dev"], "no splits"),
        (["--layer", "a"], "--project"),
    ],
)
def test_a_wrong_option_is_refused(evaluate, key, arguments, message):
    with pytest.raises(SystemExit, match=message):
        evaluate(key, *arguments)


def test_the_worker_trains_and_evaluates(server, key):
    server.run("import", key, "--project", "taught", "--as", "gold", "--resolver", "rules")
    assert "is now in use" in server.run("train", "--project", "taught", "--use").stdout
    [row] = json.loads(server.run("evaluate", "--project", "taught", "--json").stdout)["systems"]
    assert (row["label"], row["documents"]) == ("rules-v1", 2)
