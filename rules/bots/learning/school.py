"""The game that a training is for, and its deals."""

from dataclasses import dataclass
from functools import cached_property

from rules.engine.reading import Reader
from rules.engine.rng import Rng, seeded
from rules.engine.state import Setup, State
from rules.rulesets import Ruleset

# Streams of their own, so that no report's game is one that the bot has practised.
_DEALS, _CHOICES = 0x50000001, 0x60000001
# A practice game is judged by the lead after so many moves.
MOST_MOVES = 2000


@dataclass(frozen=True)
class School:
    ruleset: Ruleset
    players: int
    seed: int

    @cached_property
    def setup(self) -> Setup:
        return self.ruleset.prepare(self.players)

    @cached_property
    def reader(self) -> Reader:
        return self.ruleset.game.reader(self.ruleset, self.players)

    @cached_property
    def sides(self) -> list[int]:
        """For each seat, the first seat of its team."""
        teams = self.ruleset.game.teams(self.ruleset, self.players)
        first = {seat: team[0] for team in teams for seat in team}
        return [first.get(seat, seat) for seat in range(self.players)]

    def deal(self, game: int) -> tuple[State, Rng]:
        """Returns a new game, and the bots' generator."""
        state = self.setup.start(seeded(self.seed, game, _DEALS), None)
        return state, seeded(self.seed, game, _CHOICES)
