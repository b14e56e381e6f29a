import pytest

from coref.errors import GoldthreadError
from tests.coref.formats.layers import with_entity
from tests.marked import chains, doc

CHAINS = "#FORMAT=WebAnno TSV 3.3\n#T_CH=webanno.custom.Link|referenceRelation|referenceType\n\n\n"


def test_offsets_count_utf_16_and_reserved_characters_are_escaped(write):
    document = with_entity(doc("😀 [Ann]1 *\n[her\tcat]1"), "1", type="person")
    assert (write("webanno", document) / "thread.tsv").read_text().split("\n")[2:] == [
        *("", "", "#Text=😀 Ann *", "#Text=her\\tcat"),
        *("1-1\t0-2\t😀\t_\t_\t", "1-2\t3-6\tAnn\tperson[1]\t*->1-1\t", "1-3\t7-8\t\\*\t_\t_\t"),
        *("1-4\t9-12\ther\tperson[1]\t*->1-2\t", "1-5\t13-16\tcat\tperson[1]\t*->1-2\t", ""),
    ]


def test_a_part_of_a_token_is_a_mention(read):
    rows = "#Text=😀Ann she\n1-1\t0-5\t😀Ann\t_\t_\n1-1.1\t2-5\tAnn\t*->1-1\t*[1]\n1-2\t6-9\tshe\t*->1-2\t*[1]\n"
    assert chains(*read("a.tsv", CHAINS + rows)) == [["Ann", "she"]]


def test_relations_between_spans_make_chains_but_bridging_does_not(read, report):
    [document] = read(
        "a.tsv",
        "#FORMAT=WebAnno TSV 3.2\n#T_SP=x.Referent|entity\n#T_RL=x.Coref|type|BT_x.Referent\n\n\n#Text=A car it door\n"
        "1-1\t0-1\tA\tobject[1]\tana|bridge\t1-3[0_1]|1-4[0_1]\n1-2\t2-5\tcar\tobject[1]\t_\t_\n"
        "1-3\t6-8\tit\tobject\t_\t_\n1-4\t9-13\tdoor\tobject\t_\t_\n",
    )
    assert chains(document) == [["A car", "it"], ["door"]]
    assert {entity.type for entity in document.entities} == {"object"}
    assert report.counts() == {"link left out": 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CHAINS + "#Text=Ann\n1-1\t0-9\tAnn\t_\t_\n", "line 6: The offsets 0-9 do not fit the token 'Ann'"),
        (CHAINS + "#Text=Ann\n1-1\t0-3\tAnn\t_\n", "line 6: A row must have"),
        (CHAINS.replace("3.3", "2"), "line 1: Only WebAnno TSV 3"),
    ],
    ids=range(3),
)
def test_a_broken_file_gets_its_line_and_cause(text, message, read):
    with pytest.raises(GoldthreadError, match=message):
        read("a.tsv", text)
