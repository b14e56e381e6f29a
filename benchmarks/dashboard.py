"""How long the dashboard takes to open with 10 documents and with 1,000, each time with 10 annotators.

python -m benchmarks.dashboard      (it makes up its own documents, in a data folder of its own)
"""

import argparse
import os
import random
import statistics
import tempfile
import time
from typing import TYPE_CHECKING

from coref.document import Document, Entity, Mention, Span
from coref.metrics.tables import aligned
from coref.thread import Post, make_thread
from goldthread.services import connected

if TYPE_CHECKING:
    from corpus.models import Project

ANNOTATORS = 10
POSTS = ("article", "c1", "c2")
WORDS_A_POST = 10
OPENINGS = 40


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--layers", type=int, default=3, help="how many of the annotators finish each document")
    layers = parser.parse_args().layers
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(GOLDTHREAD_HOME=home, DATABASE_URL="", CELERY_BROKER_URL="")
        with connected():
            _report([_project(size, layers) for size in (10, 1000)])


def _report(projects: list["Project"]) -> None:
    from django.contrib.auth.models import User
    from django.test import Client

    from annotator.lifecycle import finish_layer
    from annotator.models import Layer

    client = Client(HTTP_HOST="127.0.0.1")
    client.force_login(User.objects.create(username="manager", is_superuser=True))
    first_counts = [_count(project) for project in projects]
    for project in projects:
        finish_layer(Layer.objects.filter(document__project=project)[0])
    later_counts = [_count(project) for project in projects]

    def opening(project: "Project") -> float:
        start = time.perf_counter()
        page = client.get(f"/projects/{project.slug}/agreement/").content
        assert b"Comment-to-article F1" in page
        assert b"being counted" not in page
        return time.perf_counter() - start

    in_turn = [list(map(opening, projects)) for _ in range(OPENINGS)]
    openings = [statistics.median(times) for times in zip(*in_turn, strict=True)]
    rows = [
        [project.slug, f"{1000 * opens:.1f}", f"{opens / openings[0]:.2f}", f"{first:.1f}", f"{later:.1f}"]
        for project, opens, first, later in zip(projects, openings, first_counts, later_counts, strict=True)
    ]
    print(aligned([["Documents", "Opens in ms", "Ratio", "Counting all, s", "After one finish, s"], *rows]), end="")


def _count(project: "Project") -> float:
    from corpus import jobs

    start = time.perf_counter()
    jobs.enqueue("agreement", project)
    while jobs.run_next(project.jobs.filter(kind="agreement")):
        pass
    return time.perf_counter() - start


def _project(size: int, layers: int) -> "Project":
    """Submissions are written directly: going through each layer's history would only make the set-up slow."""
    from django.contrib.auth.models import User
    from django.utils import timezone

    from annotator.models import Layer, Submission
    from annotator.records import to_records
    from coref.report import Report
    from corpus.projects import create_project
    from corpus.storing import store

    chance, project = random.Random(size), create_project(str(size))
    users = [User.objects.get_or_create(username=f"annotator{n}")[0] for n in range(ANNOTATORS)]
    text, submissions = " ".join(["word"] * WORDS_A_POST), []
    for number in range(size):
        comments = [Post(post, text) for post in POSTS[1:]]
        thread = make_thread(f"thread{number}", title=f"Thread {number}", text=text, comments=comments)
        document = store(project, Document(thread), Report()).document
        made = (Layer(document=document, user=user, state="finished") for user in chance.sample(users, layers))
        submissions += [
            Submission(
                layer=layer,
                posts=POSTS,
                records=to_records(_entities(chance)),
                active_seconds=60,
                finished=timezone.now(),
            )
            for layer in Layer.objects.bulk_create(made)
        ]
    Submission.objects.bulk_create(submissions)
    return project


def _entities(chance: random.Random) -> list[Entity]:
    """Five entities, with one mention in ten in one chosen at random."""
    mentions: list[list[Mention]] = [[] for _ in range(5)]
    for post in POSTS:
        for word in range(WORDS_A_POST):
            entity = chance.randrange(5) if chance.random() < 0.1 else word % 5
            mentions[entity].append(Mention(Span(post, ((5 * word, 5 * word + 4),))))
    return [Entity(str(n), tuple(found)) for n, found in enumerate(mentions) if found]


if __name__ == "__main__":
    main()
