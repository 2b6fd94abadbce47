"""Reads a Python game's teams, and notices a co-operative game that declares none."""

from collections.abc import Callable, Iterable
from typing import Any

from rules.engine.rng import seeded
from rules.engine.state import NOBODY, Setup, who
from rules.engine.words import listed

# A number of teams, to which the seats are dealt in turn, or each team's seats.
Teams = int | Iterable[Iterable[int]] | None
TeamsRule = Teams | Callable[[Any, int], Teams]

TRIAL_GAMES, TRIAL_MOVES = 8, 300


def teams_of(rule: TeamsRule, settings: Any, players: int) -> list[list[int]]:
    """Returns every seat's team, in seat order, or [] if each seat plays alone."""
    given = rule(settings, players) if callable(rule) else rule
    if given is None:
        return []
    if type(given) is int and given > 0:
        given = [range(first, players, given) for first in range(min(given, players))]
    try:
        teams = [sorted(team) for team in given]  # type: ignore[union-attr]
    except TypeError:
        raise TypeError(
            "teams must be a number of teams from 1, or lists of seats such as [[0, 2], [1, 3]], "
            f"not {given!r}."
        ) from None
    named = [seat for team in teams for seat in team]
    for seat in named:
        if type(seat) is not int or not 0 <= seat < players:
            raise ValueError(f"teams names seat {seat!r}, but the seats are 0 to {players - 1}.")
        if named.count(seat) > 1:
            raise ValueError(f"teams names seat {seat} twice.")
    teams = [*filter(None, teams), *([seat] for seat in range(players) if seat not in named)]
    return sorted(teams) if len(teams) < players else []


def has_common_score(setup: Setup) -> bool:
    """Whether, in some random games, all seats share one changing estimate, and win or lose as one.

    Games that were written before `teams` have no other way to say that they are co-operative.
    """
    values = set()
    for seed in range(TRIAL_GAMES):
        game, rng = setup.start(seeded(seed), None), seeded(seed, 1)
        for _ in range(TRIAL_MOVES):
            if game.seat == NOBODY:
                break
            game.apply(game.seat, game.random_move(game.seat, rng))
            estimates = {game.estimate(seat) for seat in range(game.players)}
            if len(estimates) > 1 or 0 < len(game.winners()) < game.players:
                return False
            values |= estimates
    return len(values) > 1


def introduction(teams: list[list[int]]) -> str:
    """Returns the log's line that says who plays with whom."""
    if len(teams) == 1:
        return "Everyone plays together, and wins or loses together."
    sides = [listed([who(seat) for seat in team], "and") for team in teams]
    return f"The teams: {', against '.join(sides)}."
