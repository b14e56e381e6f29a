import pytest

from coref.document import Mention
from coref.errors import GoldthreadError
from tests.coref.formats.layers import layer, span, with_entity
from tests.marked import chains, doc

SPANS = "T1\tPerson 0 3\tAnn\nT2\tPerson 10 13\tShe\n"


def files(annotations, text="Ann left. She ran."):
    return {"a.ann": annotations, "a.txt": text}


def test_a_mention_is_written_around_its_line_break(write):
    folder = write("brat", with_entity(doc("[The\nmayor]1 left", "[He]1 did"), "1", type="person"))
    assert (folder / "thread.txt").read_text() == "The\nmayor left\n\nHe did"
    assert (folder / "thread.ann").read_text().splitlines() == [
        *("T1\tperson 0 3;4 9\tThe mayor", "T2\tperson 16 18\tHe"),
        "R1\tCoreference Arg1:T2 Arg2:T1\t",
    ]
    assert "\nperson\n" in (folder / "annotation.conf").read_text()


def test_types_attributes_appositions_and_notes_come_back(through):
    described = Mention(span((5, 10)), attributes={"form": "nominal"}, apposition=span((0, 3)), note="Is it?")
    back = through("brat", with_entity(layer("Ann, mayor", [(0, 3)], [described]), "1", type="PER"))
    assert [entity.type for entity in back.entities] == ["PER", None]
    assert back.entities[1].mentions == (described,)


@pytest.mark.parametrize(
    "annotations",
    [
        SPANS + "*\tAlias T1 T2\n",
        "R1\tCoref Anaphor:T2 Antecedent:T1\n" + SPANS,
        SPANS + "T3\tAnn-1 0 3\tAnn\nT4\tAnn-1 10 13\tShe\n",
        SPANS.replace("Person", "CoreferenceLink")
        + "T3\tToken 4 8\tleft\nE1\tCoreferenceLink:T1 next:E2\nE2\tCoreferenceLink:T2\n",
    ],
    ids=["equivalence", "relation", "LitBank", "DKPro"],
)
def test_conventions_for_chains(annotations, read):
    assert chains(*read("a.ann", files(annotations))) == [["Ann", "She"]]


def test_files_that_were_saved_again_elsewhere(read):
    assert chains(*read("A.ANN", {"A.ANN": "T1\tPerson 0 3\tZoe\u0308\r\n", "A.TXT": "Zoë left"})) == [["Zoë"]]


def test_other_relations_are_reported(read, report):
    assert chains(*read("a.txt", files(SPANS + "R1\tPresident Arg1:T1 Arg2:T2\n"))) == [["Ann"], ["She"]]
    assert "President relations (1)" in report.as_text()


@pytest.mark.parametrize(("text", "start"), [("😀 She", 2), ("😀 She", 3), ("\ufeffA She", 2), ("\ufeffA She", 3)])
def test_the_quoted_words_settle_how_offsets_count(text, start, read):
    assert chains(*read("a.ann", files(f"T1\tPerson {start} {start + 3}\tShe\n", text))) == [["She"]]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (files(SPANS.replace("10 13", "4 8")), "line 2: At the offsets of T2 the text has 'left', not 'She'"),
        (files(SPANS + "R1\tCoref Arg1:T1 Arg2:T9\n"), "line 3: R1 must refer to annotations that are in the file"),
        ({"a.ann": SPANS}, "Put a.txt beside it"),
    ],
)
def test_a_broken_file_gets_its_line_and_cause(given, message, read):
    with pytest.raises(GoldthreadError, match=message):
        read("a.ann", given)
