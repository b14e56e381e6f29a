import re
from xml.etree import ElementTree

import pytest

from coref.document import Mention
from coref.errors import GoldthreadError
from tests.coref.formats.layers import layer, span, with_entity
from tests.marked import chains, doc

MENTION = Mention(span((4, 16)), head=(12, 16), attributes={"form": "nominal", "metonymy": "yes"})
MARKED = with_entity(layer("<3: the A&B firm", [MENTION]), "1", type="ORG")
SOURCE = "<DOC>\n<DOCID>d</DOCID>\n<TEXT>\nAnn left.\nShe ran.\n</TEXT>\n</DOC>\n"


def apf(charseq):
    return (
        '<?xml version="1.0"?>\n<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">\n<source_file URI="a.sgm">\n'
        '<document DOCID="d"><entity ID="d-E1" TYPE="PER" SUBTYPE="Individual">\n'
        f'<entity_mention ID="d-E1-1" TYPE="PRO"><extent>{charseq}</extent></entity_mention>\n'
        '</entity><relation ID="d-R1"/></document></source_file>'
    )


def test_offsets_count_the_characters_outside_tags_with_inclusive_ends(write):
    folder = write("apf", MARKED)
    text = re.sub("<[^>]*>", "", (folder / "thread.sgm").read_text())
    found = ElementTree.parse(folder / "thread.apf.xml").findall("document/entity/entity_mention/*/charseq")

    assert [each.text for each in found] == ["the A&amp;B firm", "firm"]
    assert [text[int(each.get("START")) : int(each.get("END")) + 1] for each in found] == [each.text for each in found]


def test_heads_and_types_come_back(through, report):
    [entity] = through("apf", MARKED).entities
    assert (entity.type, entity.mentions) == ("ORG", (MENTION,))
    assert not report.entries


def test_what_nobody_marked_is_not_made_up(through, report):
    [entity] = through("apf", doc("[Ann]1")).entities
    assert (entity.type, entity.mentions) == (None, (Mention(span((0, 3))),))
    assert report.counts() == {"placeholders written": 1}


@pytest.mark.parametrize("source", [SOURCE, SOURCE.replace("\n", "\r\n")])
@pytest.mark.parametrize(
    "charseq", ['<charseq START="14" END="16">She</charseq>', "<charseq>She<start>14</start><end>16</end></charseq>"]
)
def test_aces_own_files(source, charseq, read, report):
    assert chains(*read("a.apf.xml", {"a.apf.xml": apf(charseq), "a.sgm": source})) == [["She"]]
    assert "1 relation elements, 1 subtypes" in report.as_text()


@pytest.mark.parametrize(
    ("charseq", "message"),
    [
        ('<charseq START="4" END="6">She</charseq>', "line 5: Characters 4 to 6 of the text are 'Ann', not 'She'"),
        ("<charseq>", "line 5: This is not well-formed XML"),
    ],
)
def test_a_broken_file_gets_its_line_and_cause(charseq, message, read):
    with pytest.raises(GoldthreadError, match=message):
        read("a.apf.xml", {"a.apf.xml": apf(charseq), "a.sgm": SOURCE})


def test_a_quoted_post_with_angle_brackets_is_part_of_its_tag(read):
    source = SOURCE.replace("Ann", '<QUOTE PREVIOUSPOST="Bo <bo@example.org> wrote:\n> hi"/>Ann')
    files = {"a.apf.xml": apf('<charseq START="14" END="16">She</charseq>'), "a.sgm": source}
    assert chains(*read("a.apf.xml", files)) == [["She"]]
