"""Why settings and sheets that are each valid may make no game together."""

from collections.abc import Iterator

from rules.games.vines.garden import sown
from rules.games.vines.pieces import FINISHER, GROUPS
from rules.games.vines.preparing import Parts, object_key, rules_of
from rules.games.vines.settings import OBJECTS, OBSTACLES, REWARDS, TILES
from rules.games.vines.tracing import flaw, length
from rules.problems import Problem, quoted, suggestion

# An end keeps a bit for each shape, in 64.
MAX_ROWS = 60
# These keep a move quick, whatever the plant.
MAX_PLANT = 300


def conflicts(parts: Parts) -> list[Problem]:
    """Each stage may rely on those before it."""
    return (
        list(_sizes(parts))
        or [*_tiles(parts), *_groups(parts), *_batches(parts), *_rewards(parts)]
        or list(_in_play(parts))
    )


def _sizes(parts: Parts) -> Iterator[Problem]:
    sheets = {
        TILES.name: len(parts.tiles),
        OBJECTS.name: len(parts.objects),
        OBSTACLES.name: len(parts.obstacles),
        REWARDS.name: len(parts.rewards),
    }
    for sheet, rows in sheets.items():
        if rows > MAX_ROWS:
            yield Problem(f"It has {rows:,} rows, over the limit of {MAX_ROWS}.", sheet=sheet)


def _tiles(parts: Parts) -> Iterator[Problem]:
    known: set[str] = set()
    for item in parts.objects:
        if object_key(item.name) in known:
            message = f"Two objects are named {quoted(item.name)}."
            yield Problem(message, sheet=OBJECTS.name, column="name")
        known.add(object_key(item.name))
    for row in parts.tiles:
        if found := flaw(row.stems, length(parts.settings.stem_width)):
            yield Problem(f"In {quoted(row.name)}: {found}", sheet=TILES.name, column="stems")
        for name in row.objects:
            if object_key(name) not in known:
                hint = suggestion(name, sorted(known))
                message = f"In {quoted(row.name)}: There is no object {quoted(name)}. {hint}"
                yield Problem(message, sheet=TILES.name, column="objects")


def _groups(parts: Parts) -> Iterator[Problem]:
    settings = parts.settings
    for group in GROUPS:
        if any(row.group == group for row in parts.tiles):
            continue
        needs = {
            f"{group}_per_batch": settings.dealer == "batch" and any(settings.per_batch(group)),
            f"{group}_chance": settings.dealer == "chance" and any(settings.curve(group)),
            "throw_a_bone": group == "separator" and settings.throw_a_bone,
            "reward_kinds": group == "special"
            and any(row.kind == "specials" for row in parts.offered()),
        }
        for setting in (name for name, needed in needs.items() if needed):
            yield Problem(f"It needs a {group} tile, and the tiles sheet has none.", setting)


def _batches(parts: Parts) -> Iterator[Problem]:
    settings, size = parts.settings, parts.settings.batch_size
    if settings.dealer != "batch":
        return
    fewest, most = (sum(settings.per_batch(group)[end] for group in GROUPS) for end in (0, 1))
    if not fewest <= size <= most:
        message = f"The groups' limits make batches of {fewest} to {most} tiles, not {size}."
        yield Problem(message, "batch_size")
    if 2 * settings.finisher_per_batch[1] > size:
        yield Problem("At most half of a batch may be finishers.", "finisher_per_batch")


def _rewards(parts: Parts) -> Iterator[Problem]:
    settings, offered = parts.settings, parts.offered()
    if not offered:
        yield Problem("The rewards sheet has no row of these kinds.", "reward_kinds")
    gift = max((row.amount for row in offered if row.kind != "suns"), default=0)
    level = settings.deals_per_level * settings.deal_size + gift
    most = settings.deals * settings.deal_size + len(settings.thresholds) * level
    if most > MAX_PLANT:
        message = (
            f"With every level and reward, the plant could grow to {most:,} tiles, over the limit "
            f"of {MAX_PLANT}. Lower deals, deal_size or deals_per_level, or drop a threshold."
        )
        yield Problem(message, "deals")


def _in_play(parts: Parts) -> Iterator[Problem]:
    rules = rules_of(parts)
    for deal in range(0 if rules.dealing.in_batches else rules.dealing.curve_deals):
        weights = rules.dealing.chances(deal)
        if not any(weights):
            yield Problem(f"In deal {deal + 1}, every group's chance is 0.", "plain_chance")
            break
        if 2 * weights[FINISHER] > sum(weights):
            message = f"In deal {deal + 1}, more than half of the tiles would be finishers."
            yield Problem(message, "finisher_chance")
            break
    garden = sown(rules.plot)
    for tile in rules.tiles:
        if not garden.fits(garden.ends[0], tile.shape):
            blame = OBSTACLES if rules.plot.obstacles else TILES
            message = f"{quoted(tile.name)} has no room on the root, where every tile must fit."
            yield Problem(message, sheet=blame.name)
            break
