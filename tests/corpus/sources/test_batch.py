import gzip
import io
import json
import multiprocessing
import zipfile

import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from coref.errors import GoldthreadError
from corpus.sources import Link, files, parse_links, read_without_following
from corpus.sources.pages import Selectors
from tests.public_data import DATA, needs_public_data
from tests.sources import blog_page, only_thread, read, refusal, skipped, threads, write


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_results_keep_the_order_given_and_a_bad_file_stops_nothing(tmp_path):
    pages = [write(tmp_path, f"{n}.html.gz", gzip.compress(blog_page().encode())) for n in "dcba"]
    text, bad = write(tmp_path, "note.txt", "Plain."), write(tmp_path, "bad.gz", gzip.compress(b"Cut short.")[:-9])
    results = read(*pages[:2], text, bad, tmp_path / "missing", *pages[2:])
    assert [thread.id for thread in threads(results)] == ["d", "c", "note", "b", "a"]
    assert [(skip.source, skip.failed) for skip in results[3:5]] == [("bad.gz", True), ("missing", True)]


def test_a_process_that_may_have_no_children_reads_pages_itself(tmp_path, monkeypatch):
    monkeypatch.setitem(multiprocessing.current_process()._config, "daemon", True)
    assert len(threads(read(*(write(tmp_path, f"{n}.html", blog_page()) for n in range(3))))) == 3


def test_a_zip_is_read_in_name_order_without_its_clutter(tmp_path):
    members = {"b.txt": "B.", "a/z.zip": zipped({"c.txt": "C."}), "__MACOSX/._b.txt": "x", "logo.png": bytes(64)}
    members |= {"page.html": blog_page(), "page_files/frame.html": blog_page("Advert")}
    results = read(write(tmp_path, "all.zip", zipped(members)))
    names = [found.provenance.source for found in results if found not in skipped(results)]
    assert names == ["all.zip/a/z.zip/c.txt", "all.zip/b.txt", "all.zip/page.html"]
    assert [(skip.source, skip.failed) for skip in skipped(results)] == [("all.zip/logo.png", False)]


def test_a_member_cannot_leave_the_zip(tmp_path):
    (found,) = read(write(tmp_path, "a.zip", zipped({f"../..{tmp_path}/out.txt": "Text."})))
    assert found.provenance.source == f"a.zip{tmp_path}/out.txt"
    assert not (tmp_path / "out.txt").exists()


def test_bombs_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MEGABYTE", 1024)
    filler = "a" * 2_000_000
    assert "would unpack" in refusal(write(tmp_path, "a.zip", zipped({"a.txt": filler})))
    assert "bomb" in refusal(write(tmp_path, "a.txt.gz", gzip.compress(filler.encode())))
    assert "bomb" in refusal(write(tmp_path, "a.csv.gz", gzip.compress("text\né\n".encode() * 400_000)))
    nested = zipped({"1.zip": zipped({"2.zip": zipped({"3.zip": zipped({"a.txt": "A."})})})})
    assert "nested more than 3 deep" in refusal(write(tmp_path, "b.zip", nested))


def test_a_brat_pair_is_one_annotated_document(tmp_path):
    members = {"a.txt": "Ann left. She wept.", "a.ann": "T1\tPER 0 3\tAnn\nT2\tPER 10 13\tShe\n*\tCoreference T1 T2\n"}
    (found,) = read(write(tmp_path, "a.zip", zipped(members)))
    assert found.annotated
    assert [len(entity.mentions) for entity in found.document.entities] == [2]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Cafe\u0301… Rië Sâsî.  \r\n\r\nTwo.", "utf-8"),
        ("It’s José’s café.\n\nTwo.", "cp1252"),
        ("Мост открыли в понедельник.\n\nTwo.", "cp1251"),
        ("[1] A note, and not JSON.\n\nTwo.", "utf-16"),
    ],
)
def test_plain_text_is_decoded_and_normalised(tmp_path, text, encoding):
    expected = text.replace("e\u0301", "é").replace("  \r\n\r", "\n")
    assert only_thread(write(tmp_path, "a.txt", text.encode(encoding))).article.text == expected


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("a.txt", "", "empty"), ("a.pdf", "%PDF-1.7", "not a kind"), ("a.json", '{"colour": 1}', "its fields: colour")],
)
def test_a_chosen_file_of_no_known_kind_fails(tmp_path, name, content, cause):
    assert cause in refusal(write(tmp_path, name, content))


def test_selectors_apply_to_a_saved_page_by_its_own_address(tmp_path):
    page = blog_page(head='<link rel="canonical" href="https://www.news.example/a">', foot="<em>Chosen</em>")
    thread = only_thread(write(tmp_path, "a.html", page), selectors={"news.example": Selectors(title="em")})
    assert thread.title.text == "Chosen"


def test_a_web_archive_gives_its_whole_html_pages(tmp_path):
    data = io.BytesIO()
    writer = WARCWriter(data, gzip=False)
    for name, status in [("moved", "301 Moved"), ("whole", "200 OK"), ("cut", "200 OK")]:
        headers = StatusAndHeaders(status, [("Content-Type", "text/html")], "HTTP/1.1")
        page = io.BytesIO(blog_page().encode())
        url = f"https://news.example/{name}"
        writer.write_record(
            writer.create_warc_record(url, "response", page, len(page.getvalue()), http_headers=headers)
        )
    results = read(write(tmp_path, "a.warc", data.getvalue()[:-100]))
    assert [(thread.id, thread.url) for thread in threads(results)] == [("whole", "https://news.example/whole")]
    assert [skip.failed for skip in skipped(results)] == [True, False]


def test_a_list_of_links_expands_without_fetching(tmp_path):
    path = write(tmp_path, "links.csv", "URL\r\nhttps://a.example/1\r\n\r\n# later\r\n- www.b.example/2\r\n")
    assert list(read_without_following([path])) == [Link("https://a.example/1"), Link("https://www.b.example/2")]


def test_a_pasted_path_is_not_a_link():
    with pytest.raises(GoldthreadError, match="Line 2 is not a link"):
        parse_links("https://a.example/\n/home/ann/notes.txt")


# Threads, comments and replies that the rules in docs/sources.md take away from, or add to, each file's own counts.
BY_RULE = {
    "wordpress-theme-unit-test.xml": (-2, -1, 0),  # a draft, a scheduled and a protected post; a page with comments
    "wordpress-isso.xml": (1, 0, 0),  # an item of no type that has a comment
    "disqus-real-excerpt-zh.xml": (-2, 0, 0),  # threads with no comments
    "disqus-isso.xml": (0, 1, 0),  # a deleted comment that holds its reply's place
    "blogger-threaded-excerpt.xml": (0, -7, 0),  # removed comments
    "reddit-thread.json": (0, -1, -1),  # a deleted comment with no reply in the file
    "pushshift-comments.ndjson": (23, -4, -9),  # comments without their article; deleted ones; absent parents
    "pushshift-one-thread-array.json": (1, 0, 0),  # comments without their article
    "discourse-topic.json": (0, -1, 0),  # a picture with no text
    "convokit-utterances.jsonl": (0, -6, -4),  # deleted comments with no reply
}


@needs_public_data
def test_public_exports_give_their_known_counts():
    for name, truth in json.loads((DATA / "exports" / "truth.json").read_text()).items():
        results = read(DATA / "exports" / name)
        comments = [comment for thread in threads(results) for comment in thread.comments]
        counts = len(threads(results)), len(comments), sum(comment.parent is not None for comment in comments)
        expected = truth["posts"], truth["comments"], truth["replies"]
        assert tuple(map(int.__sub__, counts, expected)) == BY_RULE.get(name, (0, 0, 0)), name
        assert not any(skip.failed for skip in skipped(results))
