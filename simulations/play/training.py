"""Trains a bot for a second or so at a time, so that any process can carry on from there."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.bots.learning.training import Training
from rules.bots.learning.weights import Weights
from rules.bots.lessons import Lesson, Stint, with_starts
from rules.engine.words import counted
from rules.workshop.faults import RulesFault
from simulations.play.faults import details_of
from simulations.play.plans import Plan
from simulations.play.totals import GameFailed, Work


@dataclass(frozen=True)
class NamedLesson:
    """A lesson, with the name and index of its variant, for the message of a fault."""

    lesson: Lesson
    name: str = "The game"
    variant: int = 0


def named_lessons(works: Sequence[Work]) -> dict[str, NamedLesson]:
    """Returns all that the works need trained, by key, each after any that it goes on from."""
    lessons = with_starts(lesson for work in works for lesson in work.lessons)
    return {each.key: NamedLesson(each) for each in lessons} | {
        lesson.key: NamedLesson(lesson, plan.names[variant], variant)
        for plan in works
        if isinstance(plan, Plan)
        for variant, lesson in enumerate(plan.lessons[: len(plan.names)])
    }


def train_on(
    named: NamedLesson,
    start: Weights | None,
    checkpoint: dict[str, Any] | None,
    seconds: float,
) -> Stint:
    """Takes at least one step. The clock decides only where it pauses, never what it learns."""
    name, lesson = named.name, named.lesson
    end, ruleset = time.monotonic() + seconds, lesson.ruleset
    where = f"while the bot was training, with {counted(lesson.players, 'player')}"
    try:
        if checkpoint is None:
            training = Training(ruleset, lesson.players, lesson.seed, start, lesson.effort)
        else:
            training = Training.from_data(ruleset, checkpoint)
        while not training.done:
            training.step()
            if time.monotonic() > end and not training.done:
                return Stint(training.progress, training.to_data())
        return Stint(1.0, weights=training.weights())
    except RulesFault as fault:
        details = {"variant": named.variant, **details_of(ruleset, fault)}
        raise GameFailed(f"{name} stopped {where}: {fault}", details) from fault
    except Exception as error:
        message = f"{name} raised an error {where}: {type(error).__name__}: {error}"
        raise GameFailed(message) from error
