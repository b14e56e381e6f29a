"""Signs that a page does not hold its whole thread, and where the rest is."""

import re
from collections.abc import Iterator
from urllib.parse import parse_qsl, urldefrag, urlencode, urljoin, urlsplit

from lxml.html import HtmlElement

from corpus.sources.pages.outline import Outline
from corpus.sources.pages.page import Endpoint
from corpus.sources.pages.titles import meta_content
from corpus.sources.pages.vocabulary import stated_count
from corpus.sources.urls import split_url

_PAGE_IN_PATH = re.compile(r"/(?:comment-page-|page[/-]?)(\d+)/?$")
_PAGE_PARAMETERS = {"page", "cpage", "commentpage", "comment_page", "comments_page", "pg", "seite", "start", "offset"}
_MAY_PAGE = re.compile(r"page|pg=|seite=|start=|offset=")
_VIEW_PARAMETERS = re.compile(r"utm_.*|sid|s|style|fbclid|ref")
_LONGEST_COUNT, _NEXT_TO_COMMENTS = 60, 200  # characters
_WIDGETS = {
    "Disqus": rb"disqus_thread|disqus\.com/embed",
    "Facebook": rb"class=.fb-comments[\"' ]|<fb:comments ",
    "Coral": rb"coral_thread|coral_talk_stream",
    "OpenWeb": rb"data-spotim-module",
    "Viafoura": rb"<vf-conversations|vf-comments",
    "Livefyre": rb"id=.livefyre",
    "IntenseDebate": rb"intensedebate\.com/js",
    "Commento": rb"id=.commento[\"']",
    "Isso": rb"isso-thread",
    "giscus": rb"giscus\.app/client",
    "utterances": rb"utteranc\.es/client",
    "Hyvor Talk": rb"hyvor-talk-(?:comments|view)",
    "Remark42": rb"id=.remark42",
}


def own_url(root: HtmlElement) -> str | None:
    """The address that the page gives for itself."""
    stated = [*_links(root, "canonical"), meta_content(root, "og:url")]
    return next((url.strip() for url in stated if _resolve(None, url)), None)


def _links(root: HtmlElement, relation: str) -> list[str]:
    return [link.get("href", "") for link in root.iter("link") if link.get("rel") == relation]


def _resolve(base: str | None, target: str) -> str | None:
    try:
        url = urldefrag(urljoin(base or "", target.strip())).url
        return url if urlsplit(url).scheme in ("http", "https") else None
    except ValueError:
        return None


def printed_count(outline: Outline, url: str | None, comments: range) -> int | None:
    """The count that stands nearest to the comments, and is not that of a teaser for another page."""
    own, beside, linked = [], set(), set()
    for index in range(len(outline.elements)):
        if index in comments or outline.foreign[index] or not (text := _count_text(outline, index)):
            continue
        is_sentence = len(text) > _LONGEST_COUNT and index not in outline.announcements
        if is_sentence or re.search(r"\bmore\b", text[:30], re.IGNORECASE) or (count := stated_count(text)) is None:
            continue
        if comments and not count:
            continue  # a counter that a script would have filled in
        if _leads_elsewhere(outline.elements[index], url):
            # Between the article and its comments, it leads to the rest of them.
            if index < comments.start and outline.prose[comments.start] - outline.prose[index] < _NEXT_TO_COMMENTS:
                beside.add(count)
            linked.add(count)
        else:
            own.append((abs(comments.start - index) * (10 if index > comments.start else 1), count))
    if own:
        return min(own)[1]
    # Without the page's address a link to it cannot be told from a teaser's, but teasers come in numbers.
    likely = beside or (linked if comments and not url else set())
    return likely.pop() if len(likely) == 1 else None


def _count_text(outline: Outline, index: int) -> str:
    element, get = outline.elements[index], outline.attributes[index].get
    if "omment" in (label := get("aria-label", "")):
        return label
    if outline.ends[index] - index > 5:
        return ""
    is_counter = get("itemprop") == "commentCount" or get("href", "").endswith(("#comments", "#comment-form"))
    if is_counter and (number := get("content") or element.text_content().strip()).isdecimal():
        return f"{number} comments"
    return outline.text(index) if index in outline.mentions_of_comments else ""


def count_pingbacks(outline: Outline) -> int:
    """Those that the search for comments passed over."""
    marked = (index for index, tag in enumerate(outline.tags) if tag == "li" and outline.foreign[index])
    return sum(bool(re.search("(?:ping|track)back", outline.attributes[index].get("class", ""))) for index in marked)


def _leads_elsewhere(element: HtmlElement, url: str | None) -> bool:
    for link in (*element.iter("a"), *element.iterancestors("a")):
        target = link.get("href", "#")
        if not target.startswith(("#", "javascript:")):
            resolved = _resolve(url, target)
            if not (url and resolved and _resolve(None, url) and _paging(resolved)[0].startswith(_paging(url)[0])):
                return True
    return False


def _paging(url: str) -> tuple[str, int | None]:
    """What all pages of a thread have in common, and this page's number or offset."""
    parts = split_url(url)
    path, number, kept = parts.path, None, []
    if found := _PAGE_IN_PATH.search(path):
        path, number = path[: found.start()], int(found[1][:9])
    for name, value in parse_qsl(parts.query):
        if name.lower() in _PAGE_PARAMETERS and value.isdecimal():
            number = int(value[:9])
        elif not _VIEW_PARAMETERS.fullmatch(name):
            kept.append((name, value))
    return f"{parts.netloc}{path.rstrip('/')}{'?' if kept else ''}{urlencode(sorted(kept))}", number


def is_later_page(url: str | None) -> bool:
    return bool(url and _resolve(None, url)) and (_paging(url or "")[1] or 0) > 1


def other_pages(root: HtmlElement, url: str | None) -> tuple[str, ...]:
    """The links that differ from this page's address by a page number only."""
    if not (url and _resolve(None, url)):
        return ()
    base = _resolve(url, next((it.get("href", "") for it in root.iter("base")), "")) or url
    threads = {_paging(address)[0] for address in (url, own_url(root)) if address}
    own_number = _paging(url)[1]
    pages: dict[int, str] = {}
    for target in _page_links(root):
        if address := _resolve(base, target):
            thread, number = _paging(address)
            if thread in threads and number is not None and number != own_number:
                pages.setdefault(number, address)
    return tuple(pages[number] for number in sorted(pages))


def _page_links(root: HtmlElement) -> Iterator[str]:
    for link in root.iter("a", "link"):
        target = link.get("href", "")
        # A comment's permalink names the page that the comment is on, which is this one.
        if _MAY_PAGE.search(target.lower()) and not re.search(r"#.*\d", target):
            yield target


def find_endpoint(root: HtmlElement, url: str | None) -> Endpoint | None:
    if not (url and _resolve(None, url)):
        return None
    if (item := re.fullmatch(r"https?://news\.ycombinator\.com/item\?id=(\d+).*", url)) is not None:
        return Endpoint("hackernews", url, item[1])
    is_discourse = meta_content(root, "generator").startswith("Discourse")
    if is_discourse and (topic := re.match(r"(.*?/t/(?:[^/]*[^/\d][^/]*/)?(\d+))(?:[/?#]|$)", url)):
        return Endpoint("discourse", topic[1], topic[2])
    rest_root = next((_resolve(url, href) for href in _links(root, "https://api.w.org/")), None)
    if not rest_root:
        return None
    fields = [it.get("value", "") for it in root.iter("input") if it.get("name") == "comment_post_ID"]
    signs = " ".join([*(it.get("href") or it.get("class", "") for it in root.iter("link", "body")), *fields])
    post = re.search(r"wp/v2/(?:posts|pages)/(\d+)|\b(?:postid|page-id)-(\d+)|[?&]p=(\d+)|(?:^| )(\d+)(?: |$)", signs)
    return Endpoint("wordpress", rest_root, post[post.lastindex or 0]) if post else None


def what_is_missing(data: bytes, printed: int | None, found: int, seen: int, more_urls: tuple[str, ...]) -> str | None:
    """A sentence for the user. `seen` also counts the pingbacks and deleted comments, as printed counts do."""
    widget = None if found else next((name for name, sign in _WIDGETS.items() if re.search(sign, data)), None)
    reasons = []
    if printed and printed > seen:
        said = f"{printed:,} comment{'s' * (printed > 1)}"
        reasons.append(f"The page says {said}, {found:,} {'was' if found == 1 else 'were'} found.")
    elif more_urls and found and not printed:
        reasons.append("The comments go on over other pages.")
    if widget:
        reasons.append(f"The comments are loaded by a {widget} script, and none is in the page's HTML.")
    return " ".join(reasons) or None
