"""What the lab keeps. None of it holds words of the text or commenters' names, so erasure need not reach it."""

from django.db import models
from django.db.models import Q

from corpus.models import Document, Job, Project


class Version(models.Model):
    """A resolver as adapted to a project's gold."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="versions")
    job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="version")
    resolver = models.CharField(max_length=40)
    number = models.PositiveIntegerField()  # within the project
    model = models.BinaryField()
    trained_on = models.JSONField()  # the documents' names, which outlive a deletion as their splits do
    trial = models.JSONField()  # how it did on other documents, beside the resolver that was in use
    is_better = models.BooleanField()
    in_use = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "number"], name="one_version_a_number"),
            models.UniqueConstraint(fields=["project"], condition=Q(in_use=True), name="one_version_in_use"),
        ]

    def __str__(self) -> str:
        return f"{self.resolver}-v{self.number}"


class Response(models.Model):
    """One system's layer on one document, in the evaluation that a job ran."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="+")
    document = models.ForeignKey(Document, models.CASCADE, related_name="+")
    system = models.CharField(max_length=100)
    gold_version = models.PositiveIntegerField()
    chains = models.JSONField()  # lists of spans' keys
    tally = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "document", "system"], name="one_response_a_system")]

    def __str__(self) -> str:
        return f"{self.system} on {self.document}"
