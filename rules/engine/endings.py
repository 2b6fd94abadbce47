# playbench: compile
"""Who wins a game that may have teams and draws, and what each ending is worth to a bot."""

from typing import Final

from mypy_extensions import i64

# Nobody winning may mean a draw or that all lost, so it is only a little better than a loss.
NOBODY_WINS_WORTH: Final = 0.03
NOBODY_WINS_APPEAL: Final = -0.5


def _mean(values: list[float], team: list[int]) -> float:
    """Returns the mean of a team's values. Equal values give exactly that one, at any size."""
    first = values[team[0]]
    return first + sum([values[seat] - first for seat in team]) / len(team)


def with_mates(winners: list[int], teams: list[list[int]]) -> list[int]:
    """Returns the winners and all who are in a team with one of them."""
    if not teams:
        return winners
    return sorted([seat for team in teams if set(team).intersection(winners) for seat in team])


def best(scores: list[float], teams: list[list[int]]) -> list[int]:
    """Returns the seats with the highest score, which in a team is its members' mean."""
    if teams:
        means = {seat: _mean(scores, team) for team in teams for seat in team}
        scores = [means[seat] for seat in range(len(scores))]
    highest = max(scores)
    return [seat for seat, each in enumerate(scores) if each == highest]


def lead(estimates: list[float], teams: list[list[int]], seat: i64, shared: bool = False) -> float:
    """Returns how far a seat's side is ahead of the others' mean.

    With no other side, or with equal estimates that are `shared`, it is the estimate itself.
    """
    side: int = seat
    if teams:
        estimates = [_mean(estimates, team) for team in teams]
        side = [seat in team for team in teams].index(True)
    own = estimates.pop(side)
    if not estimates or (shared and estimates.count(own) == len(estimates)):
        return own
    others = 0.0
    for each in estimates:
        others += each
    return own - others / len(estimates)


def worth(
    seat: i64, won: list[int], drawn: bool, teams: list[list[int]], players: i64, together: bool
) -> float:
    """Rates an ending from 0 to 1. `together` says that the game is co-operative."""
    if drawn:
        return 1 / max(2, len(teams) or players)
    if not won:
        return 0.0 if together else NOBODY_WINS_WORTH
    if together and len(won) == players:
        return 1.0
    sides = len([team for team in teams if team[0] in won]) or len(won)
    return 1 / sides if seat in won else 0.0


def appeal(its_worth: float, anybody_won: bool, drawn: bool, together: bool) -> float:
    """Rates an ending against playing on, from -1 to 1."""
    if drawn:
        return 0.0
    if not (anybody_won or together):
        return NOBODY_WINS_APPEAL
    return its_worth or -1.0
