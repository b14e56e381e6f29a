"""Whether the database, the broker and a worker all work."""

from functools import cache

import redis
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from coref.errors import GoldthreadError
from goldthread.home import Home

HEARTBEAT_SECONDS = 2
_HEARTBEAT_KEY = "goldthread:worker-heartbeat"


@login_not_required
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    parts = working_parts()
    return JsonResponse(parts, status=200 if all(parts.values()) else 503)


def working_parts() -> dict[str, bool]:
    try:
        broker, worker = True, bool(broker_client().exists(_HEARTBEAT_KEY))
    except redis.RedisError:
        broker = worker = False
    return {"database": _database_answers(), "broker": broker, "worker": worker}


def record_heartbeat() -> None:
    """A worker calls this every HEARTBEAT_SECONDS, and counts as gone once it has missed a few."""
    broker_client().set(_HEARTBEAT_KEY, 1, ex=5 * HEARTBEAT_SECONDS)
    # The broker hears from any worker. This file tells a container's health check about its own.
    Home.from_environment().worker_heartbeat.touch()


def check_broker() -> None:
    try:
        broker_client().ping()
    except (redis.RedisError, ValueError) as error:
        raise GoldthreadError(f"Cannot use the Redis or Valkey that CELERY_BROKER_URL names: {error}") from error


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return False
    return True


@cache
def broker_client() -> redis.Redis:
    url = settings.CELERY_BROKER_URL.replace("redis+socket://", "unix://").replace("virtual_host=", "db=")
    return redis.Redis.from_url(url, socket_timeout=2, socket_connect_timeout=2, protocol=2)
