# playbench: compile
"""Estimates what a plant may still score, for the bots. No rule depends on it.

Values are whole thousandths of a point, so that bots choose alike on every machine.
"""

from typing import Final

from mypy_extensions import i64

from rules.games.vines.garden import Garden
from rules.games.vines.geometry import UNIT, squared
from rules.games.vines.pieces import Tile
from rules.games.vines.suns import Sun

POINT: Final = 1000
# The percent of tiles assumed to close a segment, and the most percent of an open segment's points
# that the estimate counts.
CLOSERS: Final = 30
KEPT: Final = 92
# Each leaf of an open segment is worth LEAF_GROWTH more per tile to come, up to LEAF_TILES.
LEAF_GROWTH: Final = 120
LEAF_TILES: Final = 12
# A sun spot is worth SUN_YIELD per tile to come, plus SUN_NEAR if within one unit of an end.
SUN_YIELD: Final = 120
SUN_NEAR: Final = 800
AMPLE_ROOM: Final = 12


def estimate_of(
    garden: Garden, hand: list[Tile], stack: i64, tile_worth: i64, suns: list[Sun]
) -> i64:
    tiles: i64 = stack + len(hand)
    closers = stack * CLOSERS
    coming = stack * tile_worth + tiles * len(suns) * SUN_YIELD
    for tile in hand:
        coming += tile_worth // 2 + tile.worth * POINT // 2
        if tile.closes:
            closers += 100

    room: i64 = 0
    best: i64 = 0
    others: i64 = 0
    other_count: i64 = 0
    for end in garden.ends:
        openness = garden.openness(end)
        room += openness
        segment = end.segment
        worth = segment.points * POINT
        if not openness:
            worth //= 3
        elif not segment.aphids:
            worth += segment.leaf_count * LEAF_GROWTH * min(tiles, i64(LEAF_TILES))
        if worth:
            others += min(best, worth)
            other_count += 1
            best = max(best, worth)
    # The first closing tile goes to the best segment, and the others share the rest.
    kept: i64 = KEPT
    ripening = best * min(kept, closers)
    if other_count > 1 and closers > 100:
        ripening += others * min(kept, (closers - 100) // (other_count - 1))

    # A cramped plant may be boxed in, and lose all that is to come.
    room = min(room, i64(AMPLE_ROOM))
    coming -= coming // (2 + room * room)
    return coming + ripening // 100 + (_sunshine(garden, suns) if tiles > 1 else 0)


def _sunshine(garden: Garden, suns: list[Sun]) -> i64:
    total: i64 = 0
    for sun in suns:
        nearest: i64 = 1 << 50
        for end in garden.ends:
            if end.openness:
                nearest = min(nearest, squared(sun.x - end.x, sun.y - end.y))
        total += SUN_NEAR * UNIT * UNIT // max(nearest, i64(UNIT * UNIT))
    return total
