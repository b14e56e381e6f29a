"""Thread JSON: what `goldthread scrape` prints, and what users' own scrapers write."""

from typing import Any

from coref.json_fields import Fields
from coref.thread import Post, Range, Thread, make_thread


def thread_from_json(value: object) -> Thread:
    """It needs only texts and ids, which may be numbers. Other fields are ignored, and nothing is normalised."""
    fields = Fields(value)
    if not fields.value.keys() & {"text", "title", "comments"}:
        fields.refuse("text", "the article's text")
    text = fields.text("text") or ""
    return make_thread(
        fields.required_name("id"),
        url=fields.text("url"),
        title=fields.text("title") or "",
        author=fields.name("author"),
        published=fields.text("published"),
        text=text,
        quotes=fields.ranges("quotes", len(text)),
        incomplete=fields.text("incomplete"),
        comments=map(_comment, fields.children("comments")),
    )


def _comment(fields: Fields) -> Post:
    deleted = fields.flag("deleted")
    if "text" not in fields.value and not deleted:
        fields.refuse("text", "text")
    text = fields.text("text") or ""
    return Post(
        fields.required_name("id"),
        text,
        author=fields.name("author"),
        published=fields.text("published"),
        parent=fields.name("parent"),
        quotes=fields.ranges("quotes", len(text)),
        deleted=deleted,
    )


def thread_to_json(thread: Thread) -> dict[str, Any]:
    """`quotes`, `deleted` and `incomplete` are there only where they say something."""
    return {
        "id": thread.id,
        "url": thread.url,
        "title": thread.title.text,
        "author": thread.article.author,
        "published": thread.article.published,
        "text": thread.article.text,
        **_extras(thread.article.quotes, incomplete=thread.incomplete),
        "comments": [
            {"id": post.id, "parent": post.parent, "author": post.author, "published": post.published}
            | {"text": post.text, **_extras(post.quotes, deleted=post.deleted)}
            for post in thread.comments
        ],
    }


def _extras(quotes: tuple[Range, ...], **others: object) -> dict[str, object]:
    return {key: value for key, value in {"quotes": list(map(list, quotes)), **others}.items() if value}
