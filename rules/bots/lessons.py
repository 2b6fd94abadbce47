"""Says exactly how a bot is to be trained, so that its weights can be kept and found again."""

import hashlib
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from rules.bots.learning.weights import Weights
from rules.bots.table import BOTS, LEARNER
from rules.drawing.templates.showing import play_fingerprint
from rules.loading.registry import source_of
from rules.rulesets import Ruleset

# Not the seed of the games that the bot then plays: one training serves them all.
TRAINING_SEED = 1


def _hash(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


@dataclass(frozen=True)
class Lesson:
    """One training. Lessons with the same key give the same weights."""

    ruleset: Ruleset
    players: int
    # What it goes on from: the outcome of another lesson, or weights that are at hand.
    start: "Lesson | Weights | None" = None
    effort: float = 1.0
    seed: int = TRAINING_SEED

    @cached_property
    def subject(self) -> str:
        """A hash of what is learned, whatever the start and the effort."""
        game = self.ruleset.game
        rules = play_fingerprint(self.ruleset), game.revision, source_of(game)
        return _hash(rules, self.players, BOTS[LEARNER].revision)

    @cached_property
    def key(self) -> str:
        start = self.start
        began = start.key if isinstance(start, Lesson) else start and start.to_data()
        return _hash(self.subject, began, float(self.effort), self.seed)


def with_starts(lessons: Iterable[Lesson]) -> list[Lesson]:
    """Lists each lesson once, after those that it goes on from."""
    found: dict[str, Lesson] = {}
    for lesson in lessons:
        chain = [lesson]
        while isinstance(start := chain[-1].start, Lesson) and start.key not in found:
            chain.append(start)
        found |= {each.key: each for each in reversed(chain)}
    return list(found.values())


@dataclass(frozen=True)
class Stint:
    """How far a training has come: to a checkpoint, or at last to its weights."""

    progress: float = 0.0
    checkpoint: dict[str, Any] | None = None
    weights: Weights | None = None


@dataclass
class Shelf:
    """The weights of finished lessons, by key. `fetch` looks for those that are not at hand."""

    weights: dict[str, Weights] = field(default_factory=dict)
    fetch: Callable[[str], Weights | None] | None = None

    def find(self, lesson: Lesson) -> Weights | None:
        if lesson.key not in self.weights and self.fetch and (found := self.fetch(lesson.key)):
            self.weights[lesson.key] = found
        return self.weights.get(lesson.key)

    def __getitem__(self, lesson: Lesson) -> Weights:
        if (found := self.find(lesson)) is None:
            raise LookupError("The bot has not been trained for these rules.")
        return found

    def start_of(self, lesson: Lesson) -> Weights | None:
        return self[lesson.start] if isinstance(lesson.start, Lesson) else lesson.start
