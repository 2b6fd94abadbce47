"""Reads a ruleset into the game's contents, and turns its rows into tiles and obstacles."""

from dataclasses import dataclass
from functools import lru_cache
from math import isqrt

from rules.games.vines.geometry import Obstacle, Point, heading_of, squared
from rules.games.vines.pieces import (
    EFFECTS,
    GROUPS,
    Item,
    Shape,
    Sprig,
    Stem,
    Tile,
)
from rules.games.vines.settings import (
    OBJECTS,
    OBSTACLES,
    REWARDS,
    TILES,
    ObjectRow,
    ObstacleRow,
    RewardRow,
    TileRow,
    VinesSettings,
)
from rules.games.vines.tracing import length, stems_of
from rules.rulesets import Ruleset
from rules.sheets.sheet import face_key, row_keys

# Icons for rows that name none. Leaves, tendrils and buds have drawings of their own.
_ICONS = {"fruit": "🍇", "aphid": "🐛", "wasp": "🐝", "bird": "🐦"}

_LEAN = 62


@dataclass(frozen=True)
class Contents:
    settings: VinesSettings
    tiles: tuple[TileRow, ...]
    objects: tuple[ObjectRow, ...]
    obstacles: tuple[ObstacleRow, ...]
    rewards: tuple[RewardRow, ...]

    def offered(self) -> list[RewardRow]:
        return [row for row in self.rewards if row.kind in self.settings.reward_kinds]


def box_of(ruleset: Ruleset) -> Contents:
    return Contents(
        ruleset.typed_settings(VinesSettings),
        ruleset.rows(TILES.name, TileRow),
        ruleset.rows(OBJECTS.name, ObjectRow),
        ruleset.rows(OBSTACLES.name, ObstacleRow),
        ruleset.rows(REWARDS.name, RewardRow),
    )


def object_key(name: str) -> str:
    return "_".join(name.casefold().split())


def item_of(row: ObjectRow) -> Item:
    icon, effect = row.icon or _ICONS.get(row.effect, ""), EFFECTS.index(row.effect)
    item = Item(row.name, icon, effect, row.points)
    if row.effect == "bud":
        item.flower = Item(row.name, icon, effect, row.flower_points)
    return item


def _sprigs(items: list[Item], stems: list[Stem]) -> list[Sprig]:
    """Places a tile's objects: shared among its stems, evenly spaced, on alternate sides."""
    sprigs = []
    for index, item in enumerate(items):
        place, number = divmod(index, len(stems))
        beads, sharing = stems[number].beads, len(items[number :: len(stems)])
        # A branch's objects keep clear of its fork.
        first = len(beads) // 3 if len(stems) > 1 else 0
        at = max(1, first + (len(beads) - 1 - first) * (place + 1) // (sharing + 1))
        heading = heading_of(beads[at].x - beads[at - 1].x, beads[at].y - beads[at - 1].y)
        outwards = -1 if beads[-1].x > 0 and len(stems) == 1 else 1
        sprigs.append(Sprig(item, beads[at], heading + _LEAN * outwards * (-1) ** place))
    return sprigs


@lru_cache(32)
def tiles_of(rows: tuple[TileRow, ...], objects: tuple[ObjectRow, ...], width: int) -> list[Tile]:
    items = {object_key(row.name): item_of(row) for row in objects}
    shapes: dict[tuple[float, ...], Shape] = {}
    tiles = []
    for index, (row, key) in enumerate(zip(rows, row_keys(row.name for row in rows), strict=True)):
        stems = stems_of(row.stems, width)
        # The furthest bead's distance, plus a margin for rounding here and when the tile turns.
        reach = isqrt(max(squared(bead.x, bead.y) for stem in stems for bead in stem.beads)) + 3
        shape = shapes.setdefault(row.stems, Shape(len(shapes), stems, reach))
        sprigs = _sprigs([items[object_key(name)] for name in row.objects], stems)
        face, group = face_key(TILES.name, key), GROUPS.index(row.group)
        tiles.append(Tile(index, face, row.name, group, shape, sprigs, row.weight))
    return tiles


def obstacle_of(row: ObstacleRow) -> Obstacle:
    center, half = Point(length(row.x), length(row.y)), length(row.width) // 2
    if row.shape == "circle":
        return Obstacle(row.name, center, 0, 0, half)
    return Obstacle(row.name, center, half, length(row.height or row.width) // 2, 0)
