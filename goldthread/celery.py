"""The Celery app. `celery --app goldthread.celery worker` runs a worker."""

import os
import sys

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "goldthread.settings")

_import_path = sys.path.copy()
app = Celery("goldthread")
sys.path[:] = _import_path  # Celery puts the working folder first, where a user's redis.py would be run as a library.
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# The current app is kept per thread, and the web server sends tasks from many.
app.set_default()
