"""Writes sources for tests, and reads them back in a form that is easy to compare."""

import json

from corpus.sources import Found, Options, Skipped, read_sources


def write(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def json_lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def read(*sources, **options):
    return list(read_sources(sources, Options(**options)))


def threads(results):
    return [result.document.thread for result in results if isinstance(result, Found)]


def skipped(results):
    return [result for result in results if isinstance(result, Skipped)]


def only_thread(*sources, **options):
    results = read(*sources, **options)
    assert [skip.reason for skip in skipped(results) if skip.failed] == []
    (thread,) = threads(results)
    return thread


def refusal(*sources, **options):
    """The reason why the one source gave nothing."""
    (result,) = read(*sources, **options)
    assert isinstance(result, Skipped)
    assert result.failed
    return result.reason


def tree(thread):
    return [(comment.id, comment.parent, comment.text) for comment in thread.comments]


def blog_page(title="Bridge opens", comments=(), head="", foot=""):
    """A page as WordPress lays it out. `comments` are (number, text) pairs."""
    paragraph = "<p>The council opened the new bridge on Monday, after four years of work and two of argument.</p>"
    items = "".join(
        f'<li id="comment-{number}" class="comment"><div class="comment-author"><b class="fn">Reader {number}</b></div>'
        f'<time datetime="2024-03-{number:02}T10:00:00+00:00">March {number}, 2024</time>'
        f'<div class="comment-content"><p>{text}</p></div></li>'
        for number, text in comments
    )
    return (
        f'<!DOCTYPE html><html><head><title>{title}</title><link rel="stylesheet" href="/wp-content/a">{head}</head>'
        f'<body class="single postid-7"><article><h1>{title}</h1><div class="entry-content">{paragraph * 4}</div>'
        f'</article><div id="comments"><ol class="comment-list">{items}</ol>{foot}</div></body></html>'
    )
