"""The layers that agreement compares on one document, each on the posts that its maker saw."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from annotator.agreement.stamps import IS_REFERENCE
from annotator.layers import covered_posts, read_layer, read_submission
from annotator.models import Layer, Submission
from coref.document import Document as DocumentValue
from corpus.documents import load_thread
from corpus.models import Document


class Party(NamedTuple):
    kind: str
    name: str
    layer_id: int | None  # None for a response in the lab
    value: DocumentValue
    submission: Submission | None = None


def parties(document: Document) -> list[Party]:
    """The final gold and the model's layer, if there are any, then the submissions by their annotators' names."""
    thread = load_thread(document)

    def text(posts: Iterable[str]) -> DocumentValue:
        ids = set(posts)
        seen = tuple(post for post in thread.posts if post.id in ids or not post.is_comment)
        return DocumentValue(replace(thread, posts=seen), language=document.project.language)

    found = []
    for layer in document.layers.filter(IS_REFERENCE).order_by("kind"):
        found.append(Party(layer.kind, layer.kind, layer.pk, read_layer(layer, text(covered_posts(layer)))))

    submissions = Submission.objects.filter(layer__document=document).select_related("layer__user")
    for submission in sorted(submissions, key=lambda each: str(each.layer)):
        value = read_submission(submission, text(submission.posts))
        found.append(Party(Layer.Kind.ANNOTATOR, str(submission.layer), submission.layer_id, value, submission))
    return found
