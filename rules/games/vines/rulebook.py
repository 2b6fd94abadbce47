"""Writes the rulebook, with a variant's own numbers."""

from rules.engine.words import counted
from rules.fields import as_text
from rules.game import Section
from rules.games.vines.box import Contents
from rules.games.vines.pieces import GROUPS, REWARD_KINDS
from rules.games.vines.settings import ObjectRow, VinesSettings
from rules.games.vines.suns import MAX_SUNS
from rules.games.vines.wording import gift_text


def object_rule(row: ObjectRow) -> str:
    points = row.points
    return {
        "fruit": f"{counted(points, 'point')}, unless a wasp takes it",
        "tendril": counted(points, "point"),
        "leaf": f"{points} for a segment's first leaf, {2 * points} for its second, and so on",
        "bud": f"{counted(points, 'point')}, or {row.flower_points} if it blooms in the sun",
        "aphid": "cancels all the leaves of its segment",
        "wasp": "cancels one fruit of its segment",
        "bird": "clears its segment of aphids and wasps",
    }[row.effect]


def _growing(box: Contents) -> list[str]:
    settings, step = box.settings, box.settings.angle_step
    furthest = settings.max_turn // step * step
    turning = (
        f"turned up to {furthest}° either way in steps of {step}°" if furthest else "straight on"
    )
    barred = "the plant or the ground"
    if settings.use_obstacles:
        barred = f"the plant, the ground or an obstacle (the garden has {len(box.obstacles)})"
    return [
        f"You start with one open end on the ground, and {counted(settings.deals, 'deal')} of "
        f"{counted(settings.deal_size, 'tile')}. Place a deal's tiles in any order, then take the "
        "next deal.",
        f"Put a tile on an open end, {turning}. Its stems may not touch {barred}. A tile is about "
        f"1 unit long and a stem {as_text(settings.stem_width)} wide, and only what lies within "
        "that width of the joint may touch. Leaves, fruit and the like may overlap anything.*",
        "A branch leaves two or three open ends, and a finisher none. Where an end has room for no "
        "tile at all, a finisher may cap it without its stem, and its objects still count.*",
        "A tile that fits nowhere is discarded. It stays in your hand while you can place another, "
        "which may make room for it.*",
    ]


def _sun(settings: VinesSettings) -> list[str]:
    where = (
        f"within {as_text(settings.sun_reach)} units of an end that has room"
        if settings.sun_spawn == "near_ends"
        else f"anywhere in the box around the plant, or {as_text(settings.sun_margin)} units beyond"
    )
    return [
        f"The garden starts with {counted(settings.suns, 'sun spot')}. A bud blooms if, as you "
        "place it, the point where it joins its stem lies in a spot.* That spot then moves. "
        f"A spot also moves after {counted(settings.sun_lifetime, 'deal')}.",
        f"A spot has a radius of {as_text(settings.sun_radius)} units. It appears {where}, and "
        f"{as_text(settings.sun_spacing)} units from the others if there is room.",
    ]


def _levels(box: Contents) -> list[str]:
    settings, offered = box.settings, box.offered()
    if not settings.thresholds:
        return ["This variant has no levels, and so no rewards."]
    gifts = (
        f"{row.name} ({gift_text(REWARD_KINDS.index(row.kind), row.amount)})" for row in offered
    )
    return [
        f"You gain a level at each of these scores: {', '.join(map(str, settings.thresholds))}. "
        f"It grants {counted(settings.deals_per_level, 'more deal')}, and your pick from "
        f"{counted(min(settings.offers, len(offered)), 'reward')} drawn from these: "
        f"{', '.join(gifts)}.",
        f"More sun spots stay for the whole game, up to {MAX_SUNS} in all. Special tiles go on top "
        "of your stack. Tiles that do not fill a deal make a short last one.*",
    ]


def _dealing(settings: VinesSettings) -> list[str]:
    if settings.dealer == "batch":
        mix = ("{} to {} {}".format(*settings.per_batch(group), group) for group in GROUPS)
        source = f"Tiles come in shuffled batches of {settings.batch_size}: {', '.join(mix)}."
    else:
        mix = (f"{group} {' to '.join(map(str, settings.curve(group)))}" for group in GROUPS)
        source = (
            "Each tile is drawn alone. Over the first "
            f"{settings.curve_deals} deals, the groups' odds run: {', '.join(mix)}."
        )
    rules = [
        source,
        f"No finisher is dealt while you have fewer than {settings.finisher_min_ends} open ends, "
        "and a deal holds fewer finishers than you have open ends. Those held back wait face up* "
        "on top of the stack.",
    ]
    if settings.throw_a_bone:
        rules.append(
            "The last deal always holds a tile that closes a segment. If need be, a separator "
            "takes the place of its last tile, which goes back on the stack.*"
        )
    return rules


def rulebook(box: Contents) -> list[Section]:
    settings = box.settings
    return [
        Section(
            "Goal",
            ["Grow one plant, tile by tile, for the highest score. Points earn you more tiles."],
        ),
        Section("Growing", _growing(box)),
        Section(
            "Scoring",
            [
                "A segment is the run of tiles since the root, or since the last separator or "
                "branch. A separator, a branch or a finisher closes it, and it scores at once, "
                "with the objects of the closing tile.* A segment that stays open scores nothing.",
                *(f"{row.name}: {object_rule(row)}." for row in box.objects),
                "Where fruits differ, a wasp takes the best.*",
            ],
        ),
        Section("Sun", _sun(settings)),
        Section("Levels", _levels(box)),
        Section("Dealing", _dealing(settings)),
        Section(
            "The end",
            [
                "The game ends when your tiles run out. It also ends when no open end has room for "
                "any tile of the game and you hold no finisher: then you lose the rest of the "
                f"stack. After {counted(settings.turn_limit, 'tile')} it is cut off."
            ],
        ),
        Section(
            "Credit",
            [
                "Vines was designed by Kate Killick, who also set the objects' usual values. The "
                "tiles, the pictures, the other numbers and the rulings marked * are Playbench's."
            ],
        ),
    ]
