"""A simulation as a job: chunks are handed out a few at a time, and merged as they finish."""

import logging
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import Error, transaction
from django.utils import timezone

from simulations import tasks
from simulations.models import ACTIVE, Chunk, Job, Part, Status
from simulations.plans import Plan, make_plan
from variants.leases import LEASE, lease_end
from variants.models import Designer, Version

if TYPE_CHECKING:
    from simulations.chunks import Totals

logger = logging.getLogger(__name__)

# Until the pace is known. A searching bot may need seconds for each.
FIRST_CHUNK = 2


class RulesChanged(Exception):
    pass


@transaction.atomic
def queue(
    owner: Designer,
    versions: Sequence[Version],
    players: int | None,
    games: int,
    bots: Sequence[str],
    seed: int,
) -> Job:
    plan = make_plan([(str(each), each.ruleset) for each in versions], players, games, bots, seed)
    job = Job.objects.create(
        owner=owner, players=plan.players, games=plan.games, bots=bots, seed=seed, seeds=plan.seeds
    )
    Part.objects.bulk_create(
        Part(job=job, position=position, version=version, revision=version.ruleset.game.revision)
        for position, version in enumerate(versions)
    )
    _hand_out(job, FIRST_CHUNK)
    return job


def _hand_out(job: Job, size: int) -> None:
    for _ in range(settings.CHUNKS_AHEAD - job.chunks.count()):
        if count := min(size, job.seeds - job.seeds_handed_out):
            job.chunks.create(first=job.seeds_handed_out, count=count).send(tasks.play_chunk)
            job.seeds_handed_out += count
    job.save()


def _locked(job_id: int) -> Job:
    return Job.objects.select_for_update().get(pk=job_id)


@transaction.atomic
def _stop(job_id: int, status: Status, error: str = "") -> bool:
    """Its chunks stay, without a lease, so that a retry goes on from here."""
    job = _locked(job_id)
    if not job.active:
        return False
    job.status, job.error, job.finished = status, error, timezone.now()
    job.save()
    job.chunks.update(lease_until=None, running=False)
    return True


def cancel(job: Job) -> bool:
    return _stop(job.pk, Status.CANCELLED)


@transaction.atomic
def retry(job: Job) -> bool:
    job = _locked(job.pk)
    if not job.stopped:
        return False
    job.status, job.error, job.finished = Status.QUEUED, "", None
    job.save()
    job.chunks.update(lease_until=lease_end(), attempts=0)
    for chunk in job.chunks.all():
        chunk.send(tasks.play_chunk)
    return True


def _plan(job: Job) -> Plan:
    parts = list(job.parts.select_related("version__variant"))
    if any(part.revision != part.version.ruleset.game.revision for part in parts):
        raise RulesChanged("The game's rules have changed since this job began. Queue a new one.")
    variants = [(str(part.version), part.version.ruleset) for part in parts]
    return make_plan(variants, job.players, job.games, job.bots, job.seed)


def work_on(chunk_id: int) -> None:
    from simulations.chunks import play_chunk

    row = Chunk.objects.filter(pk=chunk_id)
    if not row.take() or not (chunk := row.select_related("job").first()):
        return
    if chunk.job.status == Status.QUEUED:
        Job.objects.filter(pk=chunk.job_id, status=Status.QUEUED).update(status=Status.RUNNING)
    try:
        plan = _plan(chunk.job)
        renewed = time.monotonic()
        for totals in play_chunk(plan, chunk.first, chunk.count):  # noqa: B007 (the last is used)
            if time.monotonic() - renewed > LEASE.total_seconds() / 10:
                renewed = time.monotonic()
                if not row.renew():
                    return
        _merge(chunk, plan, totals)
    except Error:
        # The database's fault, not the job's: the lease runs out, and the chunk is sent again.
        raise
    except Exception as error:
        logger.exception("Job %s failed.", chunk.job_id)
        _stop(chunk.job_id, Status.FAILED, str(error) or type(error).__name__)


def _merge(chunk: Chunk, plan: Plan, played: "Totals") -> None:
    # Imported before the lock is taken: scipy is slow to load, and SQLite has one writer.
    from simulations import reports
    from simulations.chunks import Totals, next_chunk_size

    with transaction.atomic():
        job = _locked(chunk.job_id)
        # Deleting the row is what makes a chunk count once, however often it was played.
        if not job.active or not job.chunks.filter(pk=chunk.pk).delete()[0]:
            return
        totals = Totals.from_data(job.totals)
        totals.merge(played)
        job.totals, job.seeds_done = totals.to_data(), totals.seeds
        if job.seeds_done == job.seeds:
            job.reports = reports.reports(plan, totals)
            job.differences = reports.differences(plan, totals)
            job.status, job.finished = Status.DONE, timezone.now()
        _hand_out(job, next_chunk_size(totals, job.seeds))


def sweep() -> None:
    for chunk in Chunk.objects.expired().filter(job__status__in=ACTIVE):
        if chunk.exhausted:
            _stop(chunk.job_id, Status.FAILED, f"Workers kept stopping on {chunk}.")
        else:
            chunk.send_again(tasks.play_chunk)


def end_leases() -> None:
    Chunk.objects.end_leases()
