"""Trains the learned bot for one ruleset and number of players, a short step at a time."""

from collections.abc import Mapping
from typing import Any

from rules.bots.learning.course import Course, School
from rules.bots.learning.knobs import K
from rules.bots.learning.weights import Weights
from rules.rulesets import Ruleset

WORK = 80_000_000


class Training:
    def __init__(
        self,
        ruleset: Ruleset,
        players: int,
        seed: int = 1,
        start: Weights | None = None,
        effort: float = 1.0,
    ) -> None:
        self.school = School(ruleset, players, seed)
        games, work = max(1, int(K.games * effort)), max(1, int(WORK * effort))
        self.course = Course(self.school, start or Weights(), False, games, work)

    @property
    def progress(self) -> float:
        return self.course.progress

    @property
    def done(self) -> bool:
        return self.progress >= 1

    def step(self) -> None:
        self.course.step()

    def weights(self) -> Weights:
        return self.course.weights()

    def to_data(self) -> dict[str, Any]:
        school = self.school
        return {"players": school.players, "seed": school.seed, "course": self.course.to_data()}

    @classmethod
    def from_data(cls, ruleset: Ruleset, data: Mapping[str, Any]) -> "Training":
        training = cls(ruleset, data["players"], data["seed"])
        training.course = Course.from_data(training.school, data["course"])
        return training


def train(
    ruleset: Ruleset, players: int, seed: int = 1, start: Weights | None = None, effort: float = 1.0
) -> Weights:
    training = Training(ruleset, players, seed, start, effort)
    while not training.done:
        training.step()
    return training.weights()
