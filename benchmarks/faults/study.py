"""The project that is being worked on."""

import json
from random import Random
from typing import Any

SLUG = "faults"
_NAMES = ("Ann Lee", "The mayor", "Gordon Brown", "The council", "A reader", "The school")
_DEEDS = ("said that it was late", "lost her keys", "thanked them", "changed his mind", "will not pay for it")


def thread(name: str, comments: int) -> dict[str, Any]:
    """Thread JSON, with a text of its own for each name."""
    random = Random(name)

    def text(sentences: int) -> str:
        return " ".join(
            f"{random.choice(_NAMES)} {random.choice(_DEEDS)} on day {random.randrange(9999)}."
            for _ in range(sentences)
        )

    replies = [{"id": f"c{n}", "parent": None, "author": f"reader{n}", "text": text(3)} for n in range(comments)]
    return {"id": name, "title": name, "text": text(30), "comments": replies}


def set_up(editors: int) -> None:
    """Runs in the server's `goldthread shell`. Prints the manager's session, then each editor's with their layer."""
    from django.conf import settings
    from django.test import Client

    from annotator.assignments import assign
    from annotator.lifecycle import open_layer
    from coref.document import Document as DocumentValue
    from coref.report import Report
    from coref.thread import make_thread
    from corpus.accounts import find_or_create_user
    from corpus.members import add_member
    from corpus.projects import find_or_create_project
    from corpus.storing import store

    project = find_or_create_project(SLUG, resolver="rules")
    documents = [
        store(project, DocumentValue(make_thread(name, title=name, text=thread(name, 0)["text"])), Report()).document
        for name in (f"shared-{number}" for number in range((editors + 1) // 2))
    ]
    for number in range(-1, editors):
        user, client, layer = find_or_create_user(f"person{number + 1}"), Client(), None
        member = add_member(project, user, ["manager" if number < 0 else "annotator"])
        if number >= 0:
            open_layer(layer := assign(documents[number // 2], member))
        client.force_login(user)
        cookies = {name: cookie.value for name, cookie in client.cookies.items()}
        print(json.dumps({"cookies": cookies, "csrf_cookie": settings.CSRF_COOKIE_NAME, "layer": layer and layer.pk}))
