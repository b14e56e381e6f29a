"""Django's and Celery's settings. A user changes them only through the variables in docs/running.md."""

import os
from pathlib import Path
from urllib.parse import urlsplit

import dj_database_url

from coref.errors import GoldthreadError
from goldthread import api_settings
from goldthread.home import Home
from goldthread.proxy import public_url

_home = Home.from_environment()
_package = Path(__file__).resolve().parent
_assets = _package / "wheel_assets" if (_package / "wheel_assets").is_dir() else _package.parent

DEBUG = False
SECRET_KEY = _home.secret_key()
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
ROOT_URLCONF = "goldthread.urls"
TIME_ZONE = "UTC"
# templates/400.html states these limits.
DATA_UPLOAD_MAX_MEMORY_SIZE = 20 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FILES = 2000

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.contrib.humanize",
    "django.contrib.postgres",
    "rest_framework",
    "drf_spectacular_sidecar",
    "corpus",
    "annotator",
    "goldthread",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "goldthread.middleware.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "corpus.middleware.RefusalMiddleware",
]

if _public_url := public_url():
    ALLOWED_HOSTS.append(str(urlsplit(_public_url).hostname))
    MIDDLEWARE.insert(0, "goldthread.proxy.as_the_browser_sent_it")
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
FORM_RENDERER = "goldthread.form_renderer.FormRenderer"

STATIC_URL = "/static/"
STATICFILES_DIRS = [_assets / "static"]
WHITENOISE_USE_FINDERS = True
# ES modules import each other by plain names, so a browser must ask each time whether its copy is still current.
WHITENOISE_MAX_AGE = 0

_database_url = os.environ.get("DATABASE_URL") or _home.database_url
if not _database_url.startswith(("postgresql://", "postgres://")):
    raise GoldthreadError("DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/NAME, or be unset.")
try:
    DATABASES = {"default": dj_database_url.parse(_database_url, conn_max_age=None, conn_health_checks=True)}
except ValueError as error:
    raise GoldthreadError(f"Cannot read DATABASE_URL. {error}") from error
DATABASES["default"]["OPTIONS"] = {
    "connect_timeout": 10,
    # Each end finds within a minute that the other's machine has gone, not in two hours. A job's lock goes with it.
    "keepalives_idle": 30,
    "keepalives_interval": 10,
    "keepalives_count": 3,
    "options": "-c tcp_keepalives_idle=30 -c tcp_keepalives_interval=10 -c tcp_keepalives_count=3",
    **DATABASES["default"].get("OPTIONS", {}),
    "application_name": "goldthread",  # `restore` looks for others by it.
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

SESSION_ENGINE = "corpus.sessions"
AUTHENTICATION_BACKENDS = ["corpus.sessions.Backend"]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "/"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{rule}Validator"}
    for rule in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
# Browsers share cookies between the ports of a host, so two installations would sign each other's users out.
SESSION_COOKIE_NAME = f"goldthread-{_home.fingerprint}-session"
CSRF_COOKIE_NAME = f"goldthread-{_home.fingerprint}-csrf"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

REST_FRAMEWORK = api_settings.REST_FRAMEWORK
SPECTACULAR_SETTINGS = api_settings.SPECTACULAR_SETTINGS

CELERY_BROKER_URL = os.environ.get("CELERY_BROKER_URL") or _home.broker_url
# Jobs' state is in PostgreSQL and unfinished ones are sent again, so a sender need not wait for a broker that is away.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "max_retries": 0,
    "socket_connect_timeout": 2,
    "socket_timeout": 10,
    # With it, a message that is acknowledged while the broker is away fills one of the worker's few places for good.
    "ack_emulation": False,
}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True  # Celery 6's default; any other logs a warning.

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"timed": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {
        # /healthz answers 503 during every start, which is no error.
        "not_503": {
            "()": "django.utils.log.CallbackFilter",
            "callback": lambda record: getattr(record, "status_code", None) != 503,
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "timed", "filters": ["not_503"]}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
