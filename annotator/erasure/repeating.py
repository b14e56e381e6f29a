"""Erasing again what a restored backup would bring back."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet

from annotator.erasure.erasing import erase_comment
from corpus.comment_matching import digest
from corpus.documents import load_thread
from corpus.models import Document, Project, RemovedComment
from corpus.models.document import with_home_in

_FIELDS = ("source_name", "url", "key", "digest")


class Erasure(NamedTuple):
    """A RemovedComment, in terms that hold in another database too."""

    slug: str
    created: datetime  # the project's, which stays when it is restored under another slug
    source_name: str
    url: str
    key: str
    digest: str

    @property
    def projects(self) -> QuerySet[Project]:
        return Project.with_deleted.filter(Q(slug=self.slug) | Q(created=self.created), bin_of=None)


def erasures() -> list[Erasure]:
    rows = RemovedComment.objects.filter(erased=True).order_by("pk")
    return [Erasure(*row) for row in rows.values_list("project__slug", "project__created", *_FIELDS)]


def repeat_erasures(wanted: list[Erasure]) -> int:
    """Returns how many comments had come back. Those that had not yet been imported will stay out."""
    done, count = set(erasures()), 0
    missing = [erasure for erasure in wanted if erasure not in done]
    for erasure in missing:
        here = with_home_in(erasure.projects)
        for document in Document.objects.filter(here, name=erasure.source_name):
            comments = load_thread(document).comments
            if any(comment.id == erasure.key and digest(comment) == erasure.digest for comment in comments):
                erase_comment(document, erasure.key)
                count += 1
    for erasure in missing:
        fields = {name: getattr(erasure, name) for name in _FIELDS}
        for project in erasure.projects:
            if not project.removed_comments.filter(erased=True, **fields).exists():
                project.removed_comments.create(erased=True, **fields)
    return count
