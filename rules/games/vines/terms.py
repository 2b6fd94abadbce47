# playbench: compile
"""Terms: a ruleset's settings and pieces, copied into plain fields that all its games share."""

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
    # Only the rewards whose kind is in the setting `reward_kinds`.
    rewards: list[Reward]
    deal_size: int
    deals: int
    thresholds: list[int]
    deals_per_level: int
    offers: int
    turn_limit: int
    # The points that bots expect from an average tile, in thousandths.
    tile_worth: int
