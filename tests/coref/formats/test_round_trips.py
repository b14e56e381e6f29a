from dataclasses import replace

import pytest

from coref.alignment import fingerprint, transfer
from coref.formats import WRITABLE, read_documents, recognise
from coref.report import LOST_MENTION, Report
from tests.coref.formats.awkward import awkward_document
from tests.marked import partition

BOTH_WAYS = [name for name, format in WRITABLE.items() if format.readable]
DOCUMENTS = [awkward_document(seed) for seed in range(60)]


@pytest.mark.parametrize("format", BOTH_WAYS)
def test_any_layer_comes_back_less_exactly_what_the_report_names(format, write, report):
    path = write(format, *DOCUMENTS)
    reading = Report()
    back = {fingerprint(document.thread): document for document in read_documents(path, reading)}

    assert recognise(path).name == format
    for document in DOCUMENTS:
        lost = {e.span for e in report.entries if e.kind == LOST_MENTION and e.document == document.thread.id}
        expected = {chain - lost for chain in partition(document)} - {frozenset()}
        assert partition(transfer(back[fingerprint(document.thread)], document.thread, reading)) == expected
    assert not reading.entries


@pytest.mark.parametrize("format", ["goldthread", "brat"])
def test_formats_of_characters_lose_no_mention(format, write, report):
    write(format, *DOCUMENTS)
    assert LOST_MENTION not in report.counts()


def test_corefud_gives_back_the_text_the_posts_and_the_entities_details(write):
    for before, after in zip(DOCUMENTS, read_documents(write("corefud", *DOCUMENTS), Report()), strict=True):
        assert after.thread.id == before.thread.id
        posts = [replace(post, text=post.text.replace("\ufffd", "_")) for post in before.thread.posts]
        assert [p for p in after.thread.posts if p.text.strip()] == [p for p in posts if p.text.strip()]
        details = {m.span: (e.name, e.type, m.attributes) for e, m in before.mentions()}
        assert all(details[m.span] == (e.name, e.type, m.attributes) for e, m in after.mentions())


@pytest.mark.parametrize("format", WRITABLE)
def test_the_same_documents_give_the_same_bytes(format, write):
    def contents():
        path = write(format, *map(awkward_document, range(5)))
        return [file.read_bytes() for file in (sorted(path.iterdir()) if path.is_dir() else [path])]

    assert contents() == contents()
