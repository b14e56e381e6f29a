"""Ties the Celery app to Django's start, so that `goldthread --help` and `score` import neither."""

from importlib import import_module

from django.apps import AppConfig


class GoldthreadConfig(AppConfig):
    name = "goldthread"

    def ready(self) -> None:
        import_module("goldthread.celery")
