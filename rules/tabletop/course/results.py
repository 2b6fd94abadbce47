"""How an author's game ends: who won, and what that is worth to a bot."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from rules.engine import endings
from rules.engine.rng import Rng
from rules.engine.state import NOBODY, Outcome
from rules.tabletop.parts.tabletop import Tabletop

if TYPE_CHECKING:
    from rules.tabletop.author_state import AuthorState
    from rules.tabletop.setup import Kit

# The metric that a game with `draws=True` gains.
DRAWS = "draws"
# Endings that the winners alone do not tell. SCORED: a co-operative game that only has a score.
DRAWN, SCORED = "drawn", "scored"
# Without `draws=True`, an end with no winner may be a draw or a loss for all. It counts as this
# much of a draw.
UNDECLARED_DRAW = 0.8
# Stands for an infinite estimate.
SURE = 1e6


def _finite(estimates: list[float]) -> list[float]:
    """Bots add leads up, which they cannot do if a game rates a sure win or loss as infinite."""
    return [0.0 if math.isnan(each) else max(-SURE, min(each, SURE)) for each in estimates]


class Contest(Tabletop):
    """The part of an author's game that keeps its result."""

    rules: "AuthorState"

    def __init__(self, kit: "Kit", rng: Rng, events: list[dict[str, Any]] | None) -> None:
        super().__init__(kit, rng, events)
        self.won: list[int] = []
        self.ending = ""

    def finish(self, winners: Iterable[int] | None, draw: bool) -> None:
        teams = self.kit.teams
        if draw and not self.kit.draws:
            raise ValueError("finish(draw=True) needs draws=True in the Game.")
        if draw and winners:
            raise ValueError("finish() takes winners or draw=True, not both.")
        if draw:
            self.won, self.ending = [], DRAWN
        elif winners is None:
            self._finish_by_score()
        else:
            won = sorted({self.checked(seat) for seat in winners})
            self.won, self.ending = endings.with_mates(won, teams), ""
        if self.seat != NOBODY:
            self.end_turn(NOBODY)
        # The rules may end the game on the very turn that reaches the limit.
        self.cut_off = False

    def _finish_by_score(self) -> None:
        scores, teams = self.scores(), self.kit.teams
        if scores is None:
            raise TypeError("finish() needs the winners, or a score() to find them by.")
        self.won, self.ending = endings.best(scores, teams), ""
        if len(teams) == 1:
            self.ending = SCORED
        elif self.kit.draws and len(self.won) == self.players > 1:
            self.won, self.ending = [], DRAWN

    def winners(self) -> list[int]:
        return self.won

    def teams(self) -> list[list[int]]:
        return self.kit.teams

    def scores(self) -> list[float] | None:
        scores = [self.rules.score(seat) for seat in range(self.players)]
        return None if None in scores else [float(score or 0) for score in scores]

    def outcome(self) -> Outcome | None:
        if self.seat != NOBODY:
            return None
        return Outcome(self.won, self.cut_off, self.scores(), self.ending == DRAWN)

    def metrics(self) -> list[float]:
        values = self.rules.metrics()
        if strange := values.keys() - self.kit.metrics:
            raise ValueError(f"metrics() gives {min(strange)}, which the Game does not declare.")
        if self.kit.draws:
            values = {**values, DRAWS: self.ending == DRAWN}
        return [float(values.get(name, "nan")) for name in self.kit.metrics]

    # What a bot plays for

    def estimate(self, seat: int) -> float:
        return float(self.rules.estimate(seat))

    def lead(self, seat: int) -> float:
        estimates = list(map(float, map(self.rules.estimate, range(self.players))))
        if not math.isfinite(sum(estimates)):
            estimates = _finite(estimates)
        # Whether a game with no teams is co-operative takes some games to find out.
        level = estimates.count(estimates[0]) == len(estimates) > 1
        return endings.lead(estimates, self.kit.teams, seat, level and self.kit.cooperative)

    def decided(self) -> bool:
        if self.seat != NOBODY or self.cut_off or self.ending == SCORED:
            return False
        # A lone player who cannot lose plays for the score.
        return self.players > 1 or not self.won or self.scores() is None

    def end_worth(self, seat: int) -> float:
        drawn, teams, together = self.ending == DRAWN, self.kit.teams, self._together()
        if not (self.won or together or self.kit.draws):
            return UNDECLARED_DRAW * endings.worth(seat, [], True, teams, self.players, False)
        if seat in self.won and not (teams or together):
            return self.kit.allies.share(self)
        return endings.worth(seat, self.won, drawn, teams, self.players, together)

    def end_appeal(self, seat: int) -> float:
        drawn = self.ending == DRAWN
        return endings.appeal(self.end_worth(seat), bool(self.won), drawn, self._together())

    def _together(self) -> bool:
        """Whether all have won or lost as one."""
        alike = self.ending != DRAWN and len(self.won) in (0, self.players)
        return alike and self.kit.cooperative
