"""The tutorial: the real editor on a short made-up thread. Nothing that is done there reaches the server."""

from dataclasses import asdict

from django.http import HttpRequest, HttpResponse

from annotator.editor import payload
from annotator.editor.page import next_page, render_page
from annotator.editor.script import script_url
from coref.schemes import DEFAULT_SCHEME, SCHEMES
from coref.thread import Post, make_thread

THREAD = make_thread(
    "tutorial",
    title="A made-up thread to practise on",
    text=(
        "Mara Quill reopened the Harbour Library on Monday. She had promised to save it. It rained all day.\n\n"
        "Tom Reed, who drew the plans, said he was proud. The library now lends tools, and its roof no longer leaks."
    ),
    comments=[
        Post("c1", "I love the place. Good for the mayor!", "reader_one"),
        Post("c2", "Quill only did it for the votes. She knows that.", "reader_two", parent="c1"),
    ],
)

# The post, the words, what follows them there, the chain and the confidence. Some are wrong on purpose.
_SUGGESTED = (
    ("article", "Mara Quill", "", "quill", 0.95),
    ("article", "the Harbour Library", "", "library", 0.95),
    ("article", "She", "", "quill", 0.9),
    ("article", "it", ". It", "library", 0.9),
    ("article", "It", " rained", "library", 0.4),
    ("article", "Tom Reed, who drew the plans", "", "reed", 0.9),
    ("article", "he", " was", "quill", 0.5),
    ("article", "The library", "", "library", 0.9),
    ("article", "its", " roof", "library", 0.9),
)


def tutorial(request: HttpRequest) -> HttpResponse:
    texts = {post.id: post.text for post in THREAD.posts}
    mentions = []
    for post, words, after, chain, confidence in _SUGGESTED:
        start = texts[post].index(words + after)
        value = {"entity": chain, "origin": "model", "confidence": confidence}
        mentions.append((f"{post}:{start}-{start + len(words)}", value))
    page = {
        "posts": payload.posts(THREAD),
        "records": {},
        "version": 0,
        "suggested": {"records": {"mention": mentions}},
        "scheme": asdict(SCHEMES[DEFAULT_SCHEME]),
        "language": "en",
        "urls": {"tutorial": request.get_full_path(), "afterFinishing": next_page(request, "/")},
    }
    script = script_url("js/editor/tutorial.js")
    return render_page(request, page, script, title="Tutorial", guidelines=SCHEMES[DEFAULT_SCHEME].guidelines)
