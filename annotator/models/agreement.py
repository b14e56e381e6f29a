"""What has been counted for the dashboard. All of it can be counted again from the layers."""

from django.contrib.postgres.fields import ArrayField
from django.db import models

from corpus.models import Document, Project


class CountedDocument(models.Model):
    """A document that someone has finished, as it was when its layers were compared."""

    document = models.OneToOneField(Document, models.CASCADE, related_name="counted")
    stamp = models.JSONField()  # see annotator.agreement.stamps
    finished = models.DateTimeField()  # its last submission
    work = models.JSONField()  # words and active seconds, by annotator
    alpha = models.JSONField()  # among all of its annotators, as a tally has it
    figures = models.JSONField(null=True)  # none with only one annotator
    conll = models.FloatField(null=True)

    def __str__(self) -> str:
        return f"Agreement on {self.document}"


class CountedPair(models.Model):
    """Two layers of one document. The first is another annotator's, the gold or the model's."""

    counted = models.ForeignKey(CountedDocument, models.CASCADE, related_name="pairs")
    against = models.CharField(max_length=10)  # the first layer's kind
    first = models.TextField()
    second = models.TextField()
    tally = models.JSONField()  # see coref.agreement.tally

    def __str__(self) -> str:
        return f"{self.first} and {self.second}"


class Summary(models.Model):
    """The dashboard's figures. Reviewers who have documents yet to finish get one that leaves those out."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="summaries")
    documents = ArrayField(models.BigIntegerField())
    stamp = models.JSONField()
    report = models.JSONField()  # with only the lowest documents
    whole_report = models.BinaryField()  # JSON, which jsonb would sort, deflated

    def __str__(self) -> str:
        return f"Agreement in {self.project}"
