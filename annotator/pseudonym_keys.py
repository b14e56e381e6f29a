"""A project's secret for pseudonyms, made when it is first needed."""

from django.contrib.auth.models import User

from annotator.models import PseudonymKey
from coref.privacy.pseudonyms import pseudonym
from corpus.models import Project


def secret_of(project: Project) -> bytes:
    return PseudonymKey.objects.get_or_create(project=project)[0].secret.encode()


def lock_releases(project: Project) -> None:
    """Until the transaction ends, whoever else would freeze, store, withdraw or erase from a release waits."""
    PseudonymKey.objects.select_for_update().get_or_create(project=project)


def annotator_pseudonyms(project: Project) -> dict[str, str]:
    """By user name, for everyone who has a layer in the project."""
    secret, users = secret_of(project), User.objects.filter(layers__document__project=project).distinct()
    return {name: pseudonym(secret, "annotator", str(pk)) for pk, name in users.values_list("pk", "username")}
