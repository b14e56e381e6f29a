import pytest

from corpus.sources.pages import read_page
from tests.page_layouts import ARTICLE, TITLE

BODY = "".join(f"<p>{paragraph}</p>" for paragraph in ARTICLE)
COMMENT = """<div class="comment" id="comment-41{0}"><span class="author">Reader {0}</span>
<span class="date">May 11, 2022</span><p>It sank, and that is number {0}.</p></div>"""
COMMENTS = f'<div id="comments">{"".join(map(COMMENT.format, range(3)))}</div>'


def read(*, head="", before="", byline="", after="", url=None):
    html = f"""<html><head><title>{TITLE}</title>{head}</head><body>{before}
    <div><h1>{TITLE}</h1>{byline}<div>{BODY}</div>{after}</div>{COMMENTS}</body></html>"""
    return read_page(html.encode(), name="ferry", url=url).thread


@pytest.mark.parametrize(
    "parts",
    [
        {"byline": '<p>By <a href="/bio/nell">Nell Harker</a>, Editor</p><span class="date">1 March 2021</span>'},
        {"byline": '<div class="meta">Posted by Nell Harker on March 1, 2021</div>'},
        {"after": '<p class="meta"><a rel="author" href="/nell">Nell Harker</a> <time>1 March 2021</time></p>'},
        {"head": '<meta name="author" content="Nell Harker">', "url": "https://blog.example/2021/03/01/ferry/"},
        {
            "byline": '<a href="/author/nell">Nell Harker</a> <time class="updated" datetime="2022-01-09"></time>'
            '<time class="published" datetime="2021-03-01"></time>'
        },
    ],
)
def test_the_author_and_date_are_the_articles_own(parts):
    article = read(**parts).article
    assert (article.author, article.published) == ("Nell Harker", "2021-03-01")


def test_a_commenter_is_not_credited():
    article = read().article
    assert (article.author, article.published) == (None, None)


def test_a_teaser_above_the_title_and_a_dateline_are_left_out():
    teaser = f"<article><p>{'Read our guide to the boats that other towns have kept. ' * 4}</p></article>"
    assert read(before=teaser, byline="<p>1 March 2021</p>").article.text == "\n\n".join(ARTICLE)


def test_the_comments_heading_does_not_pass_for_the_title():
    html = f"<title>{TITLE}</title><h3>{TITLE}</h3>{BODY}<h2>3 thoughts on <span>{TITLE}</span></h2>{COMMENTS}"
    assert read_page(html.encode(), name="ferry").thread.article.text.startswith("\n\n".join(ARTICLE))


def test_a_link_to_all_the_comments_says_how_many_are_missing():
    thread = read(after='<a href="https://forum.example/t/9">167 comments</a>', url="https://blog.example/ferry/")
    assert thread.incomplete == "The page says 167 comments, 3 were found."
