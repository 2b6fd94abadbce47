"""Plays a job's chunks in a Celery worker. Every step is safe to repeat or to interrupt."""

import logging
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import Error, transaction
from django.utils import timezone

from cards.jobs import previews
from rules.bots.learning.weights import Weights
from rules.problems import Refused
from simulations import tasks
from simulations.downloads.csv_files import pack_rows
from simulations.downloads.replays import moves_to_keep
from simulations.jobs import quick, training_steps, trainings
from simulations.jobs.claims import GivenUp, claim
from simulations.jobs.pool_places import QUICK, SLOW, Place
from simulations.jobs.queue import (
    add_chunk,
    add_stage,
    check_bots,
    hand_out,
    stop,
    study_of,
)
from simulations.models import FAULT, Chunk, Job, KeptRows, Run, Status
from simulations.play.batches import column_names
from simulations.play.faults import moves_before
from simulations.play.plans import Plan
from simulations.play.totals import CHUNK_SECONDS, GameFailed, Totals, Work, next_chunk_size

# Imported before any lock is taken: scipy is slow to load, and SQLite has one writer.
from simulations.reports import build  # noqa: F401
from simulations.studies import Study
from simulations.studies.base import stopped_by
from variants.leases import LEASE

logger = logging.getLogger(__name__)

# A chunk that runs this long stops, and its remaining seeds are queued as new chunks.
OVERRUN_SECONDS = 2 * CHUNK_SECONDS
# A batch that runs this long marks its job as slow, and needs a slow place (see pool_places.py).
SLOW_SECONDS = 3
PULSE_SECONDS = 0.25
NEW_JOB = timedelta(minutes=1)


class Turn:
    """One turn of a worker: picks a job, and plays its chunks for about a second."""

    def __init__(self) -> None:
        self.study: Study | None = None
        self.place = Place()
        self.fetching = False
        # When the lease was last renewed, and when the batch that is being played began.
        self.renewed = self.began = time.monotonic()

    def take(self, chunk_id: int) -> None:
        """Handles a chunk's Celery message by playing whichever waiting chunk is next in turn."""
        waiting = Chunk.objects.waiting()
        with closing(self.place):
            named = waiting.filter(pk=chunk_id).first()
            # Chunks played in a row leave stale messages, and a print task may run between any two
            # messages. So a stale message serves only new jobs: if it served any job, such messages
            # would pile up.
            wanted = waiting if named else waiting.filter(job__created__gt=timezone.now() - NEW_JOB)
            if not (named or wanted.exists()):
                return
            # This is the pool's spare process, for which a designer's preview would have to wait.
            self.place.wait_for(QUICK, meanwhile=previews.draw_waiting)
            chosen = wanted.select_related("job").defer("job__result").in_turn().first()
            if chosen and chosen.job.slow and not self.place.move_to(SLOW):
                chosen = wanted.filter(job__slow=False).in_turn().first()
            if not chosen:
                return
            if named and chosen != named:
                named.send(tasks.play_chunk)
            self._stay_with(chosen)
            was_slow = self.place.kind == SLOW
        # Resend a waiting slow chunk: its message may have come while no slow place was free.
        if was_slow and (following := waiting.filter(job__slow=True).first()):
            following.send(tasks.play_chunk)

    def _stay_with(self, chunk: Chunk) -> None:
        """Plays the chunk and more of its job's in a row, so a small job queues only once."""
        end = time.monotonic() + CHUNK_SECONDS * 2 / 3
        Job.objects.filter(pk=chunk.job_id).update(served=timezone.now())
        self.work_on(chunk.pk)
        waiting = Chunk.objects.waiting().filter(job=chunk.job_id)
        while time.monotonic() < end and (following := waiting.first()):
            self.work_on(following.pk)

    def work_on(self, chunk_id: int) -> None:
        row = Chunk.objects.filter(pk=chunk_id)
        found = row.select_related("job", "run", "training__run").defer("run__totals")
        if not row.take() or not (chunk := found.first()):
            return
        self.renewed = time.monotonic()
        if chunk.job.status == Status.QUEUED:
            queued = Job.objects.filter(pk=chunk.job_id, status=Status.QUEUED)
            queued.update(status=Status.RUNNING, started=timezone.now())
        try:
            # A quick simulation's study changes until its bot is chosen.
            study = self.study or self._study_of(chunk.job)
            self.study = study if chunk.job.bots else None
            check_bots(chunk.job, study)
            working = partial(self._pulsing, chunk)
            if chunk.training:
                with _outliving_faults(chunk, study):
                    training_steps.train(chunk, chunk.training, study, working)
            elif chunk.run:
                with _outliving_faults(chunk, study):
                    self._play(chunk, chunk.run, study)
            elif chunk.job.bots:
                self._step(chunk, study)
            else:
                quick.step(chunk, study.plan, working)
        except GivenUp:
            pass
        except Error:
            # The database's fault, not the job's: the lease runs out, and the chunk is sent again.
            raise
        except Exception as error:
            fault = error.fault if isinstance(error, GameFailed) else None
            # A fault of written rules is their designer's to mend, and not the operator's.
            if fault is None:
                logger.exception("Job %s failed.", chunk.job_id)
            if stop(chunk.job_id, Status.FAILED, str(error) or type(error).__name__) and fault:
                self._keep_fault(chunk, fault)

    def _study_of(self, job: Job) -> Study:
        study = study_of(job)
        study.plan.shelf.fetch = partial(self._fetch, job.pk)
        return study

    def _fetch(self, job_id: int, key: str) -> Weights | None:
        """Reads weights from the database, and holds off the pulse's queries meanwhile."""
        self.fetching = True
        try:
            return trainings.weights_of(job_id, key)
        finally:
            self.fetching = False

    def _keep_fault(self, chunk: Chunk, fault: dict[str, Any]) -> None:
        """Stores the fault, and the game that shows it, unless the job is retried meanwhile."""
        failed = Job.objects.filter(pk=chunk.job_id, status=Status.FAILED)
        spec = chunk.run.spec if chunk.run else fault.get("run")
        if spec is None or "game" not in fault or self.study is None:
            # A game of training cannot be played again by itself.
            failed.update(result={FAULT: fault})
            return
        fault = fault | {"run": spec}
        failed.update(result={FAULT: fault})
        plan = self.study.work(spec)
        if isinstance(plan, Plan) and (found := moves_before(plan, fault)):
            failed.update(result={FAULT: fault | {"move": found[1]}}, replays={FAULT: found[0]})

    def _pulse(self, chunk: Chunk) -> None:
        row, now = Chunk.objects.filter(pk=chunk.pk), time.monotonic()
        # If the database is away, the chunk may be played twice, which does no harm.
        with suppress(Error):
            if now - self.renewed > LEASE.total_seconds() / 10:
                self.renewed = now
                if not row.renew():
                    raise GivenUp
            if now - self.began > SLOW_SECONDS and self.place.kind == QUICK:
                Job.objects.filter(pk=chunk.job_id).update(slow=True)
                if not self.place.move_to(SLOW):
                    row.update(running=False, attempts=0)
                    raise GivenUp

    @contextmanager
    def _pulsing(self, chunk: Chunk) -> Iterator[Callable[[], None]]:
        """Calls `_pulse` on a timer signal, so that the lease is renewed even in mid-game.

        The block must run no query, since the signal handler runs its own.
        """
        self.began, over = time.monotonic(), False

        def breathe() -> None:
            self.began = time.monotonic()

        def pulse(*_: object) -> None:
            if not over:
                try:
                    if not self.fetching:
                        self._pulse(chunk)
                finally:
                    # Restart the timer last: a query may outlast it, and must not be re-entered.
                    signal.setitimer(signal.ITIMER_REAL, PULSE_SECONDS)

        before = signal.signal(signal.SIGALRM, pulse)
        signal.setitimer(signal.ITIMER_REAL, PULSE_SECONDS)
        try:
            yield breathe
        finally:
            over = True
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, before)

    def _play(self, chunk: Chunk, run: Run, study: Study) -> None:
        try:
            work = study.work(run.spec)
        except Refused as error:
            _skip(chunk, run, {"refused": str(error)})
            return
        if not all(map(study.plan.shelf.find, work.lessons)):
            training_steps.ask_for_trainings(chunk, study, partial(self._pulsing, chunk))
            return
        end = time.monotonic() + OVERRUN_SECONDS
        with self._pulsing(chunk):
            for totals in work.play(chunk.first, chunk.count):  # noqa: B007 (the last is used)
                self.began = time.monotonic()
                if self.began > end:
                    break
        merge(chunk, study, work, totals)

    def _step(self, chunk: Chunk, study: Study) -> None:
        done = [run.to_data() for run in chunk.job.runs.all()]
        if stage := study.stage(done):
            with transaction.atomic():
                add_stage(claim(chunk), stage)
            return
        with self._pulsing(chunk):
            found = study.concluded(done)
            replays = moves_to_keep(study, found)
            plans = [study.plan, *(plan for plan, _ in study.reported_in(found))]
            needed = {lesson.key for plan in plans for lesson in plan.lessons}
        for report in found.reports if chunk.job.choice else []:
            report["notes"].insert(0, chunk.job.choice)
        with transaction.atomic():
            job = claim(chunk)
            job.reports, job.differences = found.reports, found.differences
            job.result, job.replays = found.result, replays
            job.status, job.finished = Status.DONE, timezone.now()
            job.save()
            dropped, _ = job.trainings.exclude(key__in=needed).delete()
            job.runs.all().delete()
        if dropped:
            trainings.drop_spare_bots()


@contextmanager
def _outliving_faults(chunk: Chunk, study: Study) -> Iterator[None]:
    """Lets a fault of written rules end only the chunk's run, if the study can do without it."""
    try:
        yield
    except GameFailed as error:
        run = chunk.training.run if chunk.training else chunk.run
        # What every run's training goes on from is of the unchanged rules.
        shared = chunk.training and chunk.job.trainings.filter(after=chunk.training.key).exists()
        if not (study.outlives_faults and error.fault and run) or shared:
            raise
        _skip(chunk, run, stopped_by(error))


@transaction.atomic
def _skip(chunk: Chunk, run: Run, result: dict[str, Any]) -> None:
    job = claim(chunk)
    if chunk.training:
        trainings.give_up(job, chunk.training)
    run = job.runs.get(pk=run.pk)
    if run.result is None:
        run.chunks.all().delete()
        job.seeds_done += run.seeds - Totals.from_data(run.totals).seeds
        run.seeds_handed_out, run.totals, run.result = run.seeds, None, result
        run.save(update_fields=["seeds_handed_out", "totals", "result"])
    job.save()
    hand_out(job)


def merge(chunk: Chunk, study: Study, work: Work, played: Totals) -> None:
    assert chunk.run is not None
    # Only a plain simulation has several variants, and it has one run.
    kept = [
        KeptRows(
            job_id=chunk.job_id,
            report=chunk.run.position + variant,
            first=first,
            packed=pack_rows(rows),
            columns="\n".join(column_names(work, variant)),
        )
        for variant, first, rows in played.take_rows()
        if isinstance(work, Plan)
    ]
    with transaction.atomic():
        job = claim(chunk)
        KeptRows.objects.bulk_create(kept)
        run = job.runs.get(pk=chunk.run.pk)
        totals = Totals.from_data(run.totals)
        totals.merge(played)
        if totals.seeds == run.seeds:
            run.totals, run.result = None, study.result(work, totals)
        else:
            run.totals = totals.to_data()
        run.save(update_fields=["totals", "result"])
        job.seeds_done += played.seeds
        # Smaller chunks towards the end, so that all workers finish together.
        job.chunk_size = next_chunk_size(totals, job.seeds - job.seeds_done)
        job.save()
        # Queue any unplayed seeds as two chunks, so that an idle worker can share them.
        first, left = chunk.first + played.seeds, chunk.count - played.seeds
        for count in filter(None, (left // 2, left - left // 2)):
            add_chunk(job, run, first, count)
            first += count
        hand_out(job)
