"""The quick simulation: a job that begins with no bot, and whose first steps choose one.

The first step decides whether to train, and the one after any training decides who plays.
"""

import os
from dataclasses import replace

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from rules.bots.table import LEARNER, revisions_of
from simulations import fitting
from simulations.jobs.claims import Working, claim, holding
from simulations.jobs.queue import add_stage, study_of
from simulations.jobs.training_steps import wait_for_trainings
from simulations.models import Chunk, Job
from simulations.play.plans import Plan
from variants.models import TrainedBot
from variants.trained_bots import inherited_by, weights_in


def _allowance() -> fitting.Allowance:
    # Other designers need the other cores.
    return fitting.Allowance(settings.QUICK_SECONDS, min(os.cpu_count() or 1, 2))


def _learning(plan: Plan) -> Plan:
    return fitting.with_bots(plan, LEARNER)


def _training_for(job: Job, plan: Plan, working: Working) -> tuple[Plan, TrainedBot | None] | None:
    """Returns the plan whose lessons are worth the time, and the bot that they go on from."""
    if not settings.QUICK_SECONDS:
        return None
    keys = {lesson.key for lesson in _learning(plan).lessons}
    if TrainedBot.objects.filter(key__in=keys).count() == len(keys):
        return _learning(plan), None
    inherited = inherited_by(list(job.parts.all())[-1].version, plan.players)
    bot = inherited[1] if inherited else None
    start = weights_in(bot) if bot else None
    with working():
        effort = fitting.effort_that_fits(plan, start, _allowance())
    return (replace(_learning(plan), start=start, effort=effort), bot) if effort else None


def step(chunk: Chunk, plan: Plan, working: Working) -> None:
    """Takes a quick simulation a step nearer to its bot."""
    trained = chunk.job.trainings.exists()
    if trained and chunk.job.trainings.filter(bot=None).exists():
        with transaction.atomic():
            wait_for_trainings(holding(chunk), chunk, {})
        return
    if not trained and (found := _training_for(chunk.job, plan, working)):
        with transaction.atomic():
            job = holding(chunk)
            # Another worker may have had this step too, and timed it differently.
            if not job.trainings.exists():
                job.start, job.effort = found[1], found[0].effort
                job.save()
                wait_for_trainings(job, chunk, {e.key: (e, None) for e in found[0].lessons})
        return
    with working():
        choice = fitting.choose(plan, trained, _allowance())
    with transaction.atomic():
        job = claim(chunk)
        job.bots, job.games, job.seeds = [choice.bot], choice.games, choice.games
        job.choice, job.bot_revisions = choice.note, revisions_of(job.bots)
        job.started = timezone.now()
        job.save()
        add_stage(job, study_of(job).stage([]))
