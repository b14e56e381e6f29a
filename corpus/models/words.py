from django.contrib.postgres.indexes import GinIndex
from django.contrib.postgres.search import SearchVectorField
from django.db import models

from corpus.models.document import Document


class Words(models.Model):
    """The different words in a run of a document's posts, for `corpus.searching`."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="+")
    words = SearchVectorField()

    class Meta:
        indexes = [GinIndex(fields=["words"], name="documents_by_word")]

    def __str__(self) -> str:
        return f"words of {self.document}"
