"""One invented thread, set in the markup of many platforms.

A layout is a table in corpus/sources/pages/layouts/*.toml, with templates that take $names:

    list     around all the comments ($comments, $count)
    comment  one comment ($id, $number, $author, $handle, $iso, $date, $text, $lines, $depth, $indent,
             $initial, $parity, $parent, $replies, $in_reply)
    replies  around a comment's replies ($comments), which go to $replies; without it the list is flat
    in_reply what a flat list shows in a reply only ($parent, $parent_author), which goes to $in_reply
    threaded whether the markup shows who replies to whom
    forum    whether the article is the first post in the list
"""

import tomllib
from dataclasses import dataclass
from html import escape
from pathlib import Path
from string import Template

FOLDER = Path(__file__).parent / "corpus" / "sources" / "pages" / "layouts"
LAYOUTS = {
    name: layout for path in sorted(FOLDER.glob("*.toml")) for name, layout in tomllib.loads(path.read_text()).items()
}

TITLE = "Council votes to close the old ferry"
ARTICLE = (
    "The town council voted on Tuesday to close the ferry that has crossed the river since the first mill was built. "
    "Mayor Odile Brandt said that the boat costs more each year than the library and the pool together.",
    "Her opponents answered that the nearest bridge is eleven miles away, and that children on the far bank would "
    "spend two hours a day on the bus. They have asked the county to look at the accounts again.",
    "The last crossing is planned for the end of the summer, unless someone offers to run the boat without a subsidy.",
)


@dataclass(frozen=True)
class Said:
    id: int
    parent: int | None
    author: str
    paragraphs: tuple[str, ...]


COMMENTS = (
    Said(
        5107, None, "Marta Quill", ("She promised to keep it running. I heard her say so at the fair.", "Shame on her.")
    ),
    Said(5112, 5107, "riverrat88", ("That was before the engine failed, to be fair to her.",)),
    Said(5140, 5112, "Marta Quill", ("It failed on 3 May 2019, and she made the promise after that.",)),
    Said(5133, 5107, "J. Okafor", ("Agreed!",)),
    Said(
        5109,
        None,
        "Anonymous",
        ("Has anyone asked the pilot what he thinks?", "He has run it for thirty years.", "Ask him."),
    ),
    Said(
        5121,
        None,
        "tom_b",
        ("Good riddance & about time. The money should go to the bridge that they keep promising.",),
    ),
    Said(5150, 5121, "Élodie", ("Which bridge? They have been drawing it since my grandmother was at school here.",)),
    Said(5161, None, "riverrat88", ("Thanks for covering this.",)),
)
OPENING = Said(5100, None, "Nell Harker", ARTICLE)

SHELL = Template("""<!doctype html><html><head><meta charset="utf-8">
<title>$title - Riverside Notes</title></head>
<body><div id="top"><a href="/">Riverside Notes</a>
<ul class="menu"><li><a href="/news">News</a><li><a href="/login">Log in</a></ul></div>
<div id="main"><h1>$title</h1>$article $list
<form action="/post"><h3>Leave a reply</h3><label>Name <input name="author"></label>
<textarea></textarea></form></div>
<div id="side"><h3>More from the town</h3>$teasers<h3>Recent comments</h3><ul>$recent</ul></div>
<div id="bottom"><p>All rights reserved, 2021. Printed on the left bank.</p></div></body></html>""")
TEASER = """<div class="story"><h4><a href="/story/{0}">Another story about the town, number {0}</a></h4>
<span class="author">Nell Harker</span> <span class="date">March {0}, 2021</span><p>A few lines that make you want to
read the rest of it.</p><a class="comments-link" href="/story/{0}#comments">{0}1 comments</a></div>"""
RECENT = """<li><span class="comment-author">Reader {0}</span> on <a href="/story/{0}#comment-{0}">Another story</a>:
what I think of quite another matter <span class="date">March {0}, 2021</span></li>"""


def page(layout, comments=COMMENTS):
    posts = (OPENING, *comments) if layout.get("forum") else comments
    article = '<p class="byline">By <a href="/author/nell">Nell Harker</a>, March 1, 2021</p>'
    article += f'<div class="entry">{_paragraphs(ARTICLE)}</div>'
    return SHELL.substitute(
        title=TITLE,
        article="" if layout.get("forum") else article,
        list=Template(layout["list"]).substitute(comments=_level(layout, posts, None, 0), count=len(comments)),
        teasers="".join(map(TEASER.format, range(1, 6))),
        recent="".join(map(RECENT.format, range(1, 6))),
    ).encode()


def _paragraphs(paragraphs):
    return "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)


def _level(layout, posts, parent, depth):
    return "\n".join(_post(layout, posts, post, depth) for post in posts if post.parent == parent)


def _post(layout, posts, post, depth):
    replies = _level(layout, posts, post.id, depth + 1)
    minute = post.id % 60
    parent_author = next((other.author for other in posts if other.id == post.parent), "")
    fields = {
        "id": post.id,
        "number": posts.index(post) + 1,
        "author": post.author,
        "handle": "".join(filter(str.isalnum, post.author.lower())),
        "initial": post.author[0].upper(),
        "parity": "odd" if post.id % 2 else "even",
        "iso": f"2021-03-14T09:{minute:02}:00",
        "date": f"March 14, 2021 at 9:{minute:02} am",
        "text": _paragraphs(post.paragraphs),
        "lines": "<br><br>".join(map(escape, post.paragraphs)),
        "depth": depth,
        "indent": depth * 30,
        "parent": post.parent or "",
        "parent_author": parent_author,
    }
    fields["in_reply"] = Template(layout.get("in_reply", "")).substitute(fields) if post.parent else ""
    if "replies" not in layout:
        return Template(layout["comment"]).substitute(fields) + replies
    wrapped = Template(layout["replies"]).substitute(comments=replies) if replies else ""
    return Template(layout["comment"]).substitute(fields, replies=wrapped)
