"""/healthz, and the pages' notices: whether the database, the queue and the workers are there.

A worker shows that it runs by a pulse: it rewrites its row of WorkerPulse every few seconds.
"""

import logging
import os
import shutil
import socket
import threading
import time
from contextlib import suppress
from datetime import timedelta
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.db import Error, connection
from django.db.models import QuerySet, Sum
from django.http import HttpRequest, JsonResponse
from django.utils import timezone

from config import engine
from config.models import WorkerPulse
from config.workers import pool_processes
from rules import ENGINE

logger = logging.getLogger(__name__)

PULSE_SECONDS = 4
MISSED_AFTER = timedelta(seconds=12)
LEAST_FREE_BYTES = 100_000_000
# The row that /healthz writes to test the database. It stands for no worker.
_PROBE = "web"

_started = timezone.now()

# The worker forks to replace a process of its pool, and that waits for the end of a pulse. A child
# that inherited SQLite's open write would find the database locked for as long as it lives.
_pulsing = threading.Lock()
os.register_at_fork(
    before=_pulsing.acquire, after_in_parent=_pulsing.release, after_in_child=_pulsing.release
)


def worker_name(process_id: int) -> str:
    return f"{socket.gethostname()[:150]}:{process_id}"


def _recent_pulses() -> QuerySet[WorkerPulse]:
    return WorkerPulse.objects.filter(seen__gt=timezone.now() - MISSED_AFTER).exclude(name=_PROBE)


def _pulse(processes: int, stuck: int) -> None:
    with _pulsing:
        try:
            now = timezone.now()
            fields = {
                "processes": max(0, processes - stuck),
                "stuck": stuck,
                "compiled": ENGINE == "compiled",
                "seen": now,
            }
            WorkerPulse.objects.update_or_create(name=worker_name(os.getpid()), defaults=fields)
            WorkerPulse.objects.filter(seen__lt=now - timedelta(hours=1)).delete()
        except Error as error:
            logger.warning("The worker cannot reach the database: %s", error)
        finally:
            connection.close()


def pulse_for_ever(processes: int) -> None:
    while True:
        _pulse(processes, pool_processes.stuck())
        time.sleep(PULSE_SECONDS)


def has_reported(process_id: int) -> bool:
    """Whether this machine's worker with that id is ready for tasks."""
    try:
        return _recent_pulses().filter(name=worker_name(process_id)).exists()
    except Error:
        return False
    finally:
        connection.close()


def end_pulse(process_id: int) -> None:
    with suppress(Error):
        WorkerPulse.objects.filter(name=worker_name(process_id)).delete()
    connection.close()


def runs_here() -> bool:
    """Whether a healthy worker runs on this machine. docker-compose.yml checks this."""
    own = _recent_pulses().filter(name__startswith=f"{socket.gethostname()[:150]}:")
    return own.filter(stuck=0).exists()


def worker_processes(which: str = "processes") -> int:
    return int(_recent_pulses().aggregate(all=Sum(which, default=0))["all"])


def simulation_engine() -> str:
    """The workers' engine: "compiled" only if all have it. With no worker, this process's."""
    compiled = list(_recent_pulses().values_list("compiled", flat=True))
    if not compiled:
        return ENGINE
    return "compiled" if all(compiled) else "interpreted"


@lru_cache(1)
def _database_writes(second: int) -> bool:
    """Tries a write, since a full or read-only database still reads.

    Anyone may call /healthz, so the answer is cached for the `second` that is passed.
    """
    try:
        WorkerPulse.objects.update_or_create(
            name=_PROBE, defaults={"processes": 0, "seen": timezone.now()}
        )
    except Error:
        return False
    return True


def _queue_answers() -> bool:
    if not settings.REDIS_URL:
        return os.access(settings.DATA_FOLDER, os.W_OK)
    # Slow to import, and most sites have no Redis.
    import redis

    with suppress(redis.RedisError):
        client = redis.Redis.from_url(
            settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1
        )
        with client:
            return bool(client.ping())
    return False


def healthz(request: HttpRequest) -> JsonResponse:
    """Answers 503 only if the database is lost, since tables play on without all the rest."""
    try:
        workers, stuck = worker_processes(), worker_processes("stuck")
        in_use, database = simulation_engine(), _database_writes(int(time.monotonic()))
    except Error:
        workers, stuck, in_use, database = None, None, ENGINE, False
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
        "engine": in_use,
        "web_engine": ENGINE,
        "compiling": engine.under_way.is_set(),
    }
    return JsonResponse(found, status=200 if database else 503)


def _no_worker() -> bool:
    """A worker takes a moment to start, so a new web process does not miss it at once."""
    return not worker_processes() and timezone.now() > _started + MISSED_AFTER


def warnings(request: HttpRequest) -> dict[str, Any]:
    """A context processor. Its values are functions, so only a page that shows one pays for it."""
    return {
        "no_worker": _no_worker,
        "simulation_engine": simulation_engine,
        "engine_is_compiling": engine.under_way.is_set,
    }
