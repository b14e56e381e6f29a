import gzip
import json

import pytest

from coref.document import Mention
from coref.errors import GoldthreadError
from coref.formats import WRITABLE, format_for_suffix, map_path, read_documents, write_documents
from tests.coref.formats.layers import layer, span, with_entity
from tests.marked import doc


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("format", ["conll2012", "brat"])
@pytest.mark.parametrize("earlier", [True, False])
def test_a_failure_leaves_everything_as_it_was(format, earlier, tmp_path, report):
    def failing():
        yield doc("New")
        raise GoldthreadError("Broken.")

    if earlier:
        write_documents([doc("Old")], tmp_path / "out", format, report, token_map=True)
    before = contents(tmp_path)
    with pytest.raises(GoldthreadError, match="Broken"):
        write_documents(failing(), tmp_path / "out", format, report, token_map=True)
    assert contents(tmp_path) == before


def test_file_names_are_safe_and_unique(write):
    ids = ["../../x", "a/b", "a b", "A_B", "CON", ".", "é" * 400, "é" * 401]
    folder = write("webanno", *(doc("Hi", id=id) for id in ids))
    names = sorted(path.stem for path in folder.iterdir())
    assert names[:6] == ["A_B-3", "_.._x", "_CON", "a_b", "a_b-2", "document"]
    assert len(names) == len(ids)


def test_other_files_in_the_folder_stay_and_are_reported(write, report):
    write("brat", doc("Old", id="old"))
    assert (write("brat", doc("New", id="new")) / "old.ann").exists()
    assert report.counts() == {"older file": 1}


def test_a_folder_is_not_replaced_by_a_file(tmp_path, report):
    with pytest.raises(GoldthreadError, match="is a folder"):
        write_documents([], tmp_path, "corefud", report)


def test_the_map_leads_from_tokens_to_posts(write):
    assert json.loads(map_path(write("jsonlines", doc("Ann left", "No"), token_map=True)).read_text()) == {
        "document": "wb/thread_0",
        "thread": "thread",
        "posts": [
            {"post": "title", "parent": None, "first_token": 0, "tokens": []},
            {"post": "article", "parent": None, "first_token": 0, "tokens": [[0, 3], [4, 8]]},
            {"post": "c1", "parent": None, "first_token": 2, "tokens": [[0, 2]]},
        ],
    }


def test_a_split_thread_is_numbered_parts_of_one_name(write, report):
    parts = read_documents(write("conll2012", doc("Hi", "a b", "c d"), max_tokens=3), report)
    assert [part.conll_header for part in parts] == ["(wb/thread); part 000", "(wb/thread); part 001"]


def test_gzip_is_written_without_a_date(tmp_path, report):
    write_documents([doc("Hi")], path := tmp_path / "a.jsonl.gz", format_for_suffix(path), report)
    assert path.read_bytes()[4:8] == bytes(4)
    assert json.loads(gzip.decompress(path.read_bytes()))["text"] == "Hi"


@pytest.mark.parametrize("format", sorted(WRITABLE.keys() - {"goldthread", "links"}))
def test_each_detail_comes_back_or_is_reported(format, through, report):
    mention = Mention(span((0, 5)), (3, 5), {"mood": "odd"}, span((6, 8)), "hand", "Hm")
    document = with_entity(layer("My Al Bo we", [mention], [(6, 8)], [(9, 11)]), "1", name="Al", type="PER")
    first, _, group = through(format, with_entity(document, "3", members=("1", "2"))).entities
    [back] = first.mentions
    kept = {
        **{"heads": back.head, "mood attributes": back.attributes, "appositions": back.apposition},
        **{"origins": back.origin == "hand", "mention notes": back.note, "groups": group.members},
        **{"entity names": first.name, "entity types": first.type},
    }
    assert {what for what, value in kept.items() if not value} == {
        kind.removesuffix(" left out") for kind in report.counts() if kind.endswith(" left out")
    }
