from django.db import models

from annotator.models.layer import Layer


class Adjudication(models.Model):
    """What a gold was made from, beside its `basis`. Imported gold has none."""

    gold = models.OneToOneField(Layer, models.CASCADE, related_name="adjudication")
    posts = models.JSONField()  # by layer id, as in the basis: the ids of the posts that the layer has a say in
    editions = models.JSONField()  # by layer id: that layer's edition
    edition = models.PositiveIntegerField()  # the document's
    disputes = models.PositiveIntegerField()  # for lists; the disputes themselves are worked out from the layers

    def __str__(self) -> str:
        return f"adjudication of {self.gold.document}"
