"""The interface for one-on-one fights between cards, which the all-against-all study runs."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from rules.engine.rng import Rng

# How a fight can end: who won, or that the defender fled, or that nobody won.
RESULTS = ("attacker", "defender", "escape", "nobody")


class Arena(ABC):
    """Fights two cards outside any game.

    A fighter is an index into `names`, and a result is an index into RESULTS.
    """

    names: Sequence[str]

    @abstractmethod
    def fight(self, attacker: int, defender: int, rng: Rng) -> int: ...

    def count_results(self, attacker: int, defender: int, fights: int, rng: Rng) -> list[int]:
        """Counts each result over many fights. A faster override must roll the same fights."""
        counts = [0] * len(RESULTS)
        for _ in range(fights):
            counts[self.fight(attacker, defender, rng)] += 1
        return counts

    def odds(self, attacker: int, defender: int) -> list[float] | None:
        """Returns the exact probability of each result, or None if the game cannot compute it."""
        return None
