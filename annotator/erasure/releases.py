"""Erasing a comment from releases: each one that holds it is withdrawn for a revision that does not."""

from collections.abc import Iterator
from dataclasses import replace

from django.db.models import Q

from annotator.erasure.copies import is_same_comment
from annotator.erasure.scrubbing import Scrubber
from annotator.models import FrozenDocument, Release
from annotator.releases.copying import fill_in
from annotator.releases.frozen_text import dump_text, load_text
from annotator.releases.snapshot import revise
from coref.document import Document as DocumentValue
from coref.thread import Post
from coref.tokens import tokenised
from corpus.comment_matching import digest
from corpus.models import Document


def releases_holding(document: Document, comment: Post) -> list[Release]:
    return list(dict.fromkeys(frozen.release for frozen, _, _ in _copies(document, comment)))


def erase_from_releases(document: Document, comment: Post) -> list[Release]:
    """Return the revisions, whose builds are queued."""
    held = releases_holding(document, comment)
    for frozen, text, copy in _copies(document, comment):
        scrubber = Scrubber(text.thread, copy, document.project.scheme.attributes)
        unchanged = {post.id for post in set(text.thread.posts) & set(scrubber.thread.posts)}
        sentences = {post: found for post, found in (text.sentences or {}).items() if post in unchanged}
        frozen.text = dump_text(tokenised(replace(text, thread=scrubber.thread, sentences=sentences)))
        frozen.save(update_fields=["text"])
        for layer in frozen.layers.all():
            layer.records, layer.posts = scrubber.records(layer.records), scrubber.posts(layer.posts)
            layer.save()
    return list(map(revise, held))


def _copies(document: Document, comment: Post) -> Iterator[tuple[FrozenDocument, DocumentValue, Post]]:
    """A release may have frozen the document before it was deleted and imported again, with other ids or edited."""
    same = Q(document=document) | Q(document=None, name=document.name, release__project=document.home)
    fill_in(FrozenDocument.objects.filter(document=document))
    released = FrozenDocument.objects.filter(same).select_related("release").defer("release__context")
    for frozen in released.order_by("pk"):
        text = load_text(frozen)
        copies = [post for post in text.thread.comments if is_same_comment(post, comment)]
        if frozen.document_id is None:
            copies = copies or [post for post in text.thread.comments if digest(post) == digest(comment)]
        if copies:
            yield frozen, text, copies[0]
