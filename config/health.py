"""Whether the database, the queue and the workers are there."""

import logging
import os
import shutil
import socket
import time
from contextlib import suppress
from datetime import timedelta
from functools import lru_cache
from typing import Any

import redis
from django.conf import settings
from django.db import Error, connection
from django.db.models import Sum
from django.http import HttpRequest, JsonResponse
from django.utils import timezone

from config.models import WorkerPulse
from config.workers import pool_processes
from rules import ENGINE

logger = logging.getLogger(__name__)

PULSE_SECONDS = 4
MISSED_AFTER = timedelta(seconds=12)
LEAST_FREE_BYTES = 100_000_000

_started = timezone.now()


def own_name() -> str:
    return f"{socket.gethostname()[:150]}:{os.getpid()}"


def pulse_for_ever(processes: int) -> None:
    while True:
        try:
            now, stuck = timezone.now(), pool_processes.stuck()
            fields = {"processes": max(0, processes - stuck), "stuck": stuck, "seen": now}
            WorkerPulse.objects.update_or_create(name=own_name(), defaults=fields)
            WorkerPulse.objects.filter(seen__lt=now - timedelta(hours=1)).delete()
        except Error as error:
            logger.warning("The worker cannot reach the database: %s", error)
        finally:
            # The worker forks, and a child must not inherit a connection.
            connection.close()
        time.sleep(PULSE_SECONDS)


def end_pulse() -> None:
    with suppress(Error):
        WorkerPulse.objects.filter(name=own_name()).delete()


def runs_here() -> bool:
    """For a container's health check."""
    own = WorkerPulse.objects.filter(name__startswith=f"{socket.gethostname()[:150]}:")
    return own.filter(seen__gt=timezone.now() - MISSED_AFTER, stuck=0).exists()


def worker_processes(which: str = "processes") -> int:
    recent = WorkerPulse.objects.filter(seen__gt=timezone.now() - MISSED_AFTER)
    return int(recent.aggregate(all=Sum(which, default=0))["all"])


@lru_cache(1)
def _database_writes(second: int) -> bool:
    """A full or read-only database still reads. Anyone may ask, so it is tried once a second."""
    try:
        WorkerPulse.objects.update_or_create(
            name="web", defaults={"processes": 0, "seen": timezone.now()}
        )
    except Error:
        return False
    return True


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
        workers, stuck = worker_processes(), worker_processes("stuck")
        database = _database_writes(int(time.monotonic()))
    except Error:
        workers, stuck, database = None, None, False
    free = shutil.disk_usage(settings.DATA_FOLDER).free
    # SQLite can rewrite a row in place for a while, though it can add none.
    if connection.vendor == "sqlite" and not free:
        database = False
    queue, disk = _queue_answers(), free >= LEAST_FREE_BYTES
    well = workers and not stuck and queue and disk
    found = {
        "status": "down" if not database else "ok" if well else "degraded",
        "database": database,
        "disk": disk,
        "queue": queue,
        "workers": workers,
        "stuck": stuck,
        "engine": ENGINE,
    }
    return JsonResponse(found, status=200 if database else 503)


def warnings(request: HttpRequest) -> dict[str, Any]:
    """For templates, which call it only where they show it. A worker takes a moment to start."""
    return {
        "no_worker": lambda: not worker_processes() and timezone.now() > _started + MISSED_AFTER
    }
