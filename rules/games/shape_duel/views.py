# playbench: compile
"""What a viewer sees of the game."""

from typing import Any

from mypy_extensions import i64

from rules.engine.state import NOBODY, REFEREE, State
from rules.games.shape_duel.stack import Stack


def view_of(state: State, stacks: list[Stack], viewer: i64) -> dict[str, Any]:
    view: dict[str, Any] = {
        "turns": state.turns,
        "stacks": [stack.size for stack in stacks],
        "turned_up": None if state.seat == NOBODY else stacks[state.seat].cards()[0].shown(),
    }
    if viewer == REFEREE:
        view["cards"] = [[card.shown() for card in stack.cards()] for stack in stacks]
    return view
