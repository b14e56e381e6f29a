"""What stands between the title and the first comment, which on a forum or a link site is next to nothing."""

import re
from collections.abc import Sequence
from itertools import islice

from lxml.html import HtmlElement

from coref.thread import Post
from corpus.sources.pages.outline import Outline, Stretch
from corpus.sources.pages.titles import letters
from corpus.sources.pages.vocabulary import Role

_FORUM_NAME = re.compile(r"forum|topic|postlist", re.IGNORECASE)
_NEXT_TO_NOTHING = 300  # characters


def is_opening_post(outline: Outline, first: Stretch, posts: Sequence[Post], stated: Post) -> bool:
    """Whether the first of the posts starts a forum's thread, and so is the article."""
    beginning = letters(stated.text)[:40]
    if len(beginning) > 10 and letters(posts[0].text).startswith(beginning):
        return True
    if outline.title is not None and first.start <= outline.title < first.end:
        return True
    start = outline.ends[outline.title] if outline.title is not None and outline.title < first.start else 0
    if outline.prose[first.start] - outline.prose[start] > _NEXT_TO_NOTHING * (1 if start else 2):
        return False
    if any(post.parent for post in posts) or any(start <= index < first.start for index in outline.announcements):
        return False
    around = outline.elements[first.start].iterancestors()
    if any(_FORUM_NAME.search(f"{it.get('class')} {it.get('id')}") for it in islice(around, 5)):
        return True
    if start and outline.elements[outline.title or 0].xpath(".//a[starts-with(@href, 'http')]"):
        return False  # a link to an article elsewhere
    if any((element.text or "").strip() == posts[0].author for element in outline.elements[start : first.start]):
        return True
    has_byline = start and all(tally[first.start] > tally[start] for tally in (outline.authors, outline.dates))
    return not (has_byline or outline.in_section[first.start])


def short_post(outline: Outline, first_comment: int) -> list[HtmlElement] | None:
    """The elements with the text of a post of a few lines: none for a bare link, and None for a real article.

    On such a page the longest text is a sidebar, which trafilatura would take.
    """
    if outline.title is None or outline.title > first_comment:
        return None
    start, prose, ends = outline.ends[outline.title], outline.prose, outline.ends
    if prose[first_comment] - prose[start] > _NEXT_TO_NOTHING:
        return None
    return [
        outline.elements[index]
        for index in range(start, first_comment)
        if outline.namings[index].role is Role.BODY or (outline.tags[index] == "p" and not outline.namings[index].role)
        if ends[index] <= first_comment and prose[ends[index]] > prose[index]
        if outline.authors[ends[index]] == outline.authors[index]
        and not (outline.in_section[index] or outline.foreign[index])
    ]
