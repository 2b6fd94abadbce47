"""Picks the games that a report links to. Ties go to the earliest, however the run was split."""

from collections.abc import Mapping

import numpy as np

from rules.engine.usage import Usage
from simulations.play.plans import WATCHED_SEEDS
from simulations.play.tallies import Column, Tally

Examples = dict[str, list[float]]
# A game's number, and which rotation of the bots played it.
Example = dict[str, int]


def _lowest(values: Column, first: int) -> list[float] | None:
    rank = np.fmin.reduce(values, axis=None)
    if np.isnan(rank):
        return None
    game, rotation = divmod(int((rank == values.T).argmax()), len(values))
    return [float(rank), first + game, rotation]


def game_examples(named: Mapping[str, Column], first: int) -> Examples:
    """Finds the games with each column's least and greatest value, and one of each length.

    The arrays in `named` have the shape (rotations, seeds).
    """
    found: Examples = {}
    for name, values in named.items():
        for end, sign in (("least", 1), ("most", -1)):
            if example := _lowest(sign * values, first):
                found[f"{end}.{name}"] = example
    # The median is known only at the end, so one early game of each length is kept.
    for game, lengths in enumerate(named["turns"].T[: max(0, WATCHED_SEEDS - first)].tolist()):
        for rotation, turns in enumerate(lengths):
            found.setdefault(f"turns.{int(turns)}", [turns, first + game, rotation])
    return found


def component_examples(usage: Usage, rotation: int) -> Examples:
    return {
        f"{kind}.{component}": [0, int(game), rotation]
        for component, use in enumerate(usage.uses)
        for kind, game in (("won", use.first_won), ("unused", use.first_unused))
        if game >= 0
    }


def example(tally: Tally, name: str) -> Example:
    _, game, rotation = tally.examples[name]
    return {"game": int(game), "rotation": int(rotation)}


def by_length(tally: Tally, median: float) -> dict[str, Example]:
    lengths = (int(each[0]) for name, each in tally.examples.items() if name.startswith("turns."))
    nearest = min(lengths, key=lambda turns: (abs(turns - median), turns))
    names = {"shortest": "least.turns", "typical": f"turns.{nearest}", "longest": "most.turns"}
    return {
        word: example(tally, name) | {"turns": abs(int(tally.examples[name][0]))}
        for word, name in names.items()
    }
