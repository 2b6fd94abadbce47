"""Queues, stops and retries jobs, and splits them into chunks. worker.py plays the chunks."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from rules.problems import Refused
from simulations import tasks
from simulations.models import ACTIVE, Chunk, Job, Part, Run, Status
from simulations.play.plans import make_plan
from simulations.studies import Options, Simulation, Study, make_study
from variants.leases import lease_end
from variants.models import Designer, Version

# Seeds in a chunk until the job's pace is known. A searching bot may need seconds for each game.
FIRST_CHUNK = 2
MAX_ACTIVE_JOBS = 50
# Games of each report that are stored for by_game.csv.
KEPT_GAMES = 100_000


class RulesChanged(Exception):
    pass


def _study(
    versions: Sequence[Version], kind: str, options: Options, players: int | None, *play: Any
) -> Study:
    plan = make_plan([(str(each), each.ruleset) for each in versions], players, *play)
    return make_study(kind, replace(plan, kept=KEPT_GAMES // len(plan.lineups)), options)


def study_of(job: Job) -> Study:
    parts = list(Part.objects.filter(job=job).select_related("version__variant"))
    if any(part.revision != part.version.ruleset.game.revision for part in parts):
        raise RulesChanged("The game's rules have changed since this job began. Queue a new one.")
    versions, options = [part.version for part in parts], Options(**job.options)
    return _study(versions, job.study, options, job.players, job.games, job.bots, job.seed)


def _check_room(owner_id: int) -> None:
    """Refuses if the owner has MAX_ACTIVE_JOBS under way. Call it in a transaction: it locks the
    owner's row, so that two requests cannot both pass the check."""
    Designer.objects.select_for_update(no_key=True).only("pk").get(pk=owner_id)
    if Job.objects.filter(owner=owner_id, status__in=ACTIVE).count() >= MAX_ACTIVE_JOBS:
        raise Refused(f"You have {MAX_ACTIVE_JOBS} jobs under way, the limit. Wait, or cancel one.")


def _under_way(owner: Designer, versions: Sequence[Version], asked: dict[str, Any]) -> Job | None:
    for job in owner.jobs.filter(status__in=ACTIVE):
        alike = all(getattr(job, name) == value for name, value in asked.items())
        if alike and [part.version_id for part in job.parts.all()] == [v.pk for v in versions]:
            return job
    return None


def submit(
    owner: Designer,
    versions: Sequence[Version],
    players: int | None,
    games: int,
    bots: Sequence[str],
    seed: int,
    study: str = Simulation.kind,
    options: Options | None = None,
    once: bool = False,
) -> Job:
    """Queues a study as a job. With `once`, a double click returns the same job if it is active."""
    options = options or Options()
    made = _study(versions, study, options, players, games, bots, seed)
    plan, first_stage = made.plan, made.stage([])
    asked = {
        "study": study,
        "options": json.loads(json.dumps(options.given())),
        "players": plan.players,
        "games": plan.games,
        "bots": list(bots),
        "seed": seed,
    }
    with transaction.atomic():
        _check_room(owner.pk)
        if once and (earlier := _under_way(owner, versions, asked)):
            return earlier
        job = Job.objects.create(owner=owner, seeds=made.seeds, **asked)
        Part.objects.bulk_create(
            Part(job=job, position=position, version=each, revision=each.ruleset.game.revision)
            for position, each in enumerate(versions)
        )
        add_stage(job, first_stage)
    return job


def add_stage(job: Job, stage: Sequence[dict[str, Any]]) -> None:
    Run.objects.bulk_create(
        Run(job=job, position=position, spec=spec, seeds=spec["seeds"])
        for position, spec in enumerate(stage, job.runs.count())
    )
    hand_out(job)


def add_chunk(job: Job, run: Run | None = None, first: int = 0, count: int = 0) -> None:
    job.chunks.create(run=run, first=first, count=count).send(tasks.play_chunk)


def hand_out(job: Job) -> None:
    """Queues the job's next chunks, or the step that ends a stage when no chunk is left.

    Only a few (CHUNKS_AHEAD) wait at a time, so that jobs take turns in the queue.
    """
    room = settings.CHUNKS_AHEAD - (waiting := job.chunks.count())
    runs = job.runs.filter(seeds_handed_out__lt=F("seeds")).only("job", "seeds", "seeds_handed_out")
    for run in runs[: max(room, 0)]:
        while room and (left := run.seeds - run.seeds_handed_out):
            count = min(job.chunk_size or FIRST_CHUNK, left)
            add_chunk(job, run, run.seeds_handed_out, count)
            run.seeds_handed_out += count
            room, waiting = room - 1, waiting + 1
        run.save(update_fields=["seeds_handed_out"])
    if not waiting:
        add_chunk(job)


def locked(job_id: int) -> Job:
    return Job.objects.select_for_update().get(pk=job_id)


@transaction.atomic
def stop(job_id: int, status: Status, error: str = "") -> bool:
    """Ends an active job. Its chunks stay, without a lease, so that a retry resumes from them."""
    job = locked(job_id)
    if not job.active:
        return False
    job.status, job.error, job.finished = status, error, timezone.now()
    job.save()
    job.chunks.update(lease_until=None, running=False)
    return True


def cancel(job: Job) -> bool:
    return stop(job.pk, Status.CANCELLED)


@transaction.atomic
def retry(job: Job) -> bool:
    job = locked(job.pk)
    if not job.stopped:
        return False
    _check_room(job.owner_id)
    job.status, job.error, job.finished = Status.QUEUED, "", None
    job.started, job.seeds_before = None, job.seeds_done
    job.result, job.replays = {}, {}
    job.save()
    job.chunks.update(lease_until=lease_end(), attempts=0)
    for chunk in job.chunks.all():
        chunk.send(tasks.play_chunk)
    return True


def work_on(chunk_id: int) -> None:
    from simulations.jobs.worker import Turn

    Turn().work_on(chunk_id)


def recover() -> None:
    for chunk in Chunk.objects.expired().filter(job__status__in=ACTIVE):
        if chunk.exhausted:
            stop(chunk.job_id, Status.FAILED, f"Workers kept stopping on {chunk}.")
        else:
            chunk.send_again(tasks.play_chunk)
