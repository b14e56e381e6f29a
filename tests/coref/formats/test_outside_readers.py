"""Other people's readers must load what we write."""

import subprocess
import sys
from pathlib import Path

import pytest
import udapi
from scorch import conll

from coref.formats import read_documents
from coref.formats.names import parse_header
from coref.report import LOST_MENTION, Report
from tests.coref.formats.awkward import awkward_document
from tests.marked import comment, doc
from tests.public_data import DATA, needs_public_data

REPORTED_BY_USERS = doc(
    "[Ann]1 likes #tag and\t8) a\nlot. [She]1 left.", comment("[She]1 has 10\xa0000 \u200b cats.", "Jane Q. Public")
)


def real_threads():
    yield from read_documents(DATA / "threads" / "a.jsonl", Report())
    for folder in ("corefud", "conll2012", "corenlp"):
        yield from read_documents(DATA / "formats" / folder, Report())


@pytest.fixture(params=["awkward", pytest.param("real", marks=needs_public_data)])
def documents(request):
    return list(real_threads()) if request.param == "real" else [REPORTED_BY_USERS, *map(awkward_document, range(60))]


def written_mentions(documents, report):
    return sum(len(list(document.mentions())) for document in documents) - report.counts().get(LOST_MENTION, 0)


def test_the_validator_and_udapi_accept_corefud(documents, write, report):
    path = write("corefud", *documents)
    command = [Path(sys.executable).with_name("udvalidate"), "--lang", "ud", "--level", "2", "--coref", path]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert "*** PASSED ***" in result.stdout + result.stderr, result.stdout + result.stderr

    loaded = udapi.Document(str(path))
    ours = list(read_documents(path, Report()))
    assert len(loaded.coref_mentions) == written_mentions(documents, report)
    assert sorted("".join("".join(word.form for word in m.words).split()) for m in loaded.coref_mentions) == sorted(
        "".join("".join(d.texts()[m.span.post][a:b] for a, b in m.span.ranges).split())
        for d in ours
        for _, m in d.mentions()
    )
    assert len(loaded.coref_entities) == sum(len(document.entities) for document in ours)


def test_scorch_finds_the_same_chains_in_conll(documents, write, report):
    path = write("conll2012", *documents)
    with path.open(encoding="utf-8") as file:
        theirs = [entities for _, entities in conll.parse_file(line.strip() for line in file)]

    assert sum(len(chain) for entities in theirs for chain in entities.values()) == written_mentions(documents, report)
    for entities, document in zip(theirs, read_documents(path, Report()), strict=True):
        tokens = [sentence.tokens for sentence in document.sentences["article"]]
        assert {
            frozenset((tokens[s][int(first)][0], tokens[s][int(last)][1]) for s, first, last in chain)
            for chain in entities.values()
        } == {frozenset(m.span.ranges[0] for m in entity.mentions) for entity in document.entities}


def test_every_conll_row_splits_into_twelve_cells_and_agrees_with_its_begin_line(documents, write):
    for line in write("conll2012", *documents).read_text(encoding="utf-8").splitlines():
        if line.startswith("#begin"):
            begin = line
        elif line not in ("", "#end document"):
            name, part, *_ = cells = line.split()
            assert cells == line.split("\t")
            assert len(cells) == 12
            assert not name.startswith("#")
            assert parse_header(begin.removeprefix("#begin document")) in ((name, int(part)), ("", 0))
