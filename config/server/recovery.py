"""What each web process does in the background, so that nothing stays stuck after a fault."""

import asyncio
import itertools
import logging

from channels.db import database_sync_to_async

from cards.jobs import exports, layouts, previews, renderings
from cards.tasks import clear_files
from config.models import WorkerPulse
from config.server import memory
from simulations.jobs import queue
from tables.live.hub import hub
from tables.review import replays

logger = logging.getLogger(__name__)

ROUND_SECONDS = 5
ROUNDS_BETWEEN_CLEARINGS = 120

_task: asyncio.Task[None] | None = None


def end_leases() -> None:
    """For an embedded site as it starts: no worker outlived the last run."""
    WorkerPulse.objects.all().delete()
    queue.end_leases()
    renderings.end_leases()
    layouts.end_leases()
    exports.end_leases()
    replays.end_leases()


async def _recover_for_ever() -> None:
    for count in itertools.count(1):
        clearing = [clear_files.delay] if count % ROUNDS_BETWEEN_CLEARINGS == 0 else []
        for recover in (
            renderings.recover,
            layouts.recover,
            exports.recover,
            previews.recover,
            replays.recover,
            queue.recover,
            *clearing,
        ):
            try:
                await database_sync_to_async(recover, thread_sensitive=False)()
            except Exception:
                logger.exception("Recovery failed, and will run again.")
        memory.follow(hub.in_use)
        await asyncio.sleep(ROUND_SECONDS)


def ensure_started() -> None:
    global _task
    if _task is None:
        hub.start()
        _task = asyncio.get_event_loop().create_task(_recover_for_ever())
