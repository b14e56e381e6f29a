"""Housekeeping that nobody asks for, such as deleting what has expired. Workers do it hourly."""

import logging

from django.utils.module_loading import import_string

from corpus.locks import CHORES_LOCK, lock_if_free

# Dotted paths of idempotent functions without arguments. Each app adds its own when it is ready.
CHORES = ["corpus.uploads.delete_forgotten_uploads"]

log = logging.getLogger(__name__)


def run_chores() -> None:
    """One that fails holds up no other, and is tried again next time. Does nothing while another worker is at it."""
    with lock_if_free(CHORES_LOCK, 0) as is_ours:
        for chore in CHORES if is_ours else ():
            try:
                import_string(chore)()
            except Exception:
                log.exception("%s failed", chore)
