"""Reads a Python game's teams."""

from collections.abc import Callable, Iterable
from typing import Any

from rules.engine.state import who
from rules.engine.words import listed

# A number of teams, to which the seats are dealt in turn, or each team's seats.
Teams = int | Iterable[Iterable[int]] | None
TeamsRule = Teams | Callable[[Any, int], Teams]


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


def introduction(teams: list[list[int]]) -> str:
    """Returns the log's line that says who plays with whom."""
    if len(teams) == 1:
        return "Everyone plays together, and wins or loses together."
    sides = [listed([who(seat) for seat in team], "and") for team in teams]
    return f"The teams: {', against '.join(sides)}."
