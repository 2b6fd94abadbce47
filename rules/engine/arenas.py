"""Fights between two cards, outside any game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from rules.engine.rng import Rng

# How a fight can end: who won, or that the defender fled, or that nobody won.
RESULTS = ("attacker", "defender", "escape", "nobody")


class Arena(ABC):
    """Fighters are named by their place in `names`, and results by theirs in RESULTS."""

    names: Sequence[str]

    @abstractmethod
    def fight(self, attacker: int, defender: int, rng: Rng) -> int: ...

    def count_results(self, attacker: int, defender: int, fights: int, rng: Rng) -> list[int]:
        """Override this where there is a faster way to roll the very same fights."""
        counts = [0] * len(RESULTS)
        for _ in range(fights):
            counts[self.fight(attacker, defender, rng)] += 1
        return counts

    def odds(self, attacker: int, defender: int) -> list[float] | None:
        """The exact chance of each result, where the game can work it out."""
        return None
