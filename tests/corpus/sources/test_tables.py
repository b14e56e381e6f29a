import csv
import io
from datetime import datetime

import pytest
from openpyxl import Workbook

from tests.sources import json_lines, only_thread, read, refusal, skipped, threads, tree, write

ROWS = [
    ["thread_id", "title", "comment_id", "parent_id", "author", "date", "text"],
    ["a", "Budget", "1", "", "José", "2024-03-14 09:30:00", "It’s late, they said; too late."],
    ["b", "Bridge", "2", "", "Zoë", "2024-03-02 10:05:00", 'She said "no".\n\nTwice.'],
    ["a", "Budget", "3", "1", "Müller", "2024-03-15 11:00:00", "Agreed."],
]


def as_csv(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


def as_workbook(**sheets):
    workbook, data = Workbook(write_only=True), io.BytesIO()
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(data)
    return data.getvalue()


def with_dates(spell):
    return [ROWS[0], *([*row[:5], spell(datetime.fromisoformat(row[5])), row[6]] for row in ROWS[1:])]


def test_rows_are_gathered_into_their_threads(tmp_path):
    budget, bridge = threads(read(write(tmp_path, "c.csv", as_csv())))
    assert (budget.id, budget.title.text) == ("a", "Budget")
    assert tree(budget) == [("1", None, "It’s late, they said; too late."), ("3", "1", "Agreed.")]
    assert (bridge.comments[0].author, bridge.comments[0].published) == ("Zoë", "2024-03-02T10:05:00")


SAVED = {
    "bom-crlf.csv": "\ufeff" + as_csv().replace("\n", "\r\n"),
    "semicolons.csv": "sep=;\n" + as_csv(delimiter=";"),
    "windows.csv": as_csv().encode("cp1252"),
    "unicode.txt": as_csv(delimiter="\t").encode("utf-16"),
    "title-rows.csv": as_csv([["Comments"], ["Exported on", "Monday"], [], *ROWS, [""] * 7]),
    "labels.csv": as_csv([[name.replace("_", " ").title() for name in ROWS[0]], *ROWS[1:]]),
    "joined.csv": as_csv() + as_csv(),
    "pandas.csv": as_csv().replace(",3,1,", ",3,1.0,").replace(",1,,", ",1,NaN,"),
    "reddit.csv": as_csv().replace(",3,1,", ",3,t1_1,").replace(",1,,", ",1,t3_a,"),
    "day-first.csv": as_csv(with_dates(lambda when: f"{when:%d/%m/%Y %H:%M}")),
    "month-first.csv": as_csv(with_dates(lambda when: f"{when:%m/%d/%Y %I:%M %p}")),
    "serial.csv": as_csv(with_dates(lambda when: (when - datetime(1899, 12, 30)).total_seconds() / 86400)),
    "book.xlsx": as_workbook(Notes=[["Read me"], ["Collected in March"]], Data=with_dates(lambda when: when)),
    "flat.jsonl": json_lines(*(dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:])),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_as_people_save_it_gives_the_same_threads(tmp_path, name):
    results = read(write(tmp_path, name, SAVED[name]))
    assert threads(results) == threads(read(write(tmp_path, "clean.csv", as_csv())))
    assert not any(skip.failed for skip in skipped(results))


def test_ambiguous_dates_are_asked_about(tmp_path):
    path = write(tmp_path, "c.csv", "date,comment\n01/02/2024,Hi\n")
    (result,) = read(path)
    assert "'01/02/2024' in row 2" in result.reason
    assert result.question.needs_date_order
    assert only_thread(path, date_order="mdy").comments[0].published == "2024-01-02"


def test_unknown_columns_are_asked_about_without_showing_addresses(tmp_path):
    path = write(tmp_path, "c.csv", "author;Said;E-Mail;from\nAnn;Hello;;192.0.2.7\nBo;Bye;bo@mail.example;\n")
    (result,) = read(path)
    assert result.question.columns == ("author", "Said")
    assert result.question.rows == (("Ann", "Hello"), ("Bo", "Bye"))
    assert result.question.guesses == {"author": "author"}
    thread = only_thread(path, columns={"text": "said"})
    assert (thread.id, [comment.text for comment in thread.comments]) == ("c", ["Hello", "Bye"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("text,body\na,b\n", "Either 'text' or 'body'"),
        ("author,text\nAnn,\n", "'text' is empty"),
        ("author,text\n", "no rows"),
        ("author,text\nAnn,Yes, of course\n", "Row 2 has more cells"),
        ('author,text\nAnn,"Open\nBo,Shut\n', "Row 2 opens a quotation mark"),
        ("url,text\nhttps://x.example/1,a\nhttps://x.example/2,b\nhttps://x.example/3,c\n", "different in every row"),
        (("author,text\n" + "Zoë,Café\n" * 9).encode() + b"Jos\xe9,Hi\n", "mixes character encodings"),
    ],
)
def test_a_doubtful_table_gives_a_message_that_names_the_cause(tmp_path, text, cause):
    assert cause in refusal(write(tmp_path, "c.csv", text))


def test_a_chosen_column_must_exist(tmp_path):
    assert "no column 'Said'" in refusal(write(tmp_path, "c.csv", as_csv()), columns={"text": "Said"})


def test_derived_ids_survive_new_rows_above(tmp_path):
    before = only_thread(write(tmp_path, "c.csv", "author,text\nAnn,Yes\nAnn,Yes\nBo,No\n"))
    after = only_thread(write(tmp_path, "c.csv", "author,text\nCy,New\nAnn,Yes\nAnn,Yes\nBo,No\n"))
    assert len(before.comments) == 3
    assert after.comments[1:] == before.comments


def test_a_row_without_a_thread_belongs_to_the_one_above(tmp_path):
    text = "url,article text,comment\nhttps://x.example/a#c1,Long.,One\n,,Two\nhttps://y.example/a,Short.,Three\n"
    first, second = threads(read(write(tmp_path, "c.csv", text)))
    assert (first.url, first.article.text, len(first.comments)) == ("https://x.example/a", "Long.", 2)
    assert first.id != second.id


def test_moderated_rows_stay_out(tmp_path):
    text = "text,status,is_spam\nKept,approved,false\nHeld,pending,false\nPills,,TRUE\n[deleted],,\n"
    assert [comment.text for comment in only_thread(write(tmp_path, "c.csv", text)).comments] == ["Kept"]


def test_a_sheet_of_articles_joins_a_sheet_of_comments(tmp_path):
    comments, articles = (
        [["article id", "id", "comment"], [7, 1, "Good."]],
        [["id", "author", "text"], [7, "Ann", "Open."]],
    )
    thread = only_thread(write(tmp_path, "b.xlsx", as_workbook(Comments=comments, Articles=articles)))
    assert (thread.article.author, thread.article.text, tree(thread)) == ("Ann", "Open.", [("1", None, "Good.")])
