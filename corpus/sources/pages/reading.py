"""From a page's bytes to its thread."""

from dataclasses import replace

from lxml import etree

from coref.thread import make_thread
from corpus.sources.pages import completeness
from corpus.sources.pages.article import find_article, text_of
from corpus.sources.pages.comments import take_comments
from corpus.sources.pages.credits import with_credits
from corpus.sources.pages.finding import find_items
from corpus.sources.pages.linked_data import read_linked_data
from corpus.sources.pages.opening import is_opening_post, short_post
from corpus.sources.pages.outline import Outline
from corpus.sources.pages.page import Page, Selectors
from corpus.sources.pages.parsing import parse
from corpus.sources.pages.selecting import chosen_items, select, unmatched
from corpus.sources.pages.titles import find_title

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
    selectors = selectors or Selectors()
    chosen = select(root, selectors)

    title = find_title(root, linked)
    outline = Outline(root, title.element)
    items = chosen_items(outline) if "comment" in chosen else find_items(outline)
    span = range(items[0].start, max(item.end for item in items)) if items else range(0)
    printed = completeness.printed_count(outline, url, span) or linked.comment_count
    title_text = text_of(chosen["title"][:1])[0] if chosen.get("title") else title.text
    first_comment = items[0].start if items else None
    article = with_credits(linked.posting, outline, first_comment, url)

    has_stored_ids = b"/wp-content/" in data or endpoint is not None
    comments = take_comments(outline, items, is_sure="comment" in chosen, numbered_by_database=has_stored_ids)
    may_open = comments and "article" not in chosen and not completeness.is_later_page(url)
    if may_open and is_opening_post(outline, items[0], comments, linked.posting):
        article = comments.pop(0)
        comments = [replace(comment, parent=None) if comment.parent == article.id else comment for comment in comments]
        items = items[1:]
    else:
        body = chosen.get("article") or (short_post(outline, span.start) if items else None)
        if body is None:
            body = find_article(outline, title_text, first_comment if comments else None)
        text, quotes = text_of(body)
        article = replace(article, text=text, quotes=quotes)
    if "comment" not in chosen and len(linked.comments) > len(comments):
        comments = linked.comments

    seen = max(len(items) + completeness.count_pingbacks(outline), len(comments))
    missing = completeness.what_is_missing(data, printed, len(comments), seen, more_urls)
    thread = make_thread(
        name,
        title=title_text,
        text=article.text,
        author=article.author,
        published=article.published,
        quotes=article.quotes,
        url=url,
        comments=comments,
        incomplete=" ".join(filter(None, (missing, unmatched(selectors, chosen)))) or None,
    )
    return Page(thread, printed, more_urls, endpoint)
