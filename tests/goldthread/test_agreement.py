import argparse
import json
from contextlib import nullcontext

import pytest

from coref.errors import GoldthreadError
from goldthread.commands import agreement as command
from tests import stored
from tests.marked import doc

pytestmark = pytest.mark.django_db


@pytest.fixture
def agreement(capsys, monkeypatch):
    monkeypatch.setattr(command, "connected", nullcontext)  # the test's database is open already
    stored.layer(doc("[Ann]1 said [she]1 won.", "[She]1 did."), "ann")
    stored.layer(doc("[Ann]1 said [she]1 won.", "She did."), "bo")

    def run(*options, project="news"):
        parser = argparse.ArgumentParser()
        command.add_arguments(parser)
        command.run(parser.parse_args(["--project", project, *options]))
        return capsys.readouterr().out

    return run


def test_the_json_is_current_with_no_worker(agreement):
    (pair,) = json.loads(agreement("--json"))["pairs"]
    assert pair["annotators"] == ["ann", "bo"]
    assert pair["scores"]["muc"] == pytest.approx({"recall": 0.5, "precision": 1, "f1": 2 / 3})


def test_it_prints_a_table_or_another_format_or_writes_them_all(agreement, tmp_path):
    assert agreement().splitlines()[3].split()[:5] == ["ann", "&", "bo", "1", "0.00"]
    agreement("--output", str(tmp_path))
    assert agreement("--format", "LaTeX") == (tmp_path / "agreement.tex").read_text()


def test_an_unknown_project_is_refused_with_the_known_ones(agreement):
    with pytest.raises(GoldthreadError, match="There are: news"):
        agreement(project="nes")
