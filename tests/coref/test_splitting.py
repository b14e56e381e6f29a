from coref.report import Report
from coref.splitting import split_thread
from tests.marked import chains, comment, doc

THREAD = doc("[Ann]1 left", "[She]1 did", "[Bob]2 too", comment("[He]2 did", parent="c2"), "[He]2 ran")


def test_each_part_repeats_the_article_and_a_reply_stays_with_its_parent():
    report = Report()
    parts = split_thread(THREAD, 6, report)

    assert [[post.id for post in part.thread.comments] for part in parts] == [["c1"], ["c2", "c3"], ["c4"]]
    assert list(map(chains, parts)) == [[["Ann", "She"]], [["Ann"], ["Bob", "He"]], [["Ann"], ["He"]]]
    assert [(entry.kind, entry.span.post) for entry in report.entries] == [("link cut", "c4")]


def test_a_thread_that_fits_is_one_part():
    assert list(map(chains, split_thread(THREAD, 10, Report()))) == [chains(THREAD)]


def test_an_article_that_is_too_long_is_reported_and_not_repeated():
    report = Report()
    assert len(split_thread(THREAD, 1, report)) == 1
    assert report.counts() == {"over the limit": 1}
