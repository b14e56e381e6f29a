import json
import subprocess
import sys

from tests.sources import blog_page, write

REPORT_IMPORTS = """
import atexit, sys
atexit.register(lambda: print("heavy:", sorted({"django", "spacy"} & set(sys.modules)), file=sys.stderr))
from goldthread.cli import main
main()
"""


def scrape(*arguments):
    command = [sys.executable, "-c", REPORT_IMPORTS, "scrape", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_prints_a_thread_a_line_without_loading_django_or_spacy(tmp_path):
    page, table = write(tmp_path, "p.html", blog_page()), write(tmp_path, "t.csv", "Who,Said\nAnn,Café\u2028bar\n")
    run = scrape(page, table, "--column", "text=Said", "--column", "author=Who")
    first, second = map(json.loads, run.stdout.splitlines())
    assert (run.returncode, first["title"], second["comments"][0]["author"]) == (0, "Bridge opens", "Ann")
    assert "heavy: []" in run.stderr


def test_a_bad_source_fails_the_run_after_the_others_are_printed(tmp_path):
    run = scrape(write(tmp_path, "a.txt", ""), write(tmp_path, "b.txt", "Text."))
    assert (run.returncode, json.loads(run.stdout)["id"]) == (1, "b")
    assert "Failed: a.txt: It is empty." in run.stderr
