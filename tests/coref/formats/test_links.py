import csv

from tests.marked import comment, doc


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_only_mentions_in_comments_of_the_articles_entities_are_listed(write):
    document = doc("[He]1 left", comment("[Bob]2 saw [him]1", "Jo"), "[He]2 did", title="[Brown]1 quits")
    [row] = rows(write("links", document))
    assert [row[key] for key in ("comment", "author", "mention", "entity_name")] == ["c1", "Jo", "him", "Brown"]


def test_users_text_stays_text_in_a_spreadsheet(write):
    [row] = rows(write("links", doc("[+1]1", comment('[@jo,\n"x"]1', "=1+1"))))
    assert [row[key] for key in ("author", "mention", "article_mention")] == ["'=1+1", '\'@jo,\n"x"', "'+1"]
