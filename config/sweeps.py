"""What each web process does in the background, so that nothing stays stuck after a fault."""

import asyncio
import itertools
import logging

from channels.db import database_sync_to_async

from cards import export_jobs, layouts, previews, renderings
from cards.tasks import clear_files
from config import memory
from config.models import WorkerPulse
from simulations import jobs
from tables import replays
from tables.hub import hub

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 5
SWEEPS_BETWEEN_CLEARINGS = 120

_task: asyncio.Task[None] | None = None


def end_leases() -> None:
    """For an embedded site as it starts: no worker outlived the last run."""
    WorkerPulse.objects.all().delete()
    jobs.end_leases()
    renderings.end_leases()
    layouts.end_leases()
    export_jobs.end_leases()
    replays.end_leases()


async def _sweep_for_ever() -> None:
    for count in itertools.count(1):
        clearing = [clear_files.delay] if count % SWEEPS_BETWEEN_CLEARINGS == 0 else []
        for sweep in (
            renderings.sweep,
            layouts.sweep,
            export_jobs.sweep,
            previews.sweep,
            replays.sweep,
            jobs.sweep,
            *clearing,
        ):
            try:
                await database_sync_to_async(sweep, thread_sensitive=False)()
            except Exception:
                logger.exception("A sweep failed, and will run again.")
        memory.follow(hub.in_use)
        await asyncio.sleep(SWEEP_SECONDS)


def ensure_started() -> None:
    global _task
    if _task is None:
        hub.start()
        _task = asyncio.get_event_loop().create_task(_sweep_for_ever())
