from collections.abc import Iterable

from django.db import models
from django.urls import reverse

from corpus.models.project import Deletable, Project


class Document(Deletable):
    """One stored thread. `corpus.documents` turns it into a value."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="documents")
    name = models.TextField()  # its id in exports: the source's, numbered if another document has that already
    source_name = models.TextField()
    url = models.TextField(blank=True)
    title = models.TextField(blank=True)  # for lists; the title post is what is annotated
    opening = models.TextField(blank=True)  # see corpus.matching.opening
    incomplete = models.TextField(blank=True)
    edition = models.PositiveIntegerField(default=1)
    comment_count = models.PositiveIntegerField(default=0)
    token_count = models.PositiveIntegerField(default=0)
    has_own_tokens = models.BooleanField(default=False)  # an annotated file brought them
    conll_header = models.TextField(blank=True)
    unassisted = models.BooleanField(default=False)  # annotated without suggestions, to measure anchoring
    practice = models.BooleanField(default=False)  # everyone's first document; no part of the corpus
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["project", "name", "deleted"], nulls_distinct=False, name="one_document_a_name"
            )
        ]
        indexes = [models.Index(fields=["project", field]) for field in ("source_name", "url", "opening")]

    def __str__(self) -> str:
        return self.title or self.name

    def get_absolute_url(self) -> str:
        return reverse("deleted-document" if self.deleted else "document", args=[self.home.slug, self.pk])

    @property
    def home(self) -> Project:
        """Its project, also while it is in that project's bin."""
        return self.project.bin_of or self.project


def with_home_in(projects: Iterable[Project]) -> models.Q:
    """For documents whose `home` is one of these."""
    return models.Q(project__in=projects) | models.Q(project__bin_of__in=projects)


class Edition(models.Model):
    """A document as it was after one import. Each later edition only adds comments."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="editions")
    number = models.PositiveIntegerField()
    fingerprint = models.CharField(max_length=128, db_index=True)

    def __str__(self) -> str:
        return f"{self.document}, edition {self.number}"


class Post(models.Model):
    document = models.ForeignKey(Document, models.CASCADE, related_name="posts", db_index=False)
    key = models.TextField()  # "title", "article" or the comment's id
    position = models.PositiveIntegerField()
    edition = models.PositiveIntegerField()  # the first that has it
    parent = models.TextField(blank=True)
    author = models.TextField(blank=True)
    published = models.TextField(blank=True)  # ISO 8601, as exact as the source was
    text = models.TextField(blank=True)
    length = models.PositiveIntegerField()  # lets a save check its ranges without reading a long text
    quotes = models.JSONField(default=list)
    deleted = models.BooleanField(default=False)
    sentences = models.TextField()  # see corpus.stored_sentences

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "key"], name="one_post_a_key")]

    def __str__(self) -> str:
        return f"{self.key} of {self.document}"


class RemovedComment(models.Model):
    """Keeps a dropped or erased comment out of later imports. It outlives the document, and holds no text."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="removed_comments")
    source_name = models.TextField()
    url = models.TextField(blank=True)
    key = models.TextField()
    digest = models.CharField(max_length=64)
    erased = models.BooleanField(default=False)  # then it has a row for each of its digests

    def __str__(self) -> str:
        return f"{self.key} of {self.source_name}"
