"""Locks in PostgreSQL. All but `lock_if_free` last until the transaction ends.

To keep clear of deadlocks, take them in this order: a project's releases, its imports, its row (the queue), a document,
the names, the document's layers, a waiting job.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import InterfaceError, OperationalError, connection

from coref.errors import GoldthreadError
from corpus.models import Document, Project

# The first key of PostgreSQL's advisory locks.
JOBS, _IMPORTS, _NAMES, _GUESSES = 1, 2, 3, 20
CHORES_LOCK = 9


def lock_imports(project: Project) -> None:
    """Keep any other thread from being stored in the project."""
    _lock(_IMPORTS, project.pk)


def lock_queue(project: Project) -> None:
    """Keep anyone else from being handed one of its documents."""
    Project.with_deleted.select_for_update(no_key=True).get(pk=project.pk)


def lock_document(document: Document) -> None:
    """Keep other writers of its text out, and bring `document` up to date."""
    unmoved = Document.objects.filter(project=document.project_id)
    try:
        document.refresh_from_db(from_queryset=unmoved.select_for_update(no_key=True))
    except Document.DoesNotExist as error:
        raise GoldthreadError(f"“{document}” has just been deleted or restored.") from error


def lock_names() -> None:
    """Keep anyone else from making a user or a project: two imports at once may both want the same new one."""
    _lock(_NAMES, 0)


@contextmanager
def lock_if_free(space: int, key: int) -> Iterator[bool]:
    """Yields whether it was. The lock lasts until the block ends, or the process or its connection does."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s, %s)", [space, key])
        (is_ours,) = cursor.fetchone()
    try:
        yield is_ours
    finally:
        if is_ours:
            # A connection that broke has given its locks up already.
            with suppress(OperationalError, InterfaceError), connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_unlock(%s, %s)", [space, key])


def lock_guesses() -> None:
    """Keep anyone else from counting a guess at a password."""
    _lock(_GUESSES, 0)


def _lock(space: int, key: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s, %s)", [space, key])
