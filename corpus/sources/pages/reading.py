"""From a page's bytes to its thread."""

from lxml import etree
from lxml.html import HtmlElement

from coref.thread import Post, make_thread
from corpus.sources.pages import completeness
from corpus.sources.pages.article import Title, element_text, find_title, read_article, short_post
from corpus.sources.pages.comments import take_comments
from corpus.sources.pages.finding import find_items
from corpus.sources.pages.linked_data import LinkedData, read_linked_data
from corpus.sources.pages.outline import Outline, Stretch
from corpus.sources.pages.page import Page, Selectors
from corpus.sources.pages.parsing import parse
from corpus.sources.pages.selecting import select
from corpus.sources.pages.vocabulary import CHOSEN

_NEVER_TEXT = ("script", "style", "svg", "template", "select", "textarea", "iframe")


def read_page(
    data: bytes, *, url: str | None = None, name: str, encoding: str | None = None, selectors: Selectors | None = None
) -> Page:
    """Read an article and its comments. The thread's id is `name`, and its URL is `url` or else the page's own.

    `encoding` is the one that the server named. What `selectors` leaves open is found as usual.
    """
    root = parse(data, encoding)
    url = url or completeness.own_url(root)
    linked = read_linked_data(root)
    endpoint, more_urls = completeness.find_endpoint(root, url), completeness.other_pages(root, url)
    etree.strip_elements(root, *_NEVER_TEXT, with_tail=False)
    chosen = select(root, selectors or Selectors())

    title = find_title(root, linked)
    outline = Outline(root, title.element)
    items = _chosen_items(outline) if "comment" in chosen else find_items(outline)
    span = range(items[0].start, max(item.end for item in items)) if items else range(0)
    printed = completeness.printed_count(outline, url, span) or linked.comment_count
    pingbacks = sum(element.get("class", "").startswith(("pingback", "trackback")) for element in root.iter("li"))

    comments = take_comments(outline, items, numbered_by_database=b"/wp-content/" in data or endpoint is not None)
    seen = len(items) + pingbacks
    if "article" not in chosen and not completeness.is_later_page(url) and _opens(outline, title, items, comments, linked):
        article, *comments = comments
        comments = [_top_level(comment) if comment.parent == article.id else comment for comment in comments]
    else:
        body = _joined(chosen.get("article")) if chosen.get("article") else None
        if body is None and items:
            body = short_post(outline, span.start)
        article = read_article(root, url, title.text, linked, body)
    if "comment" not in chosen and len(linked.comments) > len(comments):
        comments = linked.comments

    thread = make_thread(
        name,
        title=element_text(chosen["title"][0])[0] if chosen.get("title") else title.text,
        text=article.text,
        author=article.author,
        published=article.published,
        quotes=article.quotes,
        url=url,
        comments=comments,
        incomplete=completeness.what_is_missing(data, printed, len(comments), max(seen, len(comments)), more_urls),
    )
    return Page(thread, printed, more_urls, endpoint)


def _top_level(comment: Post) -> Post:
    from dataclasses import replace
    return replace(comment, parent=None)


def _joined(elements):
    body = HtmlElement()
    body.extend(elements)
    return body


def _chosen_items(outline: Outline) -> list[Stretch]:
    return [outline.stretch(at) for at, element in enumerate(outline.elements) if "comment" in element.get(CHOSEN, "")]


def _opens(outline: Outline, title: Title, items: list[Stretch], comments: list[Post], linked: LinkedData) -> bool:
    """Whether the first item is a forum's opening post, which is the article."""
    if not comments:
        return False
    first, opening = items[0].start, comments[0]
    start = outline.ends[outline.title] if outline.title is not None and outline.title < first + 200 else 0
    if len(key := "".join(linked.posting.text.split())[:40]) > 10 and "".join(opening.text.split()).startswith(key):
        return True
    if outline.prose[first] - outline.prose[min(start, first)] > (300 if start else 600):
        return False
    if any(comment.parent for comment in comments) or any(start <= index < first for index in outline.announcements):
        return False
    starter_is_named = any((element.text or "").strip() == opening.author for element in outline.elements[start:first])
    return starter_is_named or not outline.areas[first]
