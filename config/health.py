"""Whether the database, the queue and the workers are there."""

import logging
import os
import socket
import time
from contextlib import suppress
from datetime import timedelta
from typing import Any

import redis
from django.conf import settings
from django.db import Error, connection
from django.db.models import Sum
from django.http import HttpRequest, JsonResponse
from django.utils import timezone

from config.models import WorkerPulse
from rules import ENGINE

logger = logging.getLogger(__name__)

PULSE_SECONDS = 4
MISSED_AFTER = timedelta(seconds=12)

_started = timezone.now()


def _own_name() -> str:
    return f"{socket.gethostname()[:150]}:{os.getpid()}"


def pulse_for_ever(processes: int) -> None:
    while True:
        try:
            now = timezone.now()
            fields = {"processes": processes, "seen": now}
            WorkerPulse.objects.update_or_create(name=_own_name(), defaults=fields)
            WorkerPulse.objects.filter(seen__lt=now - timedelta(hours=1)).delete()
        except Error as error:
            logger.warning("The worker cannot reach the database: %s", error)
        finally:
            # The worker forks, and a child must not inherit a connection.
            connection.close()
        time.sleep(PULSE_SECONDS)


def end_pulse() -> None:
    with suppress(Error):
        WorkerPulse.objects.filter(name=_own_name()).delete()


def runs_here() -> bool:
    """For a container's health check."""
    own = WorkerPulse.objects.filter(name__startswith=f"{socket.gethostname()[:150]}:")
    return own.filter(seen__gt=timezone.now() - MISSED_AFTER).exists()


def worker_processes() -> int:
    recent = WorkerPulse.objects.filter(seen__gt=timezone.now() - MISSED_AFTER)
    return int(recent.aggregate(all=Sum("processes"))["all"] or 0)


def _queue_answers() -> bool:
    if not settings.REDIS_URL:
        return os.access(settings.DATA_FOLDER, os.W_OK)
    with suppress(redis.RedisError):
        client = redis.Redis.from_url(
            settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1
        )
        with client:
            return bool(client.ping())
    return False


def healthz(request: HttpRequest) -> JsonResponse:
    """Tables need only the database, so only its loss takes this process out of service."""
    try:
        workers, database = worker_processes(), True
    except Error:
        workers, database = None, False
    queue = _queue_answers()
    status = "down" if not database else "ok" if workers and queue else "degraded"
    found = {"status": status, "database": database, "queue": queue, "workers": workers}
    return JsonResponse(found | {"engine": ENGINE}, status=200 if database else 503)


def warnings(request: HttpRequest) -> dict[str, Any]:
    """For templates, which call it only where they show it. A worker takes a moment to start."""
    return {
        "no_worker": lambda: not worker_processes() and timezone.now() > _started + MISSED_AFTER
    }
