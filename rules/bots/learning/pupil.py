"""All the numbers that a course of training keeps from one batch of games to the next."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rules.bots.learning.batch import Floats
from rules.bots.learning.network import SENSES, WIDTH

# How much of a running mean one batch makes up.
RECENT = 0.3


def _grown(rows: Floats, count: int) -> Floats:
    return np.pad(rows, ((0, count - len(rows)), (0, 0)))


class Pupil:
    def __init__(self) -> None:
        # The network's weights, and the sum of those of the moves over the last batches.
        self.moves: Floats = np.zeros((1, WIDTH))
        self.summed_moves: Floats = np.zeros((1, WIDTH))
        self.sights: Floats = np.zeros((1, SENSES))
        # For each sight: its mean, its mean square and how often it is seen; the evidence that it
        # matters; and the critic's weights.
        self.usual: Floats = np.zeros((1, 3))
        self.hints: Floats = np.zeros((1, 1))
        self.critic: Floats = np.zeros((1, 3))
        self.critic_of_leads: Floats = np.zeros(6)
        # The means and mean squares of final margins and of leads.
        self.margins: Floats = np.zeros(2)
        self.leads: Floats = np.zeros(2)
        self.batches = self.summed = 0

    def grow(self, moves: int, sights: int) -> None:
        """Adds rows of zeros for the traits that have been met since."""
        self.moves, self.summed_moves = _grown(self.moves, moves), _grown(self.summed_moves, moves)
        self.sights, self.usual = _grown(self.sights, sights), _grown(self.usual, sights)
        self.hints, self.critic = _grown(self.hints, sights), _grown(self.critic, sights)

    def blend(self, running: Floats, new: Floats) -> Floats:
        """Moves a running mean towards this batch's, and returns it."""
        running += (new - running) * max(RECENT, 1 / self.batches)
        return running

    def standard(self, running: Floats, values: Floats) -> Floats:
        """Measures values from their running mean, in standard deviations."""
        mean, square = self.blend(running, np.array([values.mean(), (values**2).mean()]))
        spread = np.sqrt(max(square - mean**2, 1e-12 * square, 1e-18))
        return np.asarray((values - mean) / spread)

    def to_data(self) -> dict[str, Any]:
        return {name: np.asarray(each).tolist() for name, each in vars(self).items()}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Pupil":
        pupil = cls()
        for name, each in data.items():
            setattr(pupil, name, np.array(each, float) if isinstance(each, list) else each)
        return pupil
