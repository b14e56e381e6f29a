"""Erasing again what a restored backup would bring back."""

from typing import NamedTuple

from django.db.models import Q

from annotator.erasure.erasing import erase_comment
from corpus.comment_matching import digest
from corpus.documents import load_thread
from corpus.models import Document, Project, RemovedComment


class Erasure(NamedTuple):
    """A RemovedComment, in terms that hold in another database too."""

    project: str
    source_name: str
    url: str
    key: str
    digest: str


def erasures() -> list[Erasure]:
    rows = RemovedComment.objects.filter(erased=True).order_by("pk")
    return [Erasure(*row) for row in rows.values_list("project__slug", *Erasure._fields[1:])]


def repeat_erasures(wanted: list[Erasure]) -> int:
    """Returns how many comments had come back. Those that had not yet been imported will stay out."""
    done, count = set(erasures()), 0
    missing = [erasure for erasure in wanted if erasure not in done]
    for erasure in missing:
        here = Q(project__slug=erasure.project) | Q(project__bin_of__slug=erasure.project)
        for document in Document.objects.filter(here, name=erasure.source_name):
            comments = load_thread(document).comments
            if any(comment.id == erasure.key and digest(comment) == erasure.digest for comment in comments):
                erase_comment(document, erasure.key)
                count += 1
    for erasure in missing:
        fields = erasure._asdict()
        for project in Project.with_deleted.filter(slug=fields.pop("project")):
            if not project.removed_comments.filter(erased=True, **fields).exists():
                project.removed_comments.create(erased=True, **fields)
    return count
