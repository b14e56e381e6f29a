from coref.document import Span
from coref.report import Report


def test_text_groups_entries_by_kind_and_can_be_cut_short():
    report = Report()
    report.add("lost", "One.", "d", span=Span("c1", ((0, 2), (5, 7))))
    report.add("changed", "Two.")
    report.add("lost", "Three.", "d", "a.conll, line 3")

    assert report.as_text(limit=1).splitlines() == [
        *("lost (2)", "  d, post c1, characters 0-2 and 5-7: One.", "  … and 1 more"),
        *("changed (1)", "  Two."),
    ]
    assert report.as_json()[2] == {"kind": "lost", "message": "Three.", "document": "d", "place": "a.conll, line 3"}
