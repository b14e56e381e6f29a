"""Wiring: settings, URLs, the Celery app, the command and the local services."""
