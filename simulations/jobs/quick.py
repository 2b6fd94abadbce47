"""The quick simulation: a job that begins with no bot, and whose first steps choose one.

The first step decides whether to train, and the one after any training decides who plays.
"""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace

from django.conf import settings

from rules.bots.table import LEARNER
from simulations import fitting
from simulations.models import Job
from simulations.play.plans import Plan
from variants.models import TrainedBot
from variants.trained_bots import inherited_by, weights_in

# Wraps slow work, in which no query may run.
Working = Callable[[], AbstractContextManager[None]]


def _allowance() -> fitting.Allowance:
    # Other designers need the other cores.
    return fitting.Allowance(settings.QUICK_SECONDS, min(os.cpu_count() or 1, 2))


def learning(plan: Plan) -> Plan:
    return fitting.with_bots(plan, LEARNER)


def training_for(job: Job, plan: Plan, working: Working) -> tuple[Plan, TrainedBot | None] | None:
    """Returns the plan whose lessons are worth the time, and the bot that they go on from."""
    if not settings.QUICK_SECONDS:
        return None
    keys = {lesson.key for lesson in learning(plan).lessons}
    if TrainedBot.objects.filter(key__in=keys).count() == len(keys):
        return learning(plan), None
    inherited = inherited_by(list(job.parts.all())[-1].version, plan.players)
    bot = inherited[1] if inherited else None
    start = weights_in(bot) if bot else None
    with working():
        effort = fitting.effort_that_fits(plan, start, _allowance())
    return (replace(learning(plan), start=start, effort=effort), bot) if effort else None


def choose(plan: Plan, trained: bool) -> fitting.Choice:
    return fitting.choose(plan, trained, _allowance())
