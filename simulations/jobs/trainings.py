"""A job's trainings. Its other chunks wait, with no lease, until all of them are finished.

The functions that change rows need the job's lock.
"""

import json
from collections.abc import Mapping
from contextlib import suppress

from django.db import IntegrityError
from django.db.models import Avg
from django.utils import timezone

from rules.bots.learning.weights import Weights
from rules.bots.lessons import Lesson, Stint
from simulations.models import Job, Run, Training
from variants.models import TrainedBot
from variants.trained_bots import keep, weights_in

# Trained bots that no job needs are kept up to this number, for a study that is asked again.
SPARE_BOTS = 500


def weights_of(job_id: int, key: str) -> Weights | None:
    bot = TrainedBot.objects.filter(key=key, trainings__job=job_id).first()
    return weights_in(bot) if bot else None


def add(job: Job, wanted: Mapping[str, tuple[Lesson, Run | None]]) -> None:
    """Adds those that the job lacks. One whose weights are kept is finished at once."""
    known = set(job.trainings.values_list("key", flat=True))
    new = {key: each for key, each in wanted.items() if key not in known}
    kept = TrainedBot.objects.filter(key__in=list(new))
    kept.update(used=timezone.now())
    bots = dict(kept.values_list("key", "pk"))
    Training.objects.bulk_create(
        Training(
            job=job,
            run=run,
            key=key,
            after=lesson.start.key if isinstance(lesson.start, Lesson) else "",
            bot_id=bots.get(key),
            progress=None if key in bots else 0,
        )
        for key, (lesson, run) in new.items()
    )
    _tell_progress(job)


def finished_elsewhere(training: Training) -> Stint | None:
    bot = TrainedBot.objects.filter(key=training.key).first()
    return Stint(1.0, weights=weights_in(bot)) if bot else None


def record(job: Job, training: Training, lesson: Lesson, stint: Stint) -> None:
    training.progress = stint.progress
    training.checkpoint = json.dumps(stint.checkpoint) if stint.checkpoint else ""
    training.bot = keep(lesson, stint.weights) if stint.weights else None
    training.save()
    _tell_progress(job)


def give_up(job: Job, training: Training) -> None:
    training.delete()
    _tell_progress(job)


def _tell_progress(job: Job) -> None:
    if job.trainings.filter(bot=None).exists():
        job.training = job.trainings.aggregate(mean=Avg("progress"))["mean"]
    else:
        job.training = None
        job.trainings.exclude(progress=None).update(progress=None)
        # The time left goes by the pace of the games.
        if job.seeds_done == job.seeds_before:
            job.started = timezone.now()
    job.save(update_fields=["training", "started"])


def ready(job: Job) -> list[Training] | None:
    """Lists those that could be given a chunk now. Returns None if all are finished."""
    left = list(job.trainings.filter(bot=None).only("job", "key", "after"))
    if not left:
        return None
    unfinished = {each.key for each in left}
    busy = set(job.chunks.values_list("training", flat=True))
    return [each for each in left if each.after not in unfinished and each.pk not in busy]


def drop_spare_bots() -> None:
    spare = TrainedBot.objects.filter(trainings=None, started_jobs=None).order_by("-used")
    # Another job may take one of them up meanwhile.
    with suppress(IntegrityError):
        old = list(spare.values_list("pk", flat=True)[SPARE_BOTS:])
        TrainedBot.objects.filter(pk__in=old).only("pk").delete()
