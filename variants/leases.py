"""Work that waits for a Celery worker. The row is the truth, and its message only a hint."""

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
        """Claim this one row for a worker. False if another has it, or it is gone or given up."""
        waiting = self.filter(running=False, lease_until__isnull=False)
        attempts = models.F("attempts") + 1
        return bool(waiting.update(running=True, lease_until=lease_end(), attempts=attempts))

    def renew(self) -> bool:
        return bool(self.filter(lease_until__isnull=False).update(lease_until=lease_end()))

    def release(self, **fields: Any) -> bool:
        """The work is over, whether done or given up."""
        return bool(self.update(running=False, lease_until=None, **fields))

    def expired(self) -> Self:
        return self.filter(lease_until__lte=timezone.now())

    def send_expired(self, task: Any, **given_up: Any) -> None:
        """Send again what workers have lost. What they keep stopping on gets these fields."""
        for work in self.expired().only("running", "attempts", "lease_until"):
            if work.exhausted:
                self.filter(pk=work.pk, lease_until=work.lease_until).release(**given_up)
            else:
                work.send_again(task)

    def end_leases(self) -> None:
        """Give back what stopped workers held. A restart of the site counts as no attempt."""
        self.filter(lease_until__isnull=False).update(lease_until=timezone.now(), attempts=0)


class LeasedWork(models.Model):
    running = models.BooleanField(default=False)
    attempts = models.PositiveSmallIntegerField(default=0)
    # Queued or running, the work is sent again after this. Null when none is left to do.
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
        """Of several processes that recover work at once, only one finds the row unchanged."""
        same = type(self)._default_manager.filter(pk=self.pk, lease_until=self.lease_until)
        if same.update(running=False, lease_until=lease_end()):
            self.send(task)
