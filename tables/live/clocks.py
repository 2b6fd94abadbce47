"""Turn timers and bots' leases. Both are in the table's row, so any process can take them over.

A lease is the time until which one process may play the table's bots.
"""

import time
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from tables.log.commits import BOT_LEASE
from tables.models import Table


def count_down() -> None:
    """Takes a second off each running timer. `counted_at` stops two processes both doing so."""
    second = int(time.time())
    running = Table.objects.filter(seconds_left__isnull=False, paused=False)
    # Read before writing: SQLite has one writer, and most sites have no timer running.
    if running.exists():
        due = running.filter(seconds_left__gt=0, counted_at__lt=second)
        due.update(seconds_left=F("seconds_left") - 1, counted_at=second)
        running.filter(seconds_left=0, bot_lease_until=None).update(bot_lease_until=timezone.now())


def take_stalled_tables() -> list[str]:
    """Takes over the tables whose bots' lease has run out, and returns their codes."""
    now = timezone.now()
    stalled = Table.objects.filter(bot_lease_until__lte=now)
    return [
        code
        for code, pace in stalled.values_list("code", "pace")[:200]
        if stalled.filter(code=code).update(
            bot_lease_until=now + timedelta(seconds=pace) + BOT_LEASE
        )
    ]


def end_lease(table: Table) -> None:
    """Clears the lease when no bot is to move, unless the table has changed since it was read."""
    unchanged = Table.objects.filter(pk=table.pk, seq=table.seq, changes=table.changes)
    unchanged.update(bot_lease_until=None)
    table.bot_lease_until = None
