import secrets

from django.contrib.auth.models import User
from django.db import models

from corpus.models import Document, Job, Project


class Privacy(models.TextChoices):
    PSEUDONYMS = "pseudonyms", "Pseudonyms for authors and speakers; the text stays as it is"
    HANDLES = "handles", "Pseudonyms, which also replace commenters' handles in the text"
    NAMES = "names", "Keep the names"
    NO_TEXT = "no-text", "No text: only offsets, checksums and source URLs"


class PseudonymKey(models.Model):
    """The secret behind a project's pseudonyms. It is in the database, so that a restored backup gives the same."""

    project = models.OneToOneField(Project, models.CASCADE, related_name="+")
    secret = models.CharField(max_length=64, default=secrets.token_hex)

    def __str__(self) -> str:
        return f"pseudonym key of {self.project}"


class SplitPlace(models.Model):
    """The split that a document got in its first release. It outlives the document, which may be imported again."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="split_places")
    name = models.TextField()
    split = models.CharField(max_length=5)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="one_split_a_document")]

    def __str__(self) -> str:
        return f"{self.name} in {self.split}"


class Release(models.Model):
    """A frozen snapshot of the gold. A withdrawn one keeps only this row."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="releases")
    name = models.CharField(max_length=60)
    revision = models.PositiveSmallIntegerField(default=1)
    formats = models.JSONField()
    singletons = models.BooleanField()
    privacy = models.CharField(max_length=10, choices=Privacy)
    licence = models.TextField(blank=True)
    description = models.TextField(blank=True)
    context = models.JSONField(default=dict)  # what it says of the project, as that was: see releases.snapshot
    document_count = models.PositiveIntegerField()
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    frozen = models.DateTimeField()
    withdrawn = models.DateTimeField(null=True)
    size = models.PositiveBigIntegerField(default=0)
    sha256 = models.CharField(max_length=64, blank=True)  # of the zip, once it is built

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "name", "revision"], name="one_release_a_name")]

    def __str__(self) -> str:
        return self.name if self.revision == 1 else f"{self.name}+r{self.revision}"

    @property
    def file_stem(self) -> str:
        return f"{self.project.slug}-{self}"

    @property
    def state(self) -> str:
        """One of withdrawn, ready, failed and building."""
        if self.withdrawn:
            return "withdrawn"
        if self.sha256:
            return "ready"
        return "failed" if self.job and self.job.state == Job.State.FAILED else "building"


class FrozenDocument(models.Model):
    """A document as its release froze it. It stays after the build, because a revision is made from it."""

    release = models.ForeignKey(Release, models.CASCADE, related_name="documents")
    document = models.ForeignKey(Document, models.SET_NULL, null=True, related_name="+")
    name = models.TextField()
    split = models.CharField(max_length=5)
    text = models.TextField()  # see releases.frozen_text

    def __str__(self) -> str:
        return f"{self.name} in {self.release}"


class FrozenLayer(models.Model):
    document = models.ForeignKey(FrozenDocument, models.CASCADE, related_name="layers")
    owner = models.CharField(max_length=40)  # "gold", or an annotator's pseudonym
    posts = models.JSONField()  # the ids of those that it covers
    records = models.JSONField()

    def __str__(self) -> str:
        return f"{self.owner} on {self.document}"


class ArchivePart(models.Model):
    """A piece of a release's zip. Workers and web servers share no disk, and neither holds the whole in memory."""

    release = models.ForeignKey(Release, models.CASCADE, related_name="parts")
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"part of {self.release}"
