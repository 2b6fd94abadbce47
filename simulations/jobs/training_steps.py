"""What a worker does with a chunk whose bot is not trained yet, and with a chunk of training."""

import json
from contextlib import suppress

from django.db import transaction
from django.db.models import Q

from rules.bots.lessons import Lesson, with_starts
from rules.bots.table import LEARNER
from rules.problems import Refused
from simulations.fitting import with_bots
from simulations.jobs import trainings
from simulations.jobs.claims import Working, claim, holding
from simulations.jobs.queue import RulesChanged, hand_out
from simulations.models import Chunk, Job, Run, Training
from simulations.play.training import named_lessons, train_on
from simulations.studies import Study

STINT_SECONDS = 1.0


def wait_for_trainings(
    job: Job, chunk: Chunk, wanted: dict[str, tuple[Lesson, Run | None]]
) -> None:
    """Sets the chunk aside, with the others that wait. `hand_out` sends them again in the end."""
    trainings.add(job, wanted)
    aside = job.chunks.filter(Q(pk=chunk.pk) | Q(running=False), training=None)
    aside.update(running=False, lease_until=None, attempts=0)
    hand_out(job)


def ask_for_trainings(chunk: Chunk, study: Study, working: Working) -> None:
    """Asks for those of the whole stage at once, so that workers train side by side."""
    wanted: dict[str, tuple[Lesson, Run | None]] = {}
    begun = chunk.job.trainings.filter(bot=None).exists()
    runs = [] if begun else list(chunk.job.runs.filter(result__isnull=True).defer("totals"))
    with working() as breathe:
        for run in runs:
            breathe()
            with suppress(Refused):
                lessons = with_starts(study.work(run.spec).lessons)
                wanted |= {each.key: (each, run) for each in lessons}
    with transaction.atomic():
        wait_for_trainings(holding(chunk), chunk, wanted)


def train(chunk: Chunk, training: Training, study: Study, working: Working) -> None:
    work = study.work(training.run.spec) if training.run else with_bots(study.plan, LEARNER)
    if training.key not in (lessons := named_lessons([work])):
        raise RulesChanged("The game's code has changed since this job began. Queue a new one.")
    taught = lessons[training.key]
    # Another job may have finished the same training meanwhile.
    if not (stint := trainings.finished_elsewhere(training)):
        start = study.plan.shelf.start_of(taught.lesson)
        checkpoint = json.loads(training.checkpoint) if training.checkpoint else None
        with working():
            stint = train_on(taught, start, checkpoint, STINT_SECONDS)
    with transaction.atomic():
        job = claim(chunk)
        trainings.record(job, training, taught.lesson, stint)
        hand_out(job)
