from django.contrib.auth.models import User
from django.db import models
from django.db.models import F, Q
from django.db.models.fields.json import KeyTransform

from corpus.models import Document


class Layer(models.Model):
    """One party's entities on one document. An annotator's layer is also their assignment to it."""

    class Kind(models.TextChoices):
        ANNOTATOR = "annotator"
        MODEL = "model"
        GOLD = "gold"

    class State(models.TextChoices):
        ASSIGNED = "assigned"
        STARTED = "started"  # it has been opened, so the document's text is frozen
        FINISHED = "finished"  # for the gold: final
        WITHDRAWN = "withdrawn"  # taken from its annotator unfinished; the work is kept

    OPEN = (State.ASSIGNED, State.STARTED)

    document = models.ForeignKey(Document, models.CASCADE, related_name="layers")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.ANNOTATOR)
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="layers")
    state = models.CharField(max_length=10, choices=State, default=State.ASSIGNED)
    version = models.PositiveIntegerField(default=0)  # how many changes it has had
    edition = models.PositiveIntegerField(null=True)  # the last of which it covered every post, when last finished
    posts = models.JSONField(null=True)  # the ids of those that a person saw, when they last finished it
    basis = models.JSONField(default=dict)  # for the gold: the version of each layer under it, by that layer's id
    position = models.JSONField(default=dict)  # where the editor reopens
    active_seconds = models.PositiveIntegerField(default=0)
    opened = models.DateTimeField(null=True)
    finished = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["document", "user"], name="one_layer_an_annotator"),
            models.UniqueConstraint(fields=["document", "kind"], condition=Q(user=None), name="one_gold_and_one_model"),
            models.CheckConstraint(
                condition=Q(kind="annotator", user__isnull=False) | (~Q(kind="annotator") & Q(user=None)),
                name="only_annotators_layers_have_a_user",
            ),
        ]

    def __str__(self) -> str:
        return self.user.username if self.user else self.kind

    @property
    def has_new_text(self) -> bool:
        """Comments have arrived since it was finished."""
        return self.state == self.State.FINISHED and (self.edition or 0) < self.document.edition


class Record(models.Model):
    """A mention, an entity or a mark, as `annotator.records` describes them. Only `apply_change` writes these."""

    layer = models.ForeignKey(Layer, models.CASCADE, related_name="records", db_index=False)
    kind = models.CharField(max_length=10)
    key = models.TextField(db_collation="C")
    value = models.JSONField()

    class Meta:
        # A mention's key is its span, so this also keeps a span from occurring twice.
        constraints = [models.UniqueConstraint(fields=["layer", "kind", "key"], name="one_record_a_key")]
        # These keep the check for dangling links from growing with the document.
        indexes = [
            models.Index(
                F("layer"), KeyTransform("entity", "value"), condition=Q(kind="mention"), name="mentions_by_entity"
            ),
            models.Index(
                fields=["layer"], condition=Q(value__has_any_keys=["apposition", "members"]), name="records_with_links"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"


class Change(models.Model):
    """One step in a layer's history."""

    layer = models.ForeignKey(Layer, models.CASCADE, related_name="changes", db_index=False)
    version = models.PositiveIntegerField()  # the layer's, after it
    uuid = models.UUIDField()
    undoes = models.UUIDField(null=True)
    label = models.TextField()
    records = models.JSONField()
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")  # none: the server built it
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["layer", "version"], name="one_change_a_version"),
            models.UniqueConstraint(fields=["layer", "uuid"], name="a_change_applies_once"),
        ]

    def __str__(self) -> str:
        return self.label


class Submission(models.Model):
    """An annotator's layer as it was when last finished blind. It is replaced, never updated: its id is a stamp."""

    layer = models.OneToOneField(Layer, models.CASCADE, related_name="submission")
    posts = models.JSONField()  # the ids of those that its annotator saw
    records = models.JSONField()
    active_seconds = models.PositiveIntegerField()
    finished = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.layer}'s submission"


class Exposure(models.Model):
    """This person has been shown the gold or someone else's layer, and is no longer blind on this document."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="exposures")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "user"], name="one_exposure")]

    def __str__(self) -> str:
        return f"{self.user} on {self.document}"
