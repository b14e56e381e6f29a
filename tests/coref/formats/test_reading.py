import csv
import gzip
import json
import random
import subprocess
import sys
from contextlib import suppress

import pytest

from coref.errors import GoldthreadError
from coref.formats import WRITABLE, read_documents, recognise, write_documents
from coref.report import LOST_MENTION, Report
from tests.coref.formats.awkward import awkward_document
from tests.marked import chains, doc
from tests.public_data import DATA, needs_public_data


@pytest.mark.parametrize("format", ["conll2012", "corefud", "jsonlines", "muc", "goldthread"])
def test_the_content_tells_the_format_also_when_gzipped(format, read, write):
    zipped = gzip.compress(write(format, doc("[Ann]1 left")).read_bytes())
    assert chains(*read("data", zipped)) == [["Ann"]]
    with pytest.raises(GoldthreadError, match="gzip file is damaged"):
        read("data", zipped[:-12])


@pytest.mark.parametrize(
    "text", ["Ann left.", "# Title\n\n1\t2", "<html><root><document>", '{"id": 1, "text": "Hi", "score": 2}', "a,b"]
)
def test_other_files_are_not_recognised(text, read, tmp_path):
    with pytest.raises(GoldthreadError, match="none of the annotated formats"):
        read("a.txt", text)
    assert recognise(tmp_path) is None


@pytest.mark.parametrize("format", [name for name, format in WRITABLE.items() if format.readable])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_files_that_windows_saved_again_read_the_same(format, encoding, write):
    path = write(format, doc("[Zoë 😀]1 left.\n\nSo [she]1 did."))
    before = chains(*read_documents(path, Report()))
    for file in path.iterdir() if path.is_dir() else [path]:
        file.write_bytes(("\ufeff" + file.read_text().replace("\n", "\r\n")).encode(encoding))
    assert chains(*read_documents(path, Report())) == before == [["Zoë 😀", "she"]]


@pytest.mark.parametrize("format", ["conll2012", "corefud", "jsonlines", "goldthread"])
def test_files_with_byte_order_marks_may_be_joined(format, read, write):
    text = "".join("\ufeff" + write(format, doc(f"[{name}]1 left", id=name)).read_text() for name in ("Ann", "Bo"))
    assert list(map(chains, read("joined", text))) == [[["Ann"]], [["Bo"]]]


@pytest.mark.parametrize("format", ["conll2012", "corefud", "jsonlines", "muc", "goldthread"])
@pytest.mark.parametrize(
    ("encoding", "cause"),
    [("latin-1", r"line \d+: The file is not in UTF-8.*0xeb.*Latin-1"), ("utf-16-le", "UTF-16 with no")],
)
def test_other_encodings_are_named(format, encoding, cause, read, write):
    with pytest.raises(GoldthreadError, match=cause):
        read("data", write(format, doc("[Zoë]1 left")).read_text().encode(encoding))


@pytest.mark.parametrize(("content", "cause"), [("\ufeff\r\n", "is empty"), (b"PK\5\6" + bytes(18), "zip archive")])
def test_an_empty_file_and_an_archive_are_named(content, cause, read):
    with pytest.raises(GoldthreadError, match=cause):
        read("data", content)


def test_offsets_are_those_of_the_file_and_move_with_a_text_that_is_not_nfc(read):
    text = "Zoe\u0308 left.\r\nRe\u0301my saw her."
    mentions = [{"post": "article", "start": start, "end": end} for start, end in ((0, 4), (22, 25))]
    record = {"id": "t", "text": text, "entities": [{"mentions": mentions}]}
    [document] = read("a.jsonl", json.dumps(record))
    assert (document.thread.article.text, chains(document)) == ("Zoë left.\nRémy saw her.", [["Zoë", "her"]])


@pytest.mark.parametrize("format", ["conll2012", "corefud", "webanno"])
def test_a_file_that_a_spreadsheet_saved_again_reads_the_same(format, write):
    path = write(format, doc('[Ann]1 said, "[I]1 left".'))
    file = next(path.iterdir()) if path.is_dir() else path
    before = list(read_documents(path, Report()))
    rows = [line.removesuffix("\t").split("\t") for line in file.read_text().splitlines()]
    width = max(map(len, rows))
    with file.open("w", encoding="utf-16", newline="") as saved:
        csv.writer(saved, "excel-tab").writerows(row + [""] * (width - len(row)) for row in rows)
    assert list(read_documents(path, Report())) == before


def test_in_a_folder_a_broken_file_is_refused_and_an_empty_one_is_reported(tmp_path, write):
    write("conll2012", doc("One"))
    (tmp_path / "empty.conll").touch()
    report = Report()
    assert (len(list(read_documents(tmp_path, report))), report.counts()) == (1, {"file skipped": 1})

    (tmp_path / "cut.json").write_text('{"doc_key": "a", "sentences": [["a"')
    with pytest.raises(GoldthreadError, match=r"cut\.json, line 1: This is not valid JSON"):
        list(read_documents(tmp_path, report))


def test_a_folder_may_mix_formats_and_other_files_are_reported(tmp_path, write):
    write("brat", doc("One", id="one"), token_map=True)
    write("corefud", doc("Two", id="two"), token_map=True)
    (tmp_path / "README.md").write_text("Hello")
    report = Report()

    assert [document.thread.id for document in read_documents(tmp_path, report)] == ["one", "two"]
    assert [(entry.kind, entry.place) for entry in report.entries] == [("file skipped", str(tmp_path / "README.md"))]


def test_conll_is_read_and_written_without_the_slow_imports(write):
    script = (
        "import sys; from coref.formats import *; from coref.report import Report;"
        "write_documents(read_documents(sys.argv[1], Report()), sys.argv[1] + 'u', 'corefud', Report());"
        "print({'spacy', 'django', 'lxml'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, write("conll2012", doc("Hi"))]) == b"set()\n"


@pytest.mark.parametrize("format", [name for name, format in WRITABLE.items() if format.readable])
def test_a_damaged_file_is_read_or_refused_but_never_crashes(format, write, tmp_path):
    path = write(format, awkward_document(3))
    file = next(path.glob(f"*{WRITABLE[format].suffix}")) if path.is_dir() else path
    text, choose, survived = file.read_text(), random.Random(1), 0
    for _ in range(100):
        start = choose.randrange(len(text))
        damage = choose.choice(["", "", "\t", "\n", "(", ")", "-", "9", "0", "|", '"', "null", "[]", "²", " "])
        file.write_text(text[:start] + damage + text[start + choose.choice([0, 1, 1, 2, 5, 40]) :])
        with suppress(GoldthreadError):
            survived += write_documents(read_documents(file, Report(), format), tmp_path / "o", "corefud", Report())
    assert survived


@needs_public_data
def test_every_public_sample_is_read():
    files = [file for file in sorted(DATA.glob("formats/*/*")) if file.suffix not in (".txt", ".json")]
    read = {file.name: list(read_documents(file, Report())) for file in files}

    assert all(any(document.entities for document in documents) for documents in read.values())
    for same in (
        ("gum-iodine-3col.conll", "GUM_news_iodine.conllu", "gum-iodine-relations.tsv"),
        ("litbank-alice.conll", "litbank-alice.ann"),
        ("dkpro-en-all-columns.conll", "dkpro-en.ann"),
        ("singe-fr.conll", "singe-fr.jsonlines"),
    ):
        layers = [[["".join(words.split()) for words in chain] for chain in chains(*read[name])] for name in same]
        assert all(layer == layers[0] for layer in layers), same


@needs_public_data
def test_corefud_counts_equal_udapis():
    for name, counts in json.loads((DATA / "formats/corefud/counts-udapi.json").read_text()).items():
        report = Report()
        documents = list(read_documents(DATA / "formats/corefud" / name, report))
        sentences = [sentence for document in documents for sentence in document.sentences["article"]]
        entities = [entity for document in documents for entity in document.entities]
        mentions = [mention for entity in entities for mention in entity.mentions]
        del counts["mentions_with_empty_nodes"]
        assert counts == {
            "sentences": len(sentences),
            "words": sum(len(sentence.tokens) for sentence in sentences),
            "entities": len(entities),
            "mentions": len(mentions) + report.counts().get(LOST_MENTION, 0),
            "discontinuous": sum(len(mention.span.ranges) > 1 for mention in mentions),
            "split_antecedent_entities": sum(bool(entity.members) for entity in entities),
            "bridging_links": report.counts().get("link left out", 0),
        }


@needs_public_data
def test_pages_and_other_exports_are_not_taken_for_annotated_files():
    assert not [file.name for folder in ("exports", "pages") for file in (DATA / folder).iterdir() if recognise(file)]
