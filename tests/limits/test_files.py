"""Each limit on files in docs/limits.md, just under and just over, in a process with little memory and time.

The large cases take minutes together, so they run only with LARGE_LIMITS=1. With -s each prints what it used.
"""

import gzip
import io
import json
import multiprocessing
import os
import resource
from pathlib import Path
from zipfile import ZipFile

import pytest

from coref.errors import GoldthreadError
from coref.formats import read_documents
from coref.report import Report
from corpus.sources import Skipped, read_without_following
from tests.sources import blog_page

MEMORY_BYTES, CPU_SECONDS = 2 << 30, 90
MB = 1 << 20

large = pytest.mark.skipif(not os.environ.get("LARGE_LIMITS"), reason="set LARGE_LIMITS=1")


def thread(text="Hi.", comments=(), **others):
    return json.dumps({"id": "t", "text": text, "comments": list(comments), **others})


def replies(count):
    """Each answers the one before, which is as deep as a thread can be."""
    return thread(
        comments=({"id": f"c{n}", "parent": f"c{n - 1}" if n else None, "text": "Yes."} for n in range(count))
    )


def zipped(files):
    with ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files:
            archive.writestr(name, content)
    return data.getvalue()


def nested_zip(depth):
    return zipped([("a.zip", nested_zip(depth - 1))] if depth > 1 else [("a.txt", "Hi.")])


def page(extra):
    return blog_page(foot=extra)


def padded(text, size, filler=" "):
    return text + filler * (size - len(text))


def disqus(extra):
    seed = Path(__file__).parent.parent.joinpath("fuzzing/seeds/disqus.xml").read_text()
    return seed.replace("</disqus>", f"{extra}</disqus>")


def case(name, make, under, over, message, *marks):
    return pytest.param(name, make, under, over, message, id=name, marks=marks)


CASES = [
    case("post.json", lambda n: thread("word " * (n // 5) + "a" * (n % 5)), 5_000_000, 5_000_001, "5,000,000"),
    case("id.json", lambda n: thread(comments=[{"id": "c" * n, "text": "Yes."}]), 500, 501, "500 characters"),
    case("nesting.json", lambda n: thread()[:-1] + ', "x": ' + "[" * n + "]" * n + "}", 800, 1001, "too deeply"),
    case("columns.csv", lambda n: f"thread,author,text{',x' * (n - 3)}\nt,Ann,Hi{',' * (n - 3)}", 1000, 1001, "1,000"),
    case("links.txt", lambda n: "".join(f"https://news.example/{i}\n" for i in range(n)), 10_000, 10_001, "10,000"),
    case("nesting.zip", nested_zip, 3, 4, "3 deep"),
    case("nesting.xml", lambda n: disqus("<a>" * (n - 1) + "</a>" * (n - 1)), 256, 258, "past a limit"),
    case("text.xml", lambda n: disqus(f"<a>{'a' * n}</a>"), 9_900_000, 10_100_000, "past a limit"),
    case("nesting.html", lambda n: page("<div>" * n + "Deep."), 1_990, 2_050, "2,000 deep"),
    case("comments.json", replies, 200_000, 200_001, "200,000", large),
    case("object.json", lambda n: padded(thread()[:-1], n - 1) + "}", 128 * MB - 1, 128 * MB + 1, "128 MB", large),
    case("size.html", lambda n: padded(page(""), n), 30_000_000, 30_000_001, "30 MB", large),
    case("tags.html", lambda n: page("<p>Word.</p>" * n), 499_900, 500_001, "500,000", large),
    case("feed.xml", lambda n: padded(FEED, n), 32 * MB, 32 * MB + 1, "32 MB", large),
    case(
        "bomb.jsonl.gz", lambda n: gzip.compress(padded(thread(), n, "\n").encode()), 256 * MB, 257 * MB, "bomb", large
    ),
    case("files.zip", lambda n: zipped((f"{i}.txt", f"Hi {i}.") for i in range(n)), 50_000, 50_001, "50,000", large),
    case(
        "line.jsonlines", lambda n: padded(JSONLINES[:-1], n - 1) + "}", 249_999_999, 250_000_001, "250,000,000", large
    ),
]
FEED = '<rss version="2.0"><channel><item><link>https://news.example/a</link></item></channel></rss>'
JSONLINES = '{"doc_key": "a", "sentences": [["Hi"]], "clusters": []}'


def failures(path):
    if path.suffix != ".jsonlines":
        return [each.reason for each in read_without_following([path]) if isinstance(each, Skipped) and each.failed]
    try:
        return [] if list(read_documents(path, Report())) else ["nothing"]
    except GoldthreadError as error:
        return [str(error)]


def read_capped(path, answer):
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (in_use + MEMORY_BYTES,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS,) * 2)
    found, used = failures(path), resource.getrusage(resource.RUSAGE_SELF)
    print(f"{path.name}, {len(found)} refused: {used.ru_utime + used.ru_stime:.1f} s, {used.ru_maxrss >> 10} MB")
    answer.send(found[:3])


def capped(path):
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(target=read_capped, args=(path, sender), daemon=True)
    process.start()
    process.join()
    assert process.exitcode == 0
    return receiver.recv()


@pytest.mark.skipif(not Path("/proc/self/statm").exists(), reason="only Linux holds a process to such caps")
@pytest.mark.parametrize(("name", "make", "under", "over", "message"), CASES)
def test_a_file_is_read_up_to_the_limit_and_refused_past_it(tmp_path, name, make, under, over, message):
    path = tmp_path / name

    def try_size(size):
        content = make(size)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        del content
        try:
            return capped(path)
        finally:
            path.unlink()

    assert try_size(under) == []
    (refusal,) = try_size(over)
    assert message in refusal
