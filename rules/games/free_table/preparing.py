"""Builds the `Setup` that a variant's games share."""

from rules.games.free_table.box import Contents
from rules.games.free_table.designs import dressed_designs
from rules.games.free_table.equipment import Equipment
from rules.games.free_table.state import FreeSetup


def set_up(box: Contents, players: int) -> FreeSetup:
    return FreeSetup(Equipment(box, players, dressed_designs(box)))
