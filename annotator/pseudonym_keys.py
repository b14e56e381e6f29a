"""A project's secret for pseudonyms, made when it is first needed."""

from django.contrib.auth.models import User

from annotator.models import PseudonymKey
from coref.privacy.pseudonyms import pseudonym
from corpus.models import Project


def secret_of(project: Project, *, lock: bool = False) -> bytes:
    """With `lock`, releases and erasures of the project wait for each other until the transaction ends."""
    keys = PseudonymKey.objects.select_for_update() if lock else PseudonymKey.objects.all()
    return keys.get_or_create(project=project)[0].secret.encode()


def annotator_pseudonyms(project: Project) -> dict[str, str]:
    """By user name, for everyone who has a layer in the project."""
    secret, users = secret_of(project), User.objects.filter(layers__document__project=project).distinct()
    return {name: pseudonym(secret, "annotator", str(pk)) for pk, name in users.values_list("pk", "username")}
