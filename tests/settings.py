"""Settings for tests and mypy: the product's own, on a data folder that lasts as long as the process."""

import os
import tempfile

_home = tempfile.TemporaryDirectory(prefix="goldthread-test-")
os.environ["GOLDTHREAD_HOME"] = _home.name
os.environ.pop("DATABASE_URL", None)
os.environ.pop("CELERY_BROKER_URL", None)

from goldthread.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
DATABASES["default"]["OPTIONS"]["options"] = "-c synchronous_commit=off"  # noqa: F405
