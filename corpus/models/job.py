from django.contrib.auth.models import User
from django.db import models

from corpus.models.document import Document
from corpus.models.project import Project


class Job(models.Model):
    """Background work. Its state is here and not in the broker, so losing the broker loses nothing."""

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    UNFINISHED = (State.QUEUED, State.RUNNING)

    kind = models.CharField(max_length=40)
    project = models.ForeignKey(Project, models.CASCADE, related_name="jobs")
    document = models.ForeignKey(Document, models.CASCADE, null=True, related_name="jobs")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    arguments = models.JSONField(default=dict)
    priority = models.PositiveSmallIntegerField()  # lowest first
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    attempts = models.PositiveSmallIntegerField(default=0)
    done = models.PositiveBigIntegerField(default=0)
    total = models.PositiveBigIntegerField(default=0)
    error = models.TextField(blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["priority", "id"], condition=models.Q(state__in=["queued", "running"]), name="unfinished_jobs"
            ),
            models.Index(fields=["project", "kind", "state"]),
        ]

    def __str__(self) -> str:
        return f"{self.kind} job {self.pk}"

    def report_progress(self, done: int, total: int) -> None:
        """Call it outside a transaction, or nobody sees it."""
        Job.objects.filter(pk=self.pk).update(done=done, total=total)
