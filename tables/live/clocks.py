"""Turn timers and bots' leases. Both are stored, so any process can pick them up."""

import time
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from tables.log.commits import BOT_LEASE
from tables.models import Table


def count_down() -> None:
    """Take a second off each timer, once for each second in which any server runs."""
    second = int(time.time())
    running = Table.objects.filter(seconds_left__isnull=False, paused=False)
    # A read first: SQLite has one writer, and most sites have no timer running.
    if running.exists():
        due = running.filter(seconds_left__gt=0, counted_at__lt=second)
        due.update(seconds_left=F("seconds_left") - 1, counted_at=second)
        running.filter(seconds_left=0, bot_lease_until=None).update(bot_lease_until=timezone.now())


def take_stalled_tables() -> list[str]:
    """Tables whose bots nobody is playing, now leased to this process."""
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
    """No bot is to move at the table as it was read."""
    unchanged = Table.objects.filter(pk=table.pk, seq=table.seq, changes=table.changes)
    unchanged.update(bot_lease_until=None)
    table.bot_lease_until = None
