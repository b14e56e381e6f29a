"""The Celery app. `celery --app goldthread.celery worker` runs a worker."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "goldthread.settings")

app = Celery("goldthread")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# The current app is kept per thread, and the web server sends tasks from many.
app.set_default()
