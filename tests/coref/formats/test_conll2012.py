from dataclasses import replace

import pytest

from coref.document import Sentence
from coref.errors import GoldthreadError
from coref.report import LOST_MENTION
from tests.coref.formats.layers import layer
from tests.marked import chains, comment, doc


def conll(*cells, header="(d); part 000"):
    rows = (f"d\t0\t{n}\tw{n}\t-\t*\t-\t-\t-\tjo\t*\t{cell}\n" for n, cell in enumerate(cells))
    return f"#begin document {header}\n{''.join(rows)}\n#end document\n"


def column(path, n):
    return [line.split("\t")[n] for line in path.read_text().splitlines() if "\t" in line]


def test_the_shape_that_all_readers_agree_on(write):
    sentences = [
        Sentence([(0, 2), (3, 6), (7, 11)], tags=["NNP", "NNP", "VBD"], names=["B-PERSON", "I-PERSON", "O"]),
        Sentence([(12, 14)], names=["B-PERSON"]),
    ]
    document = replace(
        doc("[[Jo]2 Lee]1 left [Al]2", author="Jane Q. Public", id="d"), sentences={"article": sentences}
    )
    assert write("conll2012", document).read_text() == (
        "#begin document (wb/d); part 000\n"
        "wb/d\t0\t0\tJo\tNNP\t(TOP*\t-\t-\t-\tJane_Q._Public\t(PERSON*\t(0|(1)\n"
        "wb/d\t0\t1\tLee\tNNP\t*\t-\t-\t-\tJane_Q._Public\t*)\t0)\n"
        "wb/d\t0\t2\tleft\tVBD\t*)\t-\t-\t-\tJane_Q._Public\t*\t-\n\n"
        "wb/d\t0\t0\tAl\t-\t(TOP*)\t-\t-\t-\tJane_Q._Public\t(PERSON)\t(1)\n\n"
        "#end document\n"
    )


def test_different_speakers_stay_different(write):
    authors = ["Jo Ann", "Jo_Ann", "Anonymous", "Anonymous", "-", "x" * 99 + "1", "x" * 99 + "2", "Jo Ann"]
    speakers = column(write("conll2012", doc("Hi", *(comment("No", author) for author in authors))), 9)
    assert len(set(speakers)) == 8
    assert speakers[1] == speakers[-1] == "Jo_Ann"


@pytest.mark.parametrize("second", [(2, 7), (4, 7)])
def test_crossing_mentions_of_one_chain_are_reported_even_if_they_share_one_token(second, through, report):
    assert chains(through("conll2012", layer("a b c d", [(0, 5), second]))) == [["a b c"]]
    assert [entry.span.ranges for entry in report.entries if entry.kind == LOST_MENTION] == [(second,)]


def test_nesting_in_one_chain_and_crossing_between_chains_are_kept(through):
    document = layer("a b c d", [(0, 5), (0, 3), (2, 3)], [(4, 7)])
    assert chains(through("conll2012", document)) == chains(document)


def test_a_span_is_written_once_and_white_space_is_no_token(write, report):
    assert column(write("conll2012", layer("a  b", [(0, 1), (1, 2)], [(0, 2), (2, 4)])), -1) == ["(0)", "(1)"]
    assert report.counts() == {LOST_MENTION: 2, "mention trimmed": 1}


def test_spaces_in_a_token_and_invisible_tokens_become_underscores(write, report):
    document = replace(doc("New York \u200b"), sentences={"article": [Sentence([(0, 8), (9, 10)])]})
    assert column(write("conll2012", document), 3) == ["New_York", "_"]
    assert report.counts() == {"token changed": 2}


@pytest.mark.parametrize("header", ["(d); part 0", "(nw/d); part 012", "(LuoTestCase); ", "GUM_news", ""])
def test_the_begin_line_is_kept_verbatim(header, read, write):
    assert (
        write("conll2012", *read("a.conll", conll("(1)", header=header)))
        .read_text()
        .startswith(f"#begin document {header}\n")
    )


def test_parts_and_repeated_names_stay_distinct_documents(read, write, report):
    documents = read("a.conll", conll("-") + conll("-", header="(d); part 001") + conll("-"))
    begins = [line for line in write("conll2012", *documents).read_text().splitlines() if line.startswith("#begin")]

    assert [document.thread.id for document in documents] == ["d", "d_part1", "d-2"]
    assert len(set(begins)) == 3
    assert report.counts() == {"repeated document": 1, "document renamed": 1}


def test_speakers_tags_and_named_entities_are_read(read):
    rows = "d 0 0 Jo NNP * - - - al (PERSON* (1\nd 0 1 Lee NNP * - - - al *) 1)\nd 0 2 left VBD * - - - al * -"
    [document] = read("a.conll", f"#begin document (d); part 000\n{rows}\n\n#end document")
    [sentence] = document.sentences["article"]
    assert (sentence.speaker, list(sentence.tags)) == ("al", ["NNP", "NNP", "VBD"])
    assert list(sentence.names) == ["B-PERSON", "I-PERSON", "O"]


@pytest.mark.parametrize(
    "text",
    [
        "#begin document (d); part 0\nd\t0\t0\tJo\t_\t(1\nd\t0\t1\t(7)\t_\t\nd\t0\t2\tLee\t_\t1)\n\n#end document\n",
        "# begin document d\n0\tJo\t(person-1-Jo_Lee\n1\t(7)\t_\n2\tLee\tperson-1-Jo_Lee)\n# end document\n",
        "# begin document \n0\tJo\t(1\n1\t(7)\t\n2\tLee\t1)\n# end document\n",
        "#begin document (d); part 000\nd  0 0   Jo NN (1\nd  0 1  (7) NN -\nd  0 2  Lee NN 1)\n\n#end document",
        "#begin document (d)\n1\tJo\tjo\tX\t_\t(1\n2\t(7)\t7\tX\t_\t_\n3\tLee\tlee\tX\t_\t1)\n#end document\n",
        "\ufeff\r\n#begin document (d)\r\nJo\t(1\t\r\n# see (2)\r\n(7)\t-\t\r\nLee\t1)\t\r\n \r\n\r\n#end document\r\n",
        "#begin document (#d); part 000\n#d\t0\t0\tJo\t(1\n#d\t0\t1\t(7)\t-\n#d\t0\t2\tLee\t1)\n#end document\n",
        "d\t0\t0\tJo\t(1\nd\t0\t1\t(7)\t-\nd\t0\t2\tLee\t1)",
    ],
    ids=["LitBank", "GUM", "OntoGUM", "DKPro", "word second", "Windows", "name with #", "no begin line"],
)
def test_dialects(text, read):
    assert list(map(chains, read("a.conll", text))) == [[["Jo (7) Lee"]]]


def test_brackets_are_matched_as_the_reference_scorer_does(read):
    assert chains(*read("a.conll", conll("(1", "1)|(1", "1)"))) == [["w0 w1 w2", "w1"]]


def test_repeats_are_kept_for_the_scorer(read, report):
    [document] = read("a.conll", conll("(7", "(0)|(1)", "(1)|(1)|7)"), keep_repeats=True)
    assert [(entity.id, len(entity.mentions)) for entity in document.entities] == [("7", 1), ("0", 1), ("1", 3)]
    assert not report.entries


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (conll("-", "(1", "-"), "a.conll, line 3: A mention of chain 1 opens here and is never closed"),
        (conll("-", "-", "1)"), "line 4: A mention of chain 1 closes, but none is open"),
        (conll("-", "12"), "line 3: The last column should hold chains"),
        (conll("-", "(PERSON)"), "line 3: The last column should hold chains"),
        (conll("-", "-").replace("\tw1\t-\t*\t-\t-\t-\tjo\t*", "\tw1"), "line 3: The row has 5 columns"),
        (conll("-", "-").replace("w1", "é").encode("latin-1"), "line 3: The file is not in UTF-8"),
        ("\n" * 70_000 + conll("1)"), "line 70002"),
    ],
    ids=range(7),
)
def test_a_broken_file_gets_its_line_and_cause(text, message, read):
    with pytest.raises(GoldthreadError, match=message):
        read("a.conll", text)


def test_a_file_that_was_cut_short_is_reported(read, report):
    read("a.conll", conll("(1)").removesuffix("#end document\n"))
    assert report.counts() == {"unfinished document": 1}
