"""Every web process looks for lost work in the background, so that a fault leaves nothing stuck."""

import asyncio
import itertools
import logging
from collections.abc import Callable

from channels.db import database_sync_to_async

from cards.jobs import exports, layouts, previews, renderings
from cards.models import Export, LayoutDrawing, Preview, Rendering
from cards.tasks import clear_files
from config.models import WorkerPulse
from config.server import memory
from simulations.jobs import queue
from simulations.models import Chunk
from tables.live.hub import hub
from tables.models import Replay
from tables.review import replays
from variants.leases import LeasedWork, LeasedWorkQuerySet

logger = logging.getLogger(__name__)

ROUND_SECONDS = 5
ROUNDS_BETWEEN_CLEARINGS = 120

# Each kind of leased work, with the function that deals with its expired leases.
# A test fails if a subclass of LeasedWork is missing here.
LEASED_WORK: dict[type[LeasedWork], Callable[[], None]] = {
    Rendering: renderings.recover,
    LayoutDrawing: layouts.recover,
    Export: exports.recover,
    Preview: previews.recover,
    Replay: replays.recover,
    Chunk: queue.recover,
}

_task: asyncio.Task[None] | None = None


def end_leases() -> None:
    """Frees all leased work at once, so that it need not wait for its leases to run out.

    Only a site without Redis calls this, as it starts: its workers ended with its last run.
    """
    WorkerPulse.objects.all().delete()
    for model in LEASED_WORK:
        LeasedWorkQuerySet(model).end_leases()


async def _recover_for_ever() -> None:
    for count in itertools.count(1):
        clearing = [clear_files.delay] if count % ROUNDS_BETWEEN_CLEARINGS == 0 else []
        for recover in (*LEASED_WORK.values(), *clearing):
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
