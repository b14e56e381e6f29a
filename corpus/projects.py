"""Making projects."""

from itertools import count

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.text import slugify

from coref.errors import GoldthreadError
from coref.resolvers import DEFAULT_RESOLVER, find_resolver
from coref.schemes import DEFAULT_SCHEME, find_scheme
from coref.tokens import language_code
from corpus.models import Member, Project


def find_project(slug: str, *, or_deleted: bool = False) -> Project:
    if project := Project.objects.filter(slug__iexact=slug).first():
        return project
    if project := Project.with_deleted.filter(slug__iexact=slug, bin_of=None).order_by("deleted").last():
        if or_deleted:
            return project
        raise GoldthreadError(
            f"The project {slug!r} has been deleted. A manager can restore it under Deleted projects."
        )
    known = ", ".join(Project.objects.order_by("slug").values_list("slug", flat=True))
    raise GoldthreadError(
        f"There is no project {slug!r}. " + (f"There are: {known}." if known else "Import makes one.")
    )


def free_slug(name: str) -> str:
    return unused_slug(slugify(name)[:70] or "project")


def unused_slug(wanted: str) -> str:
    slugs = (wanted if number == 1 else f"{wanted[:70]}-{number}" for number in count(1))
    return next(slug for slug in slugs if not Project.objects.filter(slug__iexact=slug).exists())


@transaction.atomic
def create_project(
    slug: str,
    *,
    name: str = "",
    scheme: str | None = None,
    language: str | None = None,
    resolver: str | None = None,
    creator: User | None = None,
) -> Project:
    """Its creator gets every role."""
    chosen = find_scheme(scheme or DEFAULT_SCHEME)
    project = Project(
        slug=slug,
        name=name or slug,
        scheme_name=chosen.name,
        language=language_code(language or "en"),
        resolver=find_resolver(resolver or DEFAULT_RESOLVER).name,
        guidelines=chosen.guidelines,
    )
    try:
        project.full_clean()
    except ValidationError as error:
        raise GoldthreadError(f"The project {slug!r} cannot be made. {' '.join(error.messages)}") from error
    project.save()
    if creator:
        Member.objects.create(project=project, user=creator, is_manager=True, is_adjudicator=True, is_annotator=True)
    return project


def find_or_create_project(
    slug: str, *, scheme: str | None = None, language: str | None = None, resolver: str | None = None
) -> Project:
    """An existing project must have the scheme, the language and the resolver, where they are given."""
    project = Project.objects.filter(slug__iexact=slug).first()
    if project is None:
        return create_project(slug, scheme=scheme, language=language, resolver=resolver)
    if scheme and find_scheme(scheme) != project.scheme:
        raise GoldthreadError(f"The project {slug!r} has the scheme {project.scheme_name}, not {scheme}.")
    if language and language_code(language) != project.language:
        raise GoldthreadError(f"The project {slug!r} has the language {project.language}, not {language}.")
    if resolver and find_resolver(resolver).name != project.resolver:
        raise GoldthreadError(
            f"The project {slug!r} has the resolver {project.resolver}, not {resolver}. Change it in its lab."
        )
    return project
