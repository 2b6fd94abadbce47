"""Queues, stops and retries jobs, and splits them into chunks. worker.py plays the chunks."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from rules.bots.strategies.naming import PREFIX, Texts
from rules.bots.table import BOT_NAMES, LEARNER
from rules.engine.words import listed
from rules.problems import Refused
from simulations import tasks
from simulations.jobs import trainings
from simulations.models import ACTIVE, Chunk, Job, Part, Purpose, Run, Status
from simulations.play.plans import DEFAULT_SEED, make_plan
from simulations.studies import Options, Simulation, Study, make_study
from variants.leases import lease_end
from variants.models import Designer, Version
from variants.strategies import texts_for
from variants.trained_bots import inherited_by, weights_in

# Seeds in a chunk until the job's pace is known. A searching bot may need seconds for each game.
FIRST_CHUNK = 2
MAX_ACTIVE_JOBS = 50
# Games of each report that are stored for by_game.csv.
KEPT_GAMES = 100_000
# The most games of a quick simulation, and those that follow a training for tables.
QUICK_GAMES = 1000
GAMES_AFTER_TRAINING = 200


class RulesChanged(Exception):
    pass


def _study(
    versions: Sequence[Version],
    kind: str,
    options: Options,
    strategies: Mapping[str, str],
    players: int | None,
    *play: Any,
    **training: Any,
) -> Study:
    named = [(str(each), each.ruleset) for each in versions]
    games, bots, seed = play
    plan = make_plan(named, players, games, bots, seed, Texts(strategies))
    plan = replace(plan, kept=KEPT_GAMES // len(plan.lineups), **training)
    return make_study(kind, plan, options)


def study_of(job: Job) -> Study:
    parts = list(Part.objects.filter(job=job).select_related("version__variant"))
    if any(part.revision != part.version.ruleset.game.revision for part in parts):
        raise RulesChanged("The game's rules have changed since this job began. Queue a new one.")
    versions, options = [part.version for part in parts], Options(**job.options)
    play = job.players, job.games, job.bots or BOT_NAMES[:1], job.seed
    start = weights_in(job.start) if job.start else None
    study = _study(
        versions, job.study, options, job.strategies, *play, start=start, effort=job.effort
    )
    study.plan.shelf.fetch = partial(trainings.weights_of, job.pk)
    return study


def check_bots(job: Job, study: Study) -> None:
    """Raises RulesChanged unless the bots play as they did in the job's games so far."""
    now = study.revisions
    if changed := [kind for kind in now if now[kind] != job.bot_revisions.get(kind, 1)]:
        unplayed = Job.objects.filter(pk=job.pk, seeds_done=0, trainings=None)
        if not unplayed.update(bot_revisions=now):
            names = listed(changed, "and")
            raise RulesChanged(
                f"An upgrade has changed how {names} would play since this job began. "
                "Its games so far cannot be added to new ones. Queue a new job."
            )
        job.bot_revisions = now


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
    go_on: bool = False,
    purpose: Purpose = Purpose.ASKED,
) -> Job:
    """Queues a study as a job. With `once`, a double click returns the same job if it is active.

    With `go_on`, a bot that learns starts from what it learned in an earlier version, if it has.
    """
    options = options or Options()
    texts = texts_for([version.variant for version in versions], owner)
    made = _study(versions, study, options, texts, players, games, bots, seed)
    plan, first_stage = made.plan, made.stage([])
    inherited = inherited_by(versions[-1], plan.players) if go_on else None
    quick = purpose == Purpose.QUICK
    asked = {
        "purpose": purpose,
        "start": inherited[1] if inherited else None,
        "study": study,
        "options": json.loads(json.dumps(options.given())),
        "players": plan.players,
        "games": plan.games,
        "bots": [] if quick else list(bots),
        "strategies": {name: text for name, text in texts.items() if PREFIX + name in made.bots},
        "seed": seed,
    }
    # A quick simulation changes the rest as it goes.
    alike = {name: asked[name] for name in ("purpose", "players")} if quick else asked
    with transaction.atomic():
        _check_room(owner.pk)
        if once and (earlier := _under_way(owner, versions, alike)):
            return earlier
        job = Job.objects.create(
            owner=owner, seeds=made.seeds, bot_revisions=made.revisions, **asked
        )
        Part.objects.bulk_create(
            Part(job=job, position=position, version=each, revision=each.ruleset.game.revision)
            for position, each in enumerate(versions)
        )
        add_stage(job, [] if quick else first_stage)
    return job


def submit_quick(owner: Designer, versions: Sequence[Version], players: int | None) -> Job:
    """Queues a simulation whose bot and number of games a worker chooses (see quick.py)."""
    play = QUICK_GAMES, BOT_NAMES[:1], DEFAULT_SEED
    return submit(owner, versions, players, *play, once=True, purpose=Purpose.QUICK)


def train_for_tables(version: Version, players: int, designer: Designer, **_: Any) -> None:
    """Answers `training_wanted`. After a failure it waits for somebody to retry that job."""
    asked = Job.objects.filter(purpose=Purpose.TABLES, parts__version=version, players=players)
    if not asked.filter(status__in=[*ACTIVE, Status.FAILED]).exists():
        # A table plays on without the trained bot.
        with suppress(Refused):
            play = players, GAMES_AFTER_TRAINING, [LEARNER], DEFAULT_SEED
            submit(designer, [version], *play, once=True, go_on=True, purpose=Purpose.TABLES)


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
    if (ready := trainings.ready(job)) is not None:
        room = settings.CHUNKS_AHEAD - job.chunks.exclude(training=None).count()
        for training in ready[: max(room, 0)]:
            job.chunks.create(training=training).send(tasks.play_chunk)
        return
    for chunk in job.chunks.filter(lease_until=None):
        chunk.send_again(tasks.play_chunk)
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
