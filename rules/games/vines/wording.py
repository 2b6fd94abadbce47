# playbench: compile
"""Moves and their results in words."""

from rules.engine.words import counted
from rules.games.vines.pieces import SPECIALS, SUNS, Reward, Tile
from rules.games.vines.segments import Segment


def tile_names(tiles: list[Tile]) -> str:
    return ", ".join([tile.name for tile in tiles])


def turn_text(turn: int) -> str:
    if not turn:
        return "straight on"
    return f"{abs(turn)}° to the {'left' if turn < 0 else 'right'}"


def gift_text(kind: int, amount: int) -> str:
    if kind == SUNS:
        return counted(amount, "more sun spot")
    return counted(amount, "special tile" if kind == SPECIALS else "more tile")


def reward_text(reward: Reward) -> str:
    return f"{reward.name}: {gift_text(reward.kind, reward.amount)}"


def score_text(segment: Segment) -> str:
    sources: list[tuple[int, str]] = [
        (segment.fruit, "fruit"),
        (segment.tendrils, "tendrils"),
        (segment.leaves, "leaves"),
        (segment.buds, "flowers"),
    ]
    parts = ", ".join([f"{points} for {source}" for points, source in sources if points])
    text = f"The segment scores {segment.points}{': ' if parts else ''}{parts}."
    return f"{text} Bugs ate {segment.lost}." if segment.lost else text
