"""Lists the unpaired halves of each set in play, for the generator to pair into dominoes."""

import math
from collections.abc import Sequence
from fractions import Fraction

from rules.games.theme_parque.generator import Batch
from rules.games.theme_parque.grid import MAX_DOMINOES
from rules.games.theme_parque.pieces import PATH_NAMES, SHAPES, TRACK, Half, Item
from rules.games.theme_parque.settings import EXPANSIONS, ITEMS, ItemRow, ParqueSettings
from rules.problems import Problem, Refused

_SETS = ("base", *EXPANSIONS)


def shares(total: int, weights: Sequence[float]) -> list[int]:
    """Splits `total` into integers in these proportions, rounding the largest remainders up."""
    whole = [round(weight * 10_000) for weight in weights]
    parts = [divmod(total * weight, sum(whole)) for weight in whole]
    spare = total - sum(part for part, _ in parts)
    lucky = sorted(range(len(parts)), key=lambda place: -parts[place][1])[:spare]
    return [part + (place in lucky) for place, (part, _) in enumerate(parts)]


def _path_count(settings: ParqueSettings, halves: list[Half]) -> int:
    """Returns how many path halves a set gets, rounded so that its halves make whole dominoes."""
    tracks = sum(half.kind == TRACK for half in halves)
    wanted = Fraction(repr(settings.paths_per_item)) * (len(halves) - tracks)
    count = math.floor(wanted) + (settings.track_paths if tracks else 0)
    return count + (count + len(halves)) % 2


def _paths(settings: ParqueSettings, items: list[Item], total: int, dead_ends: int) -> list[Half]:
    halves = []
    for item, count in zip(items, shares(total, settings.path_mix), strict=False):
        shapes = shares(count, settings.shape_mix)
        if shapes[0] < (least := min(dead_ends, count)):
            shapes = [least, *shares(count - least, settings.shape_mix[1:])]
        for shape, copies in zip(SHAPES, shapes, strict=True):
            halves += [item.half(shape)] * copies
    return halves


def _doubles(settings: ParqueSettings, sets: list[list[Half]]) -> list[int]:
    """Returns how many dominoes with two scorable halves each set must have.

    Each set takes its share, and those with halves to spare make up for those with too few.
    """
    share = Fraction(repr(settings.double_scorable))
    most = [sum(half.item.scorable for half in halves) // 2 for halves in sets]
    needed = math.ceil(share * sum(map(len, sets)) / 2)
    if needed > sum(most):
        message = (
            f"That asks for {needed} dominoes with two scorable halves, and the attractions and "
            f"stalls make only {sum(most)}."
        )
        raise Refused(Problem(message, setting="double_scorable"))
    doubles = [
        min(math.ceil(share * len(halves) / 2), limit)
        for halves, limit in zip(sets, most, strict=True)
    ]
    for place, limit in enumerate(most):
        doubles[place] = min(doubles[place] + max(needed - sum(doubles), 0), limit)
    return doubles


def batches(settings: ParqueSettings, rows: Sequence[ItemRow], items: list[Item]) -> list[Batch]:
    sets: dict[str, list[Half]] = {}
    for row, item in zip(rows, items[len(PATH_NAMES) :], strict=True):
        if row.set == "base" or row.set in settings.expansions:
            sets.setdefault(row.set, []).extend([item.half(item.shape())] * row.copies)
    sets = {name: sets[name] for name in _SETS if name in sets}
    if not sets:
        message = "No row is in the base set or in an expansion that is switched on."
        raise Refused(Problem(message, sheet=ITEMS.name))
    paths = {name: _path_count(settings, halves) for name, halves in sets.items()}
    if (size := (sum(paths.values()) + sum(map(len, sets.values()))) // 2) > MAX_DOMINOES:
        message = f"The deck would hold {size:,} dominoes, over the limit of {MAX_DOMINOES}."
        raise Refused(Problem(message, sheet=ITEMS.name))
    for name, halves in sets.items():
        dead_ends = settings.min_dead_ends if name == "base" else 0
        halves += _paths(settings, items, paths[name], dead_ends)
    doubles = _doubles(settings, list(sets.values()))
    return [
        Batch(_SETS.index(name), halves, count)
        for (name, halves), count in zip(sets.items(), doubles, strict=True)
    ]
