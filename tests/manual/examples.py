"""The files, the web site and the project that the manual's examples speak of."""

import json
from http.server import BaseHTTPRequestHandler

from coref.formats import write_documents
from coref.report import Report
from tests.lessons import lessons
from tests.sources import blog_page, json_lines, write

PAGE = blog_page(comments=[(1, "It looks sturdy."), (2, "I crossed it twice."), (3, "They took their time.")])
ANNOTATED = {
    "alice.conll": "conll2012",
    "brat-folder": "brat",
    "corpus.conll": "conll2012",
    "corpus.conllu": "corefud",
    "gold.conll": "conll2012",
    "gold.jsonl": "goldthread",
    "output/stanford.conll": "conll2012",
    "system.conllu": "corefud",
    "threads.jsonl": "goldthread",
}
BROWN_QUITS = {
    "id": "brown-quits",
    "text": "Mr Brown left the choir on Sunday.",
    "comments": [{"id": "c12", "author": "tenor", "text": "He never could sing."}],
}
WRITTEN = {
    "brown.jsonl": json_lines(BROWN_QUITS),
    "saved-page.html": PAGE,
    "saved-pages/bridge.html": PAGE,
    "comments.csv": "article id,author,comment\nferry,tern,The ferry was late again.\n",
    "survey.csv": "What they said,Link,Date\nThe bus was early.,a note,01/02/2024\n",
    "export.xml": (
        '<rss xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:wp="http://wordpress.org/export/1.2/">'
        "<channel><wp:wxr_version>1.2</wp:wxr_version><item><title>Tram</title><wp:post_id>7</wp:post_id>"
        "<content:encoded>The tram is back.</content:encoded><wp:status>publish</wp:status>"
        "<wp:post_type>post</wp:post_type></item></channel></rss>"
    ),
    "FOLDER/gap-test.tsv": (
        "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\tURL\n"
        "1\tBob met Tom and he left.\the\t16\tBob\t0\tTRUE\tTom\t8\tFALSE\t\n"
        "2\tAnn met Sue and she left.\tshe\t16\tAnn\t0\tTRUE\tSue\t8\tFALSE\t\n"
    ),
    **{
        f"FOLDER/{side}_stereotyped_type{n}.txt.test": "1 [The nurse] met a guard as [she] left.\n"
        for side in ("pro", "anti")
        for n in (1, 2)
    },
}


class Blog(BaseHTTPRequestHandler):
    """Stands in for every site that the manual names. It has pages, and no robots.txt or API."""

    def do_GET(self):
        is_page = self.path.endswith("/") and "wp-json" not in self.path
        self.send_response(200 if is_page else 404)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(PAGE.encode() if is_page else b"")

    def log_message(self, *_):
        pass


def prepare(folder, blog, run):
    """Fills `folder`, and by `run` the installation: the project `news` has gold, and a layer by `ann`."""
    for name, text in WRITTEN.items():
        write(folder, name, text)
    (folder / "output").mkdir()
    for name, format in ANNOTATED.items():
        write_documents(lessons(5), folder / name, format, Report())
    run("createsuperuser", "--noinput", "--username", "admin", "--email", "")
    run("import", "gold.jsonl", "--project", "news", "--resolver", "rules", "--as", "gold")
    run("import", "gold.jsonl", "--project", "news", "--as", "ann")
    run("import", "brown.jsonl", "--project", "news")

    # Only a page of the blog can get its text back from a URL.
    bridge = json.loads(run("scrape", f"{blog}/bridge/"))
    mentions = [{"post": "title", "start": 0, "end": 6}, {"post": "1", "start": 0, "end": 2}]
    write(folder, "bridge.jsonl", json_lines(bridge | {"entities": [{"mentions": mentions}]}))
    run("import", "bridge.jsonl", "--project", "blog", "--resolver", "rules", "--as", "gold")
    run("release", "v1.0", "--project", "blog", "--no-text", "--output", "news-v1.0.zip")
    run("backup", "corpus.zip")
