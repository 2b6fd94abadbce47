"""Copies a ruleset into the plain pieces that play uses."""

from dataclasses import dataclass
from functools import lru_cache
from math import isqrt

from rules.games.vines.dealer import DealRules
from rules.games.vines.garden import Plot
from rules.games.vines.geometry import Obstacle, Point, squared
from rules.games.vines.outlook import POINT
from rules.games.vines.pieces import (
    EFFECTS,
    GROUPS,
    REWARD_KINDS,
    Item,
    Reward,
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
from rules.games.vines.state import Rules
from rules.games.vines.suns import SunRules
from rules.games.vines.tracing import heading_of, length, stems_of
from rules.rulesets import Ruleset
from rules.sheets.sheet import face_key, row_keys

# For rows with no icon. Leaves, tendrils and buds have drawings of their own.
_ICONS = {"fruit": "🍇", "aphid": "🐛", "wasp": "🐝", "bird": "🐦"}
_LEAN = 62


@dataclass(frozen=True)
class Parts:
    settings: VinesSettings
    tiles: tuple[TileRow, ...]
    objects: tuple[ObjectRow, ...]
    obstacles: tuple[ObstacleRow, ...]
    rewards: tuple[RewardRow, ...]

    @classmethod
    def of(cls, ruleset: Ruleset) -> "Parts":
        return cls(
            ruleset.typed_settings(VinesSettings),
            ruleset.rows(TILES.name, TileRow),
            ruleset.rows(OBJECTS.name, ObjectRow),
            ruleset.rows(OBSTACLES.name, ObstacleRow),
            ruleset.rows(REWARDS.name, RewardRow),
        )

    def offered(self) -> list[RewardRow]:
        return [row for row in self.rewards if row.kind in self.settings.reward_kinds]


def object_key(name: str) -> str:
    return "_".join(name.casefold().split())


def item_of(row: ObjectRow) -> Item:
    icon, effect = row.icon or _ICONS.get(row.effect, ""), EFFECTS.index(row.effect)
    item = Item(row.name, icon, effect, row.points)
    if row.effect == "bud":
        item.flower = Item(row.name, icon, effect, row.flower_points)
    return item


def _sprigs(items: list[Item], stems: list[Stem]) -> list[Sprig]:
    """Dealt out among the stems, spaced evenly along each, on alternate sides."""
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
        # Rounded up, with what turning may add.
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


def rules_of(parts: Parts) -> Rules:
    settings = parts.settings
    width, step = length(settings.stem_width), settings.angle_step
    tiles = tiles_of(parts.tiles, parts.objects, width)
    furthest = settings.max_turn // step * step
    plot = Plot(
        width,
        list(range(-furthest, furthest + 1, step)),
        list(dict.fromkeys(tile.shape for tile in tiles)),
        [obstacle_of(row) for row in parts.obstacles if settings.use_obstacles],
    )
    dealing = DealRules(
        tiles=[[tile for tile in tiles if GROUPS[tile.group] == group] for group in GROUPS],
        in_batches=settings.dealer == "batch",
        batch_size=settings.batch_size,
        fewest=[settings.per_batch(group)[0] for group in GROUPS],
        most=[settings.per_batch(group)[1] for group in GROUPS],
        curves=[list(settings.curve(group)) for group in GROUPS],
        curve_deals=settings.curve_deals,
        finisher_min_ends=settings.finisher_min_ends,
        throw_a_bone=settings.throw_a_bone,
    )
    sun = SunRules(
        count=settings.suns,
        radius=length(settings.sun_radius),
        lifetime=settings.sun_lifetime,
        spacing=length(settings.sun_spacing),
        near_ends=settings.sun_spawn == "near_ends",
        reach=length(settings.sun_reach),
        margin=length(settings.sun_margin),
    )
    rewards = [
        Reward(index, row.name, REWARD_KINDS.index(row.kind), row.amount, row.weight)
        for index, row in enumerate(parts.rewards)
        if row.kind in settings.reward_kinds
    ]
    worth = sum(tile.worth * tile.weight for tile in tiles) * POINT
    return Rules(
        plot=plot,
        dealing=dealing,
        sun=sun,
        tiles=tiles,
        rewards=rewards,
        deal_size=settings.deal_size,
        deals=settings.deals,
        thresholds=list(settings.thresholds),
        deals_per_level=settings.deals_per_level,
        offers=settings.offers,
        turn_limit=settings.turn_limit,
        # Leaves in a row give more than each would alone.
        tile_worth=POINT + worth // sum(tile.weight for tile in tiles),
    )
