"""Erasing again what a restored backup would bring back."""

from typing import NamedTuple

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
        for document in Document._base_manager.filter(project__slug=erasure.project, name=erasure.source_name):
            if any(
                each.id == erasure.key and digest(each) == erasure.digest for each in load_thread(document).comments
            ):
                erase_comment(document, erasure.key)
                count += 1
    for erasure in missing:
        fields = erasure._asdict()
        project = Project._base_manager.filter(slug=fields.pop("project")).first()
        if project and not project.removed_comments.filter(erased=True, **fields).exists():
            project.removed_comments.create(erased=True, **fields)
    return count
