"""Work that waits for a Celery worker, stored as a database row with a lease.

A Celery message only points a worker to the row. If the message or the worker is lost, the lease
runs out, and `config/server/recovery.py`, which lists every kind of such work, sends it again.
"""

from datetime import datetime, timedelta
from typing import Any, Self, TypeVar

from django.conf import settings
from django.db import models, transaction
from django.utils import timezone

LEASE = timedelta(seconds=settings.LEASE_SECONDS)
MAX_ATTEMPTS = 3

W = TypeVar("W", bound="LeasedWork")


def lease_end() -> datetime:
    return timezone.now() + LEASE


class LeasedWorkQuerySet(models.QuerySet[W]):
    def take(self) -> bool:
        """Claims the row for a worker. Returns False if it is taken, finished or deleted."""
        waiting = self.filter(running=False, lease_until__isnull=False)
        attempts = models.F("attempts") + 1
        return bool(waiting.update(running=True, lease_until=lease_end(), attempts=attempts))

    def renew(self) -> bool:
        return bool(self.filter(lease_until__isnull=False).update(lease_until=lease_end()))

    def release(self, **fields: Any) -> bool:
        """Ends the lease for good, because the work is done or given up, and saves `fields`."""
        return bool(self.update(running=False, lease_until=None, **fields))

    def expired(self) -> Self:
        return self.filter(lease_until__lte=timezone.now())

    def send_expired(self, task: Any, **given_up: Any) -> None:
        """Queues the work whose lease has run out again.

        Work that has used up its attempts is released instead, with the fields `given_up`.
        """
        for work in self.expired().only("running", "attempts", "lease_until"):
            if work.exhausted:
                self.filter(pk=work.pk, lease_until=work.lease_until).release(**given_up)
            else:
                work.send_again(task)

    def end_leases(self) -> None:
        """Lets every lease run out now. Attempts start anew: a restart is not the work's fault."""
        self.filter(lease_until__isnull=False).update(lease_until=timezone.now(), attempts=0)


class LeasedWork(models.Model):
    running = models.BooleanField(default=False)
    attempts = models.PositiveSmallIntegerField(default=0)
    # After this time the work is queued again, even if it is running. Null once it is finished.
    lease_until = models.DateTimeField(null=True, default=lease_end, db_index=True)

    class Meta:
        abstract = True

    @property
    def exhausted(self) -> bool:
        return self.running and self.attempts >= MAX_ATTEMPTS

    def send(self, task: Any) -> None:
        # Robust: if the broker is down, the lease runs out and the recovery round sends it again.
        def deliver() -> None:
            task.delay(self.pk)

        transaction.on_commit(deliver, robust=True)

    def send_again(self, task: Any) -> None:
        """Renews the lease and queues the work. If several processes try at once, one succeeds."""
        same = type(self)._default_manager.filter(pk=self.pk, lease_until=self.lease_until)
        if same.update(running=False, lease_until=lease_end()):
            self.send(task)
