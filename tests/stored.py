"""Put projects, people, documents and layers into the test database, through the product's own functions."""

from dataclasses import replace

from annotator.layer_import import Owner, import_layer
from coref.report import Report
from corpus import jobs
from corpus.accounts import find_or_create_user
from corpus.members import add_member
from corpus.models import Job, Project
from corpus.projects import find_or_create_project
from corpus.storing import store


def project(slug="news", **options):
    """A new one has the quick resolver, whatever the default is."""
    resolver = None if Project.objects.filter(slug=slug).exists() else "rules"
    return find_or_create_project(slug, **{"resolver": resolver} | options)


def person(name, *roles, slug="news"):
    """A user, with these roles in the project if any are given."""
    user = find_or_create_user(name)
    if roles:
        add_member(project(slug), user, roles)
    return user


def document(value, slug="news"):
    """Only the text of a `doc(…)`."""
    return store(project(slug), replace(value, entities=()), Report()).document


def layer(value, owner, *, draft=False, slug="news"):
    """A `doc(…)` as the finished layer of a user or of "gold"."""
    stored = store(project(slug), value, Report(), annotated=True)
    return import_layer(stored.document, stored.layer, Owner(owner, draft), Report())


def run_jobs(*kinds):
    """Run the waiting jobs of these kinds in this process."""
    while jobs.run_next(Job.objects.filter(kind__in=kinds)):
        pass
    assert not list(Job.objects.filter(kind__in=kinds, state="failed").values_list("error", flat=True))
