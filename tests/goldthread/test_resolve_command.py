import json
from argparse import ArgumentParser

import pytest

from coref.errors import GoldthreadError
from coref.formats import read_documents
from coref.report import Report
from goldthread.commands import resolve
from tests.marked import chains

THREAD = {
    "id": "t",
    "title": "In brief",
    "text": "Ann Lee, a pilot, resigned.",
    "comments": [{"id": "c1", "parent": None, "author": "Bob", "text": "She was right."}],
}


def run(*arguments):
    parser = ArgumentParser()
    resolve.add_arguments(parser)
    resolve.run(parser.parse_args(list(map(str, arguments))))


@pytest.fixture
def thread(tmp_path):
    path = tmp_path / "thread.jsonl"
    path.write_text(json.dumps(THREAD))
    return path


@pytest.mark.parametrize("suffix", [".conll", ".conllu", ".jsonlines", ".jsonl"])
def test_the_extension_names_the_format(thread, suffix):
    output = thread.with_name(f"out{suffix}")
    run(thread, output)
    (written,) = read_documents(output, Report())
    ((name, pronoun),) = chains(written)
    assert (name.replace(" ", ""), pronoun) == ("AnnLee,apilot", "She")


def test_the_scheme_decides_what_is_marked(thread):
    run(thread, thread.with_name("out.jsonl"), "--scheme", "ACE")
    (written,) = read_documents(thread.with_name("out.jsonl"), Report())
    assert ["Ann Lee", "a pilot", "She"] in chains(written)


def test_a_files_tokens_and_tags_are_kept(tmp_path):
    words = ["Ann", "Lee", "can't", "swim", ".", "She", "sank", "."]
    rows = [f"d 0 {n} {word} TAG * - - - - * -" for n, word in enumerate(words)]
    (tmp_path / "in.conll").write_text("\n".join(["#begin document (d); part 000", *rows, "", "#end document\n"]))
    run(tmp_path / "in.conll", tmp_path / "out.conll")
    written = [line.split() for line in (tmp_path / "out.conll").read_text().splitlines() if line.startswith("d")]
    assert [row[3:5] for row in written] == [[word, "TAG"] for word in words]
    assert [row[3] for row in written if row[-1] != "-"] == ["Ann", "Lee", "She"]


def test_the_input_is_never_overwritten(thread):
    with pytest.raises(GoldthreadError, match="would replace the input"):
        run(thread, thread)
    assert json.loads(thread.read_text()) == THREAD


def test_an_unknown_extension_is_refused(thread):
    with pytest.raises(GoldthreadError, match=r"names no format.*\.conll"):
        run(thread, thread.with_name("out.txt"))


def test_no_file_of_an_input_folder_is_overwritten(thread):
    with pytest.raises(GoldthreadError, match="would replace the input"):
        run(thread.parent, thread, "--resolver", "Rules")
    assert json.loads(thread.read_text()) == THREAD
