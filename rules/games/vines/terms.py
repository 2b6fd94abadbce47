# playbench: compile
"""A ruleset in plain fields, which all its games share."""

from dataclasses import dataclass
from typing import final

from rules.games.vines.dealer import DealRules
from rules.games.vines.garden import Plot
from rules.games.vines.pieces import Reward, Tile
from rules.games.vines.suns import SunRules


@final
@dataclass
class Terms:
    plot: Plot
    dealing: DealRules
    sun: SunRules
    tiles: list[Tile]
    # Those that may be offered.
    rewards: list[Reward]
    deal_size: int
    deals: int
    thresholds: list[int]
    deals_per_level: int
    offers: int
    turn_limit: int
    # What the bots expect of a tile, in thousandths of a point.
    tile_worth: int
