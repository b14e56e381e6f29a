"""Where documents come from: each import, what became of it, and what fetching has to remember."""

from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse

from corpus.models.document import Document
from corpus.models.job import Job
from corpus.models.project import Project


class Batch(models.Model):
    """One import of some links or files."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="batches")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    summary = models.TextField()
    owner = models.CharField(max_length=150, blank=True)  # of annotated files' layers: a user's name, or "gold"
    draft = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.summary

    def get_absolute_url(self) -> str:
        return reverse("batch", args=[self.project.slug, self.pk])

    @property
    def jobs(self) -> models.QuerySet[Job]:
        return Job.objects.filter(project_id=self.project_id, kind="importing", arguments__batch=self.pk)


class UploadChunk(models.Model):
    """Part of a file on its way to a worker, which may share no disk with the web server. Deleted once it is read."""

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="chunks")
    name = models.TextField()
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.name


class LiveOutcomes(models.Manager["Outcome"]):
    """Without those about deleted documents."""

    def get_queryset(self) -> models.QuerySet["Outcome"]:
        deleted = Document.objects.filter(pk=models.OuterRef("document"), deleted__isnull=False)
        return super().get_queryset().filter(~models.Exists(deleted))


class Outcome(models.Model):
    """A line of an import's report, and so also a document's provenance."""

    class Kind(models.TextChoices):
        NEW = "new"
        UPDATED = "updated"
        UNCHANGED = "unchanged"
        LEFT_OUT = "left out"
        FAILED = "failed"

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="outcomes")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="outcomes")
    document = models.ForeignKey(Document, models.SET_NULL, null=True, related_name="outcomes")
    kind = models.CharField(max_length=10, choices=Kind)
    source = models.TextField()
    sha256 = models.CharField(max_length=64, blank=True)
    notes = models.JSONField(default=list)
    question = models.JSONField(null=True)  # a TableQuestion that waits for its answer

    objects = LiveOutcomes()
    with_deleted = models.Manager()  # noqa: DJ012 (it takes this for a field)

    def __str__(self) -> str:
        return f"{self.kind}: {self.source}"


class StoredPage(models.Model):
    document = models.ForeignKey(Document, models.CASCADE, related_name="pages")
    url = models.TextField()
    fetched = models.DateTimeField()
    content = models.BinaryField()  # gzipped

    def __str__(self) -> str:
        return self.url


class Site(models.Model):
    """A manager's CSS selectors for the pages of one host."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="sites")
    host = models.CharField(max_length=255, blank=True)  # blank: saved pages that do not tell their address
    selectors = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "host"], name="one_site_a_host")]

    def __str__(self) -> str:
        return self.host or "pages without an address"


class HostTurn(models.Model):
    """When a host may next be asked, by any worker."""

    host = models.TextField(primary_key=True)
    free_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.host
