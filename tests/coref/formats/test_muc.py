import pytest

from coref.document import Mention
from coref.errors import GoldthreadError
from coref.report import LOST_MENTION
from tests.coref.formats.layers import layer, span
from tests.marked import chains

MARKED = layer(
    "The A&B firm said it",
    [Mention(span((0, 12)), head=(8, 12)), Mention(span((18, 20)), attributes={"status": "optional"})],
)


def test_id_ref_min_and_status(write, through, report):
    assert write("muc", MARKED).read_text() == (
        '<DOC>\n<DOCNO>thread</DOCNO>\n<TXT>\n<COREF ID="1" MIN="firm">The A&amp;B firm</COREF> said '
        '<COREF ID="2" TYPE="IDENT" REF="1" STATUS="OPT">it</COREF>\n</TXT>\n</DOC>\n'
    )
    assert through("muc", MARKED).entities[0].mentions == MARKED.entities[0].mentions
    assert not report.entries


def test_crossing_mentions_and_a_head_that_min_cannot_single_out_are_reported(through, report):
    assert chains(through("muc", layer("a a b", [Mention(span((0, 3)), head=(2, 3))], [(2, 5)]))) == [["a a"]]
    assert report.counts() == {"head changed": 1, LOST_MENTION: 1}


def test_loose_sgml_with_several_documents(read, report):
    one = "<doc><docno> a </docno><HL><coref id=1 ref=2 min='Co.|firm'>AT&T firm</coref></HL>\n<p>1 < 2 <COREF\nID=2>it"
    first, second = read("a.txt", one + '</COREF></doc><DOC><COREF ID="1" REF="9">He</COREF></DOC>\n')

    assert (first.thread.id, first.thread.article.text) == ("a", "AT&T firm\n1 < 2 it")
    assert (chains(first), chains(second)) == ([["AT&T firm", "it"]], [["He"]])
    assert first.entities[0].mentions[0].head == (5, 9)
    assert report.counts() == {"link left out": 1}


@pytest.mark.parametrize(
    ("markup", "message"),
    [
        ('<COREF ID="1">a', "line 3: A COREF opens here and is never closed"),
        ('<COREF ID="1">a</COREF>\n<COREF ID="1">b</COREF>', "line 4: Two COREF tags have the ID 1"),
    ],
)
def test_a_broken_file_gets_its_line_and_cause(markup, message, read):
    with pytest.raises(GoldthreadError, match=message):
        read("a.sgml", f"<DOC>ok</DOC>\n<DOC>\n{markup}\n</DOC>")


def test_muc_7s_own_layout(read, report):
    [document] = read(
        "nyt.keys",
        '<DOC>\n<DOCID> nyt1 </DOCID>\n<STORYID cat=f> A1 </STORYID>\n<SLUG fv=a-z> BC-<COREF ID="1">EAGLE</COREF>'
        ' </SLUG>\n<TEXT>\n<p>\nA &MD; B &AMP; C &notes; <COREF ID="2" TYPE="IDENT" REF="1" MIN="\\"Eagle\\"">the\n'
        '"Eagle" jet</COREF>\n</TEXT>\n</DOC>\n',
    )
    text = document.thread.article.text

    assert (document.thread.id, chains(document)) == ("nyt1", [["EAGLE", 'the\n"Eagle" jet']])
    assert "A &MD; B & C &notes;" in text
    assert text[slice(*document.entities[0].mentions[1].head)] == '"Eagle"'
    assert not report.entries
