"""Finding a comment among deleted documents, which would bring it back if they were restored."""

from collections.abc import Iterator

from django.db.models import Q

from coref.thread import Post
from corpus.comment_matching import digest
from corpus.documents import load_thread
from corpus.models import Document, Project


def copies_of(document: Document, comment: Post) -> Iterator[tuple[Document, str]]:
    """The comment's id in each other import of its thread that a deletion has kept apart from this one."""
    same_thread = Q(source_name=document.source_name) | Q(name=document.name)
    for sign in ("url", "opening"):
        if value := getattr(document, sign):
            same_thread |= Q(**{sign: value})
    others = Document.objects.filter(same_thread, project__in=with_bins(document.home)).exclude(pk=document.pk)
    if not document.deleted:
        others = others.exclude(project=document.project)
    for other in others.order_by("pk"):
        comments = [post for post in load_thread(other).comments if not post.deleted]
        same = [post for post in comments if is_same_comment(post, comment)]
        for post in same or [post for post in comments if digest(post) == digest(comment)][:1]:
            yield other, post.id


def with_bins(project: Project) -> list[Project]:
    """The project, its namesakes (deleted projects that had its slug), and the bins of them all."""
    namesakes = Project.with_deleted.filter(Q(pk=project.pk) | Q(slug__iexact=project.slug, deleted__isnull=False))
    return [*namesakes, *Project.with_deleted.filter(bin_of__in=namesakes)]


def is_same_comment(post: Post, comment: Post) -> bool:
    """An id alone may be a mere position."""
    origin, other_origin = (post.author, post.published), (comment.author, comment.published)
    has_same_origin = bool(post.text and post.author) and origin == other_origin
    return post.id == comment.id and (has_same_origin or digest(post) == digest(comment))
