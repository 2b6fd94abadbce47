"""Builds the Terms and the VinesSetup that all games of one ruleset share."""

from rules.games.vines.box import Contents, obstacle_of, tiles_of
from rules.games.vines.dealer import DealRules
from rules.games.vines.estimate import POINT
from rules.games.vines.garden import Plot
from rules.games.vines.pieces import (
    GROUPS,
    REWARD_KINDS,
    Reward,
)
from rules.games.vines.state import VinesSetup
from rules.games.vines.suns import SunRules
from rules.games.vines.terms import Terms
from rules.games.vines.tracing import length


def terms_of(box: Contents) -> Terms:
    settings = box.settings
    width, step = length(settings.stem_width), settings.angle_step
    tiles = tiles_of(box.tiles, box.objects, width)
    furthest = settings.max_turn // step * step
    plot = Plot(
        width,
        list(range(-furthest, furthest + 1, step)),
        list(dict.fromkeys(tile.shape for tile in tiles)),
        [obstacle_of(row) for row in box.obstacles if settings.use_obstacles],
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
        for index, row in enumerate(box.rewards)
        if row.kind in settings.reward_kinds
    ]
    worth = sum(tile.worth * tile.weight for tile in tiles) * POINT
    return Terms(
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
        # One point is added because leaves in one segment score more than each would alone.
        tile_worth=POINT + worth // sum(tile.weight for tile in tiles),
    )


def set_up(box: Contents, players: int) -> VinesSetup:
    return VinesSetup(terms_of(box))
