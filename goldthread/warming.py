"""What a web process would otherwise do during its first request, while someone waits for it."""

import gc
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection
from django.template.loader import get_template
from django.urls import reverse

from annotator.editor.script import script_url, stylesheet_url
from annotator.models import Layer

_FIRST_TEMPLATES = ("*.html", "editor/**/*.html")


def warm_code() -> None:
    """Before forking, so that the processes also share its memory. It opens no connection."""
    reverse("sign-in")  # imports every view
    folder = Path(settings.TEMPLATES[0]["DIRS"][0])  # type: ignore[index]
    for path in (path for pattern in _FIRST_TEMPLATES for path in folder.glob(pattern)):
        get_template(path.relative_to(folder).as_posix())
    script_url("js/editor/main.js", "")
    stylesheet_url()
    gc.freeze()
    gc.set_threshold(100_000)  # a long document is that many objects, and next to none of them are in cycles


def warm_connection() -> None:
    """This thread's. A new one is slow until PostgreSQL has read the definitions of the tables."""
    with suppress(DatabaseError):  # then the first request connects, or says why it cannot
        list(Layer.objects.filter(pk=0, records__key="", document__posts__key="").select_related("document__project"))
    connection.close_if_unusable_or_obsolete()
