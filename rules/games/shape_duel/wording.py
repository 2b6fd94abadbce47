# playbench: compile
"""Builds the text and details of a fight's event in the log."""

from typing import Any

from rules.engine.state import who
from rules.games.shape_duel.fight import (
    ATTACKER,
    ESCAPE,
    POINT,
    RESULT_NAMES,
    STANDOFF,
    Card,
    Story,
)


def _points(value: int) -> str:
    return f"{value // POINT}.{value % POINT:04d}".rstrip("0").rstrip(".")


def fight_text(seats: list[int], cards: list[Card], story: Story, result: int) -> str:
    opening = f"{who(seats[0])}'s {cards[0].name} attacks {who(seats[1])}'s {cards[1].name}"
    if result == ESCAPE:
        return f"{opening}, which escapes."
    values = f"{_points(story.attack)} against {_points(story.defense)}"
    if result == STANDOFF:
        return f"{opening}: {values}. Each keeps their card."
    winner = 0 if result == ATTACKER else 1
    return f"{opening}: {values}. {who(seats[winner])} takes {cards[1 - winner].name}."


def fight_details(seats: list[int], cards: list[Card], story: Story, result: int) -> dict[str, Any]:
    fought = result != ESCAPE
    return {
        "attacker": seats[0],
        "defender": seats[1],
        "attacking_card": cards[0].shown(),
        "defending_card": cards[1].shown(),
        "rolls": story.rolls,
        "attack": story.attack / POINT if fought else None,
        "defense": story.defense / POINT if fought else None,
        "result": RESULT_NAMES[result],
    }
