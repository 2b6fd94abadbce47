"""How an author's game ends: who won, and what that is worth to a bot."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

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
# `finish([])` may mean a draw or that all lost, so to a bot it is only a little better than a loss.
NOBODY_WINS_WORTH, NOBODY_WINS_APPEAL = 0.03, -0.5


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
            won = {self.checked(seat) for seat in winners}
            mates = [seat for team in teams if won.intersection(team) for seat in team]
            self.won, self.ending = sorted(mates or won), ""
        if self.seat != NOBODY:
            self.end_turn(NOBODY)
        # The rules may end the game on the very turn that reaches the limit.
        self.cut_off = False

    def _finish_by_score(self) -> None:
        scores, teams = self.scores(), self.kit.teams
        if scores is None:
            raise TypeError("finish() needs the winners, or a score() to find them by.")
        if teams:
            means = {seat: _mean(scores, team) for team in teams for seat in team}
            scores = [means[seat] for seat in range(self.players)]
        best = max(scores)
        self.won, self.ending = [seat for seat, each in enumerate(scores) if each == best], ""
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
        if teams := self.kit.teams:
            estimates = [_mean(estimates, team) for team in teams]
            seat = next(place for place, team in enumerate(teams) if seat in team)
        own = estimates.pop(seat)
        if not estimates or (estimates.count(own) == len(estimates) and self.kit.cooperative):
            return own
        return own - sum(estimates) / len(estimates)

    def decided(self) -> bool:
        over = self.seat == NOBODY and not self.cut_off
        return over and self.players > 1 and self.ending != SCORED

    def end_worth(self, seat: int) -> float:
        teams = self.kit.teams
        if self.ending == DRAWN:
            return 1 / max(2, len(teams) or self.players)
        if not self.won:
            return 0.0 if self.kit.cooperative else NOBODY_WINS_WORTH
        if len(self.won) == self.players and self.kit.cooperative:
            return 1.0
        sides = sum(team[0] in self.won for team in teams) or len(self.won)
        return 1 / sides if seat in self.won else 0.0

    def end_appeal(self, seat: int) -> float:
        if self.ending == DRAWN:
            return 0.0
        if not self.won and not self.kit.cooperative:
            return NOBODY_WINS_APPEAL
        return self.end_worth(seat) or -1.0


def _mean(values: Sequence[float], team: list[int]) -> float:
    """Returns the mean of a team's values. Equal values give exactly that one, at any size."""
    first = values[team[0]]
    return first + sum(values[seat] - first for seat in team) / len(team)
