"""All the numbers that a course of training keeps from one batch of games to the next."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np

from rules.bots.learning.batch import Floats
from rules.bots.learning.network import SENSES, WIDTH

# How much of a running mean one batch makes up.
RECENT = 0.3


def _zeros(*shape: int, rows: str = "") -> Any:
    return field(default_factory=lambda: np.zeros(shape), metadata={"rows": rows})


@dataclass
class Pupil:
    # The network's weights, and the sum of those of the moves over the last batches.
    moves: Floats = _zeros(1, WIDTH, rows="moves")
    summed_moves: Floats = _zeros(1, WIDTH, rows="moves")
    sights: Floats = _zeros(1, SENSES, rows="sights")
    # For each sight: its mean, its mean square and how often it is seen; the evidence that it
    # matters; and the critic's weights.
    usual: Floats = _zeros(1, 3, rows="sights")
    hints: Floats = _zeros(1, 1, rows="sights")
    critic: Floats = _zeros(1, 3, rows="sights")
    critic_of_leads: Floats = _zeros(6)
    # The means and mean squares of final margins and of leads.
    margins: Floats = _zeros(2)
    leads: Floats = _zeros(2)
    batches: int = 0
    summed: int = 0

    def grow(self, **sizes: int) -> None:
        """Adds rows of zeros for the `moves` and `sights` that have been met since."""
        for each in fields(self):
            if rows := each.metadata.get("rows"):
                array = getattr(self, each.name)
                setattr(self, each.name, np.pad(array, ((0, sizes[rows] - len(array)), (0, 0))))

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
        arrays: dict[str, Any] = {n: np.array(x) for n, x in data.items() if isinstance(x, list)}
        return cls(**{**data, **arrays})
