"""The documented public APIs that hold the comments which a page loads by script."""

import html
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode, urlsplit

from corpus.sources.assembling import NOT_A_COMMENT, Article, Comment
from corpus.sources.dates import read_date
from corpus.sources.fetching.client import Client
from corpus.sources.kinds.discourse import read_topic
from corpus.sources.kinds.hacker_news import read_tree
from corpus.sources.markup import html_to_text
from corpus.sources.pages import Endpoint

MAX_PAGES = 200  # of one thread
HACKER_NEWS_ITEMS = "https://hn.algolia.com/api/v1/items/"

_WORDPRESS_PAGE = 100  # the most that it allows
_DISCOURSE_PAGE = 20


def _wordpress(endpoint: Endpoint, client: Client) -> tuple[Article, list[Comment]]:
    route = endpoint.url.rstrip("/") + "/wp/v2/comments" + ("&" if "?" in endpoint.url else "?")
    comments: list[Comment] = []
    for page in range(1, MAX_PAGES + 1):
        query = {"post": endpoint.id, "per_page": _WORDPRESS_PAGE, "order": "asc", "orderby": "id", "page": page}
        records, response = client.get_json(route + urlencode(query))
        comments += map(_wordpress_comment, records)
        # A page may be short and yet not the last: WordPress drops what we may not read after it has counted.
        pages = response.headers.get("X-WP-TotalPages")
        if page >= int(pages) if pages else len(records) < _WORDPRESS_PAGE:
            break
    return Article(endpoint.id, stated_count=int(response.headers.get("X-WP-Total", 0))), comments


def _wordpress_comment(record: dict[str, Any]) -> Comment:
    return Comment(
        str(record["id"]),
        *html_to_text(record["content"]["rendered"]),
        parent=str(record["parent"]) if record.get("parent") else None,
        author=html.unescape(record.get("author_name") or ""),
        published=read_date(f"{record['date_gmt']}+00:00" if record.get("date_gmt") else record.get("date", "")),
        left_out=None if record.get("type", "comment") == "comment" else NOT_A_COMMENT,
    )


def _discourse(endpoint: Endpoint, client: Client) -> tuple[Article, list[Comment]]:
    """The topic comes with its first posts and the ids of all, by which the rest are asked for."""
    parts = urlsplit(endpoint.url)
    route = f"{parts.scheme}://{parts.netloc}{parts.path.partition('/t/')[0]}/t/{endpoint.id}"
    topic, _ = client.get_json(f"{route}.json")
    posts = topic["post_stream"]["posts"]
    given = {post["id"] for post in posts}
    missing = [id for id in topic["post_stream"].get("stream", ()) if id not in given]
    for start in range(0, len(missing), _DISCOURSE_PAGE)[:MAX_PAGES]:
        query = urlencode({"post_ids[]": missing[start : start + _DISCOURSE_PAGE]}, doseq=True)
        posts += client.get_json(f"{route}/posts.json?{query}")[0]["post_stream"]["posts"]
    return read_topic(topic)


def _hacker_news(endpoint: Endpoint, client: Client) -> tuple[Article, list[Comment]]:
    return read_tree(client.get_json(HACKER_NEWS_ITEMS + endpoint.id)[0])


ENDPOINTS: dict[str, Callable[[Endpoint, Client], tuple[Article, list[Comment]]]] = {
    "wordpress": _wordpress,
    "discourse": _discourse,
    "hackernews": _hacker_news,
}
