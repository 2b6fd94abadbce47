"""Trains a bot for a second or so at a time, so that any process can carry on from there."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rules.bots.learning.weights import Weights
from rules.bots.lessons import Lesson, with_starts
from rules.engine.words import counted
from rules.workshop.faults import RulesFault
from simulations.play.faults import details_of
from simulations.play.plans import Plan
from simulations.play.totals import CHUNK_SECONDS, GameFailed, Work


@dataclass(frozen=True)
class Stint:
    """How far a training has come: to a checkpoint, or at last to its weights."""

    progress: float = 0.0
    checkpoint: dict[str, Any] | None = None
    weights: Weights | None = None


def named_lessons(works: Iterable[Work]) -> dict[str, tuple[str, Lesson]]:
    """Returns all that the works need trained, by key, each with its variant's name for errors."""
    lessons, names = list[Lesson](), dict[str, str]()
    for work in works:
        lessons += work.lessons
        if isinstance(work, Plan):
            names |= {e.key: name for e, name in zip(work.lessons, work.names, strict=False)}
    return {each.key: (names.get(each.key, "The game"), each) for each in with_starts(lessons)}


def train_on(
    name: str,
    lesson: Lesson,
    start: Weights | None,
    checkpoint: dict[str, Any] | None,
    seconds: float = CHUNK_SECONDS,
) -> Stint:
    """Takes at least one step. The clock decides only where it pauses, never what it learns."""
    from rules.bots.learning.training import Training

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
        raise GameFailed(f"{name} stopped {where}: {fault}", details_of(ruleset, fault)) from None
    except Exception as error:
        message = f"{name} raised an error {where}: {type(error).__name__}: {error}"
        raise GameFailed(message) from error
