from django.db import models


class Guess(models.Model):
    """A password that was wrong, or is being checked, as one of the counters in `corpus.guesses` has it."""

    counter = models.CharField(max_length=64)  # a keyed hash: people type passwords into the field for their name
    expires = models.DateTimeField(db_index=True)

    class Meta:
        indexes = [models.Index(fields=["counter", "expires"])]

    def __str__(self) -> str:
        return f"guess that counts until {self.expires}"
