from datetime import datetime, timedelta

from django.contrib.auth.models import User
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from coref.schemes import DEFAULT_SCHEME, SCHEMES, Scheme

RESTORABLE_FOR = timedelta(days=30)


class Deletable(models.Model):
    """See `annotator.deletion`."""

    deleted = models.DateTimeField(null=True, blank=True)
    deleted_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        abstract = True

    @property
    def restorable_until(self) -> datetime | None:
        return self.deleted and self.deleted + RESTORABLE_FOR


def restorable() -> models.Q:
    return models.Q(deleted__gt=timezone.now() - RESTORABLE_FOR)


def expired() -> models.Q:
    return models.Q(deleted__lte=timezone.now() - RESTORABLE_FOR)


class LiveProjects(models.Manager["Project"]):
    def get_queryset(self) -> models.QuerySet["Project"]:
        return super().get_queryset().filter(deleted=None)


class Project(Deletable):
    slug = models.SlugField(max_length=80)
    name = models.CharField(max_length=200)
    scheme_name = models.CharField("scheme", max_length=40, default=DEFAULT_SCHEME)
    language = models.CharField(max_length=10, default="en")
    resolver = models.CharField(max_length=40)
    guidelines = models.TextField(blank=True, max_length=100_000)  # Markdown
    annotators_per_document = models.PositiveSmallIntegerField(
        default=2, validators=[MinValueValidator(1), MaxValueValidator(20)]
    )
    # The other documents get one annotator.
    overlap_percent = models.PositiveSmallIntegerField(default=100, validators=[MaxValueValidator(100)])
    unassisted_percent = models.PositiveSmallIntegerField(default=10, validators=[MaxValueValidator(100)])
    created = models.DateTimeField(auto_now_add=True)
    # Then this row only holds that project's deleted documents. It counts as deleted itself.
    bin_of = models.OneToOneField("self", models.CASCADE, null=True, blank=True, related_name="+")

    objects = LiveProjects()
    with_deleted = models.Manager()  # noqa: DJ012 (it takes this for a field)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["slug", "deleted"],
                nulls_distinct=False,
                name="one_project_a_slug",
                violation_error_message="Another project has that slug.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("project", args=[self.slug])

    @property
    def scheme(self) -> Scheme:
        return SCHEMES[self.scheme_name]


class Roles(models.Model):
    ROLES = ("manager", "adjudicator", "annotator")

    is_manager = models.BooleanField("manager", default=False)
    is_adjudicator = models.BooleanField("adjudicator", default=False)
    is_annotator = models.BooleanField("annotator", default=False)

    class Meta:
        abstract = True

    @property
    def roles(self) -> list[str]:
        return [role for role in self.ROLES if getattr(self, f"is_{role}")]


class Member(Roles):
    project = models.ForeignKey(Project, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.user} in {self.project}"

    @property
    def is_reviewer(self) -> bool:
        """Whether their roles let them look at other people's work at all."""
        return self.is_manager or self.is_adjudicator
