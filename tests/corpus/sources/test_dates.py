import pytest

from corpus.sources.dates import find_date, read_date, read_dates


@pytest.mark.parametrize(
    ("written", "iso"),
    [
        ("2010-05-11", "2010-05-11"),
        ("2010-05-11T19:02:00Z", "2010-05-11T19:02:00+00:00"),
        ("2010-05-11 19:02:00 -0500", "2010-05-11T19:02:00-05:00"),
        ("2014-11-24 12:25 am (UTC)", "2014-11-24T00:25:00+00:00"),
        ("Tue, 11 May 2010 19:02:00 +0100", "2010-05-11T19:02:00+01:00"),
        ("Tue May 11 19:02:00 +0000 2010", "2010-05-11T19:02:00+00:00"),
        ("May  11th, 2010 at 7:02\xa0pm", "2010-05-11T19:02:00"),
        ("11:36 PM 10/28/10", "2010-10-28T23:36:00"),
        ("11-May-10", "2010-05-11"),
        ("06.11.2023, 13.47 Uhr", "2023-11-06T13:47:00"),
        ("mardi 30 octobre 2012 à 14h03", "2012-10-30T14:03:00"),
        ("14 de marzo de 2021", "2021-03-14"),
        ("2021年03月14日 09:15", "2021-03-14T09:15:00"),
        ("05/05/2010", "2010-05-05"),
        ("May 2010", "2010-05"),
        ("1273600920", "2010-05-11T18:02:00+00:00"),
    ],
)
def test_a_date_is_as_exact_as_its_source(written, iso):
    assert read_date(written) == iso


@pytest.mark.parametrize(
    "written", ["", "2 days ago", "01/02/2024", "March 14", "31 February 2020", "0000-00-00 00:00:00", "12"]
)
def test_relative_ambiguous_and_impossible_dates_are_not_guessed(written):
    assert read_date(written) is None


def test_one_clear_date_settles_the_order_for_its_source():
    assert read_dates(["01/02/2024", "28/02/2024"]) == ["2024-02-01", "2024-02-28"]
    assert read_dates(["01/02/2024", "28/02/2024", "02/28/2024"])[0] is None


@pytest.mark.parametrize(("text", "date"), [("Ann, 3 hours ago", "3 hours ago"), ("Ann on May 3", "May 3")])
def test_dates_that_cannot_be_read_are_still_found(text, date):
    assert text[slice(*find_date(text))] == date


def test_a_number_beside_a_word_is_no_date():
    assert find_date("Agent 47") is None
