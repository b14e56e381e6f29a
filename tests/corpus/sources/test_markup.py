import pytest

from corpus.sources.markup import html_to_text, typed_quotes


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("", ""),
        ("<p>One\n  two.</p>\n<p>Three.</p>", "One two.\n\nThree."),
        ("One<br>two<br><br><br>three", "One\ntwo\n\nthree"),
        ("One\n\ntwo <b>three</b>\nfour", "One\n\ntwo three four"),
        ("<p>One\n\ntwo</p>", "One two"),
        ("un<i>believ</i>able &amp; caf&eacute;&nbsp;au lait, 1 < 2", "unbelievable & café au lait, 1 < 2"),
        ("<ul><li>One<li>Two</ul>", "One\n\nTwo"),
        ("<table><tr><td>a</td><td>b</td></tr></table>", "a b"),
        ("See:<pre>if a:\n    <b>b</b>\n</pre>done", "See:\n\nif a:\n    b\n\ndone"),
        ("a<script>alert(1)</script><style>p {}</style><!-- note --> b", "a b"),
        ('Nice <img class="wp-smiley" alt="🙂"><img alt="a photo" src="x.jpg">', "Nice 🙂"),
    ],
)
def test_markup_becomes_paragraphs(html, text):
    assert html_to_text(html) == (text, ())


@pytest.mark.parametrize(
    ("html", "quoted"),
    [
        ("<blockquote><p>It sank.</p><p>Twice.</p></blockquote>No.", ["It sank.\n\nTwice."]),
        ("😀<blockquote>a<blockquote>b</blockquote></blockquote>c <q>d</q>", ["a\n\nb", "d"]),
        ('<div class="bbcode_quote">It sank.</div>No.', ["It sank."]),
        ("<blockquote> </blockquote>No.", []),
    ],
)
def test_quotations_are_marked(html, quoted):
    text, quotes = html_to_text(html)
    assert [text[start:end] for start, end in quotes] == quoted


def test_an_unclosed_fragment_does_not_affect_the_next():
    html_to_text("<blockquote><pre><script>")
    assert html_to_text("a  b") == ("a b", ())


def test_deep_nesting_loses_no_text():
    assert html_to_text("<div>" * 5000 + "deep")[0] == "deep"


def test_lines_after_an_angle_bracket_are_a_quotation():
    assert typed_quotes("> It sank.\n\n> Twice.\n\nNo, 2 > 1.") == ((0, 20),)
