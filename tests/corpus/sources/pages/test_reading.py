import json

import pytest

from coref.errors import GoldthreadError
from coref.thread import depths
from corpus.sources.pages import Endpoint, Selectors, parsing, read_page
from tests.page_layouts import ARTICLE, LAYOUTS, page

URL = "https://blog.example/ferry/"


def blog(comments="", *, head="", heading="Comments", after=""):
    return f"""<html><head><title>The ferry | Notes</title>{head}</head><body class="postid-7"><h1>The ferry</h1>
    <article><p>{"</p><p>".join(ARTICLE)}</p></article>
    <div id="comments"><h3>{heading}</h3><ol class="comment-list">{comments}</ol>{after}</div></body></html>"""


def comment(number, text="<p>It sank.</p>", replies="", kind="comment"):
    return f"""<li class="{kind}" id="comment-{number}"><div class="comment-body">
    <div class="comment-author"><cite class="fn">Reader {number}</cite> <span class="says">says:</span></div>
    <div class="comment-meta"><a href="#comment-{number}">May 11, 2010 at 7:02 pm</a></div>{text}
    <div class="comment-likes">3 people like this</div><div class="reply"><a href="#respond">Reply</a></div></div>
    {f'<ol class="children">{replies}</ol>' if replies else ""}</li>"""


def read(html, **options):
    return read_page(html.encode() if isinstance(html, str) else html, name="ferry", **options)


def json_ld(value):
    return f'<script type="application/ld+json">{json.dumps(value)}</script>'


def test_a_lone_comment_has_its_own_text_and_the_pages_number():
    (found,) = read(blog(comment(41))).thread.comments
    assert (found.id, found.author, found.published, found.text) == (
        "41",
        "Reader 41",
        "2010-05-11T19:02:00",
        "It sank.",
    )


def test_wordpress_numbers_are_ids_even_from_one():
    html = blog(comment(1) + comment(2), head='<link rel="stylesheet" href="/wp-content/style.css">')
    assert [found.id for found in read(html).thread.comments] == ["1", "2"]


def test_a_counter_is_no_id():
    first = read(blog(comment(1))).thread.comments[0]
    assert len(first.id) == 16


@pytest.mark.parametrize("text", ["<blockquote>It sank.</blockquote><p>No.</p>", "<p>&gt; It sank.</p><p>No.</p>"])
def test_quotations_are_marked(text):
    found = read(blog(comment(41, text) + comment(42))).thread.comments[0]
    assert [found.text[start:end].lstrip("> ") for start, end in found.quotes] == ["It sank."]


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ('<p><a class="user-mention" href="/u/bo">@bo</a> is right</p>', "@bo is right"),
        ('<p><a class="username" href="/members/bo">Bo</a> is right</p>', "Bo is right"),
        ("<p>Above</p><p>_____</p><p>below</p>", "Above\n\n_____\n\nbelow"),
        ("<p>No.</p><p>Edited to add: yes.</p>", "No.\n\nEdited to add: yes."),
        ("<blockquote><cite>Bo wrote:</cite>It sank.</blockquote><p>No.</p>", "Bo wrote:\n\nIt sank.\n\nNo."),
        ("<h3>My comments</h3><p>are these</p>", "My comments\n\nare these"),
        ("<p>See you on March 20, 2021 at 9:00</p>", "See you on March 20, 2021 at 9:00"),
        ('<p><a href="https://a.example/">link</a></p>', "link"),
        ('<pre><span class="name">x</span> = <span class="number">1</span></pre>', "x = 1"),
        ('<blockquote><cite class="fn">Bo</cite> It sank.</blockquote><p>No.</p>', "Bo It sank.\n\nNo."),
    ],
)
def test_writing_that_looks_like_the_template_is_kept(html, text):
    found = read(blog(comment(41) + comment(42, html) + comment(43, "<p>Twice.</p>"))).thread.comments[1]
    assert (found.author, found.text) == ("Reader 42", text)


@pytest.mark.parametrize("note", ["-----", "Edited May 12, 2010 by Reader 41", "Last edited by Bo; 3 times in all."])
def test_what_the_platform_appends_is_left_out(note):
    assert read(blog(comment(41, f"<p>It sank.</p><p>{note}</p>"))).thread.comments[0].text == "It sank."


def test_the_templates_verb_is_no_part_of_a_name_in_any_language():
    item = '<li id="comment-41{0}"><div class="hd">Reader{0} kirjoitti:<br>11. toukokuuta 2010</div><p>No {0}.</p></li>'
    found = read(blog("".join(map(item.format, range(3))))).thread.comments
    assert [it.author for it in found] == ["Reader0", "Reader1", "Reader2"]


def test_pingbacks_are_left_out_but_explain_the_count():
    thread = read(blog(comment(41) + comment(42, kind="pingback") + comment(43), heading="3 comments")).thread
    assert ([found.id for found in thread.comments], thread.incomplete) == (["41", "43"], None)


def test_a_deleted_comment_stays_only_for_its_replies():
    html = blog(comment(41, "<p>[deleted]</p>", comment(42)) + comment(43, "<p>[removed]</p>"))
    assert [(it.id, it.parent, it.deleted, it.author) for it in read(html).thread.comments] == [
        ("41", None, True, None),
        ("42", "41", False, "Reader 42"),
    ]


def test_a_featured_comment_is_not_repeated():
    html = blog(comment(43) + comment(41) + comment(42) + comment(43))
    assert sorted(found.id for found in read(html).thread.comments) == ["41", "42", "43"]


def test_two_peoples_comments_with_one_id_are_both_kept():
    twin = comment(41, "<p>It floats.</p>").replace("Reader 41", "Bo")
    found = read(blog(comment(41) + comment(42) + twin)).thread.comments
    assert [(it.id, it.author) for it in found] == [("41", "Reader 41"), ("42", "Reader 42"), ("41-2", "Bo")]


def test_comments_that_name_each_other_as_parent_are_both_kept():
    link = '<div class="comment-meta"><a href="#comment-{}">Parent</a></div><p>It sank.</p>'.format
    assert len(read(blog(comment(41, link(42)) + comment(42, link(41)))).thread.comments) == 2


def test_json_ld_gives_the_comments_that_the_markup_lacks():
    reply = {"@type": "Comment", "url": f"{URL}#comment-42", "text": "No.", "author": "Bo"}
    top = {"@type": "Comment", "@id": f"{URL}#comment-41", "text": "<p>It sank.</p>", "comment": reply}
    top |= {"author": {"@id": "#ann"}, "dateCreated": "2010-05-11"}
    posting = {"@type": "BlogPosting", "author": [{"name": "Nell"}], "datePublished": "2010-05-10", "comment": [top]}
    thread = read(blog(head=json_ld({"@graph": [posting, {"@id": "#ann", "name": "Ann"}]}))).thread
    assert (thread.article.author, thread.article.published) == ("Nell", "2010-05-10")
    assert [(it.id, it.parent, it.author, it.published, it.text) for it in thread.comments] == [
        ("41", None, "Ann", "2010-05-11", "It sank."),
        ("42", "41", "Bo", None, "No."),
    ]


@pytest.mark.parametrize(
    "value", [None, [1], {"@type": ["Article"], "author": [[]], "comment": "x", "commentCount": {}}]
)
def test_odd_json_ld_is_passed_over(value):
    assert len(read(blog(comment(41), head=json_ld(value))).thread.comments) == 1


def test_a_thread_says_how_much_is_missing():
    result = read(blog(comment(41) + comment(42), heading="147 Comments"))
    assert (result.printed_count, result.thread.incomplete) == (147, "The page says 147 comments, 2 were found.")


def test_a_widget_without_comments_is_named():
    assert "Disqus" in read(blog(after='<div id="disqus_thread"></div>')).thread.incomplete


def test_only_this_threads_other_pages_are_listed():
    targets = ["comment-page-2/#comments", "?cpage=3", "/page/2/", "/other/comment-page-2/", "http://[page"]
    html = blog(comment(41), after="".join(f'<a href="{target}">More</a>' for target in targets))
    assert read(html, url=URL).more_urls == (f"{URL}comment-page-2/", f"{URL}?cpage=3")


def test_the_url_is_the_given_one_or_else_the_pages_own():
    html = blog(head=f'<link rel="canonical" href="{URL}">')
    assert (read(html).thread.url, read(html, url="https://a.example/").thread.url) == (URL, "https://a.example/")


@pytest.mark.parametrize(
    ("url", "head", "endpoint"),
    [
        (URL, '<link rel="https://api.w.org/" href="/wp-json/">', ("wordpress", "https://blog.example/wp-json/", "7")),
        (
            "https://forum.example/t/ferry/12/3",
            '<meta name="generator" content="Discourse 3.2">',
            ("discourse", "https://forum.example/t/ferry/12", "12"),
        ),
        ("https://news.ycombinator.com/item?id=9", "", ("hackernews", "https://news.ycombinator.com/item?id=9", "9")),
    ],
)
def test_a_public_api_is_pointed_out(url, head, endpoint):
    assert read(blog(head=head), url=url).endpoint == Endpoint(*endpoint)


def test_a_forums_second_page_has_no_opening_post():
    thread = read(page(LAYOUTS["xenforo"]), url="https://forum.example/threads/ferry.7/page-2").thread
    assert thread.comments[0].id == "5100"


def test_a_link_post_has_no_article():
    html = f"""<title>The ferry</title><div class="side"><p>{ARTICLE[0]}</p><p>{ARTICLE[1]}</p></div>
    <h1><a href="https://elsewhere.example/ferry">The ferry</a></h1><ol>{comment(41)}{comment(42)}</ol>"""
    thread = read(html).thread
    assert (thread.article.text, len(thread.comments)) == ("", 2)


def test_selectors_overrule_the_search():
    html = """<h1>Site</h1><b>The ferry</b><main><p>It closes.</p></main><div id="x">
    <section><i>2010-05-11</i><u>Ann</u><s>Bo</s><em>It sank.</em>
    <section><u>Bo</u><em>No.</em></section></section></div>"""
    selectors = Selectors(article="main, main p", title="b", comment="section", text="#x em", author="u", time="i")
    thread = read(html, selectors=selectors).thread
    assert (thread.title.text, thread.article.text) == ("The ferry", "It closes.")
    first, second = thread.comments
    assert (first.author, first.published, first.text) == ("Ann", "2010-05-11", "It sank.")
    assert (second.author, second.parent, second.text) == ("Bo", first.id, "No.")


def test_a_selector_that_matches_nothing_is_reported():
    thread = read(blog(comment(41)), selectors=Selectors(comment=".gone")).thread
    assert (thread.comments, thread.incomplete) == ((), "The comment selector '.gone' matches nothing on this page.")


@pytest.mark.parametrize("selector", ["div[", "p::before", ":nonsense"])
def test_a_bad_selector_is_named(selector):
    with pytest.raises(GoldthreadError, match="The author selector"):
        Selectors(author=selector)


@pytest.mark.parametrize(
    ("head", "codec", "encoding"),
    [
        ("", "utf-8", None),
        ("", "utf-8-sig", None),
        ("", "utf-16", None),
        ('<meta charset="iso-8859-1">', "cp1252", None),
        ('<meta charset="utf-8">', "cp1252", "windows-1252"),
    ],
)
def test_bytes_are_decoded_as_a_browser_would(head, codec, encoding):
    data = blog(comment(41, "<p>“Déjà vu”</p>"), head=head).encode(codec)
    assert read(data, encoding=encoding).thread.comments[0].text == "“Déjà vu”"


def test_control_characters_do_no_harm():
    assert read(blog(comment(41, "<p>It<i></i>&#1;\x00\uffff sank.</p>"))).thread.comments[0].text == "It sank."


def test_replies_nest_200_deep():
    html = ""
    for number in range(300, 100, -1):
        html = comment(number, f"<p>Reply {number}.</p>", html)
    assert depths(read(blog(html)).thread)["300"] == 199


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"  ", "empty"),
        (b"<div>" * 3000, "nested more than 2,000 deep"),
        (b"<br>" * (parsing.MAX_TAGS + 1), "the limit is 500,000"),
        (bytes(parsing.MAX_BYTES + 1), "the limit is 30 MB"),
    ],
    ids=["empty", "deep", "many tags", "large"],
)
def test_a_page_past_a_limit_is_refused(data, cause):
    with pytest.raises(GoldthreadError, match=cause):
        read(data)
