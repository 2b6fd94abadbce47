"""Finds settings and sheets that are each valid, but together make no playable game."""

from collections.abc import Iterator

from rules.games.vines.box import Contents, box_of, object_key
from rules.games.vines.garden import sown
from rules.games.vines.pieces import BRANCH, FINISHER, GROUPS
from rules.games.vines.preparing import terms_of
from rules.games.vines.settings import OBJECTS, OBSTACLES, REWARDS, TILES
from rules.games.vines.tracing import flaw, length
from rules.problems import Problem, quoted, suggestion, too_many
from rules.rulesets import Ruleset

# An End keeps one bit for each shape in a 64-bit int, which limits the rows of a sheet.
MAX_ROWS = 60
# These limits keep every move quick, however the plant grows.
MAX_PLANT = 300
MAX_EFFORT = 8_000_000


def conflicts(ruleset: Ruleset, players: int) -> list[Problem]:
    """Returns the problems of the first stage that has any. Later stages rely on earlier ones."""
    box = box_of(ruleset)
    return (
        list(_sizes(box))
        or [*_tiles(box), *_groups(box), *_batches(box), *_rewards(box)]
        or list(_in_play(box))
    )


def _sizes(box: Contents) -> Iterator[Problem]:
    sheets = {
        TILES.name: len(box.tiles),
        OBJECTS.name: len(box.objects),
        OBSTACLES.name: len(box.obstacles),
        REWARDS.name: len(box.rewards),
    }
    for sheet, rows in sheets.items():
        yield from too_many(sheet, rows, MAX_ROWS)


def _tiles(box: Contents) -> Iterator[Problem]:
    known: set[str] = set()
    for item in box.objects:
        if object_key(item.name) in known:
            message = f"Two objects are named {quoted(item.name)}."
            yield Problem(message, sheet=OBJECTS.name, column="name")
        known.add(object_key(item.name))
    for row in box.tiles:
        if found := flaw(row.stems, length(box.settings.stem_width)):
            yield Problem(f"In {quoted(row.name)}: {found}", sheet=TILES.name, column="stems")
        for name in row.objects:
            if object_key(name) not in known:
                hint = suggestion(name, sorted(known))
                message = f"In {quoted(row.name)}: There is no object {quoted(name)}. {hint}"
                yield Problem(message, sheet=TILES.name, column="objects")


def _groups(box: Contents) -> Iterator[Problem]:
    settings = box.settings
    for group in GROUPS:
        if any(row.group == group for row in box.tiles):
            continue
        needs = {
            f"{group}_per_batch": settings.dealer == "batch" and any(settings.per_batch(group)),
            f"{group}_chance": settings.dealer == "chance" and any(settings.curve(group)),
            "throw_a_bone": group == "separator" and settings.throw_a_bone,
            "reward_kinds": group == "special"
            and any(row.kind == "specials" for row in box.offered()),
        }
        for setting in (name for name, needed in needs.items() if needed):
            yield Problem(f"It needs a {group} tile, and the tiles sheet has none.", setting)


def _batches(box: Contents) -> Iterator[Problem]:
    settings, size = box.settings, box.settings.batch_size
    if settings.dealer != "batch":
        return
    fewest, most = (sum(settings.per_batch(group)[end] for group in GROUPS) for end in (0, 1))
    if not fewest <= size <= most:
        message = f"The groups' limits make batches of {fewest} to {most} tiles, not {size}."
        yield Problem(message, "batch_size")
    if 2 * settings.finisher_per_batch[1] > size:
        yield Problem("At most half of a batch may be finishers.", "finisher_per_batch")


def _largest_plant(box: Contents) -> int:
    settings = box.settings
    gift = max((row.amount for row in box.offered() if row.kind != "suns"), default=0)
    level = settings.deals_per_level * settings.deal_size + gift
    return settings.deals * settings.deal_size + len(settings.thresholds) * level


def _rewards(box: Contents) -> Iterator[Problem]:
    if not box.offered():
        yield Problem("The rewards sheet has no row of these kinds.", "reward_kinds")
    if (most := _largest_plant(box)) > MAX_PLANT:
        message = (
            f"With every level and reward, the plant could grow to {most:,} tiles, over the limit "
            f"of {MAX_PLANT}. Lower deals, deal_size or deals_per_level, or drop a threshold."
        )
        yield Problem(message, "deals")


def _in_play(box: Contents) -> Iterator[Problem]:
    terms = terms_of(box)
    for deal in range(0 if terms.dealing.in_batches else terms.dealing.curve_deals):
        weights = terms.dealing.chances(deal)
        if not any(weights):
            yield Problem(f"In deal {deal + 1}, every group's chance is 0.", "plain_chance")
            break
        if 2 * weights[FINISHER] > sum(weights):
            message = f"In deal {deal + 1}, more than half of the tiles would be finishers."
            yield Problem(message, "finisher_chance")
            break
    garden = sown(terms.plot)
    for tile in terms.tiles:
        if not garden.fits(garden.ends[0], tile.shape):
            blame = OBSTACLES if terms.plot.obstacles else TILES
            message = f"{quoted(tile.name)} has no room on the root, where every tile must fit."
            yield Problem(message, sheet=blame.name)
            break


def effort(box: Contents) -> int:
    """Estimates how many beads are tested to list one deal's moves, on the largest plant."""
    terms = terms_of(box)
    plot, dealing = terms.plot, terms.dealing
    if dealing.in_batches:
        branches = dealing.most[BRANCH] / dealing.batch_size
    else:
        odds = map(dealing.chances, range(dealing.curve_deals))
        branches = max(weights[BRANCH] / sum(weights) for weights in odds)
    stems = max(len(shape.stems) for shape in plot.shapes)
    ends = 1 + _largest_plant(box) * min(branches, 1) * (stems - 1)
    beads = max(len(shape.beads) for shape in plot.shapes) * (1 + len(plot.obstacles) // 10)
    # An end with no room is tried with every shape, but each of them fails at once.
    return int(ends * len(plot.turns) * (terms.deal_size * beads + 4 * len(plot.shapes)))


def excesses(box: Contents) -> list[Problem]:
    if (tests := effort(box)) <= MAX_EFFORT:
        return []
    message = (
        f"Finding the moves of a large plant would take about {tests:,} tests, over the limit of "
        f"{MAX_EFFORT:,}. Raise angle_step or stem_width, or lower deal_size, deals or the share "
        "of branches."
    )
    return [Problem(message, "angle_step")]
