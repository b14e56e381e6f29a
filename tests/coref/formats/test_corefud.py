import re
from dataclasses import replace

import pytest

from coref.document import Mention, Sentence
from coref.errors import GoldthreadError
from coref.report import LOST_MENTION
from tests.coref.formats.layers import layer, span, with_entity
from tests.marked import chains, comment, doc


def conllu(*rows, fields="eid-etype-head-other"):
    """Each row is "ID FORM MISC"."""
    lines = ("{}\t{}\t_\t_\t_\t_\t0\t_\t_\t{}\n".format(*row.split()) for row in rows)
    return f"# newdoc id = d\n# global.Entity = {fields}\n# sent_id = own-7\n{''.join(lines)}\n"


def brackets(path):
    return re.findall(r"Entity=([^|\n]+)", path.read_text())


def test_a_marked_head_and_a_type_are_written(write):
    document = with_entity(layer("The mayor left", [Mention(span((0, 9)), head=(4, 9))]), "1", type="person")
    assert write("corefud", document).read_text() == (
        "# newdoc id = thread\n# global.Entity = eid-etype-head-other\n"
        "# newpar\n# sent_id = thread-1\n# text = The mayor left\n"
        "1\tThe\t_\tX\t_\t_\t0\troot\t_\tEntity=(e1-person-2\n"
        "2\tmayor\t_\tX\t_\t_\t1\tdep\t_\tEntity=e1)\n"
        "3\tleft\t_\tX\t_\t_\t1\tdep\t_\t_\n\n"
    )


def test_a_head_comes_from_the_parse_but_is_not_read_back_as_marked(write, through):
    parsed = Sentence([(0, 3), (4, 9), (10, 14)], heads=[1, 2, -1], deps=["det", "nsubjpass", "ROOT"])
    document = replace(doc("[The mayor]1 left"), sentences={"article": [parsed]})
    back = through("corefud", document)

    assert brackets(write("corefud", document)) == ["(e1--2", "e1)"]
    assert back.entities[0].mentions[0].head is None
    assert back.sentences["article"][0].deps == ["det", "dep", "root"]


def test_heads_that_are_no_tree_give_way_to_a_flat_one(write):
    circular = Sentence([(0, 1), (2, 3), (4, 5)], heads=[1, 0, -1])
    text = write("corefud", replace(doc("a b c"), sentences={"article": [circular]})).read_text()
    assert [line.split("\t")[6] for line in text.splitlines() if "\t" in line] == ["0", "1", "1"]


def test_closings_precede_openings_and_ids_are_unique_in_the_file(write):
    document = layer("a b c", [(0, 3)], [(2, 5)], [(2, 3)])
    assert brackets(write("corefud", document, doc("[d]1"))) == ["(e1--1", "e1)(e2--1(e3--1)", "e2)", "(e4--1)"]


def test_aces_types_are_mapped_and_come_back(write, through):
    document = with_entity(doc("[Oslo]1"), "1", type="GPE", kb_id="Q585")
    assert brackets(write("corefud", document))[0].startswith("(e1-place-1")
    assert [(entity.type, entity.kb_id) for entity in through("corefud", document).entities] == [("GPE", "Q585")]


def test_a_group_is_a_split_antecedent(through):
    back = through("corefud", with_entity(doc("[Al]1 met [Bo]2. [They]3 left."), "3", members=("1", "2")))
    assert [entity.members for entity in back.entities] == [(), (), ("e1", "e2")]


def test_the_threads_structure_comes_back(read, write):
    thread = doc("Hi.\n\nBye.", comment("", "Al"), comment(" No\tway ", "Jo Ann", parent="c1"), title="T").thread
    assert read("a.conllu", write("corefud", replace(doc(""), thread=thread)).read_text())[0].thread == thread


def test_a_files_own_sentence_ids_are_kept(read, write):
    assert "# sent_id = own-7\n" in write("corefud", *read("a.conllu", conllu("1 a _"))).read_text()


def test_white_space_at_the_ends_of_lines_is_ignored(read):
    assert chains(*read("a.conllu", conllu("1 a Entity=(e1)").replace("\n", " \r\n"))) == [["a"]]


def test_the_header_says_what_the_fields_are(read):
    rows = ["1 the Entity=(7-person-new-2-Jo_Lee", "2 mayor Entity=7)"]
    [document] = read("a.conllu", conllu(*rows, fields="GRP-etype-infstat-minspan-identity"))
    [(entity, mention)] = document.mentions()
    assert (entity.type, entity.name, mention.head, mention.attributes["infstat"]) == (
        "person",
        "Jo Lee",
        (4, 9),
        "new",
    )


def test_multiword_tokens_and_empty_nodes(read, report):
    [document] = read(
        "a.conllu",
        conllu(
            *("1-2 Jo's _", "1 Jo Entity=(e1(e2)", "2 's _", "2.1 _ Entity=(e2)", "3 cat Entity=e1)|Bridge=e2<e1"),
            *("4-5 du SpaceAfter=No", "4 de _", "5 le _", "6 . _"),
        ),
    )
    assert document.thread.article.text == "Jo's cat de le."
    assert chains(document) == [["Jo"], ["Jo's cat"]]
    assert report.counts() == {LOST_MENTION: 1, "link left out": 1, "columns left out": 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (conllu("1 a _", "2 b Entity=(e1--1"), "line 5: A mention of e1 opens here and is never finished"),
        (conllu("1 a Entity=(e1[1/2]--1)"), "line 4: A mention of e1 opens here and is never finished"),
        (conllu("1 a Entity=(e1[2/2]--1)"), "line 4: e1.2/2. opens without the part before it"),
        (conllu("1 a Entity=e1)"), "line 4: A mention of e1 closes, but none is open"),
        (conllu("1 a _", "3 b _"), "line 5: Words must be numbered"),
        (conllu("1 a _", "2 b _").replace("b\t_", "b"), "line 5: A row must have 10 columns"),
    ],
    ids=range(6),
)
def test_a_broken_file_gets_its_line_and_cause(text, message, read):
    with pytest.raises(GoldthreadError, match=message):
        read("a.conllu", text)
