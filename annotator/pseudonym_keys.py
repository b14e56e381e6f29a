"""A project's secret for pseudonyms, made when it is first needed."""

from annotator.models import PseudonymKey
from corpus.models import Project


def secret_of(project: Project, *, lock: bool = False) -> bytes:
    """With `lock`, releases and erasures of the project wait for each other until the transaction ends."""
    keys = PseudonymKey.objects.select_for_update() if lock else PseudonymKey.objects.all()
    return keys.get_or_create(project=project)[0].secret.encode()
