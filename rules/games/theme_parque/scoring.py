# playbench: compile
"""What an attraction or a stall is worth now, and why."""

from mypy_extensions import i64

from rules.games.theme_parque import effects
from rules.games.theme_parque.grid import NOWHERE, steps_between
from rules.games.theme_parque.park import ENTRANCE, Park, Run
from rules.games.theme_parque.pieces import COMMON, DECORATION, RARE, REGULAR, STALL, TRACK, Item


def worth(park: Park, cell: i64) -> i64:
    item = park.halves[cell].item
    queue = park.queue_of(cell) if item.ride else None
    if _lack(park, cell, item, queue):
        return 0
    return _rate(park, cell, item) * _count(park, cell, item, queue) + _bonus(park, cell, queue)


def reason(park: Park, cell: i64) -> str:
    item = park.halves[cell].item
    queue = park.queue_of(cell) if item.ride else None
    if lack := _lack(park, cell, item, queue):
        return lack
    rate, count = _rate(park, cell, item), _count(park, cell, item, queue)
    if queue is not None:
        lit = "" if count == len(queue.cells) else " with lights"
        text = f"{rate}{' for track' if item.kind == TRACK else ''} × {count} in its queue{lit}"
    elif item.effect == effects.SHARE_OF_ATTRACTION:
        text = f"{rate * count} from the best attraction nearby"
    elif effects.PER_TWIN_ON_PATH <= item.effect <= effects.PER_PAWN_NEARBY:
        text = f"{rate} × {count} counted"
    else:
        text = f"{rate} by a path"
    bonus = _bonus(park, cell, queue)
    if bonus:
        text += f", {'+' if bonus > 0 else ''}{bonus} for decorations"
    return text


def _lack(park: Park, cell: i64, item: Item, queue: Run | None) -> str:
    """Returns why an attraction or a stall scores nothing, or "" if it scores."""
    if item.kind == STALL:
        any_path = park.terms.any_path_serves
        if not _near(park, cell, REGULAR, RARE if any_path else REGULAR):
            return "No path nearby" if any_path else "No regular path nearby"
        return _unmet(park, cell, item)
    if queue is None:
        return "No queue yet"
    if queue.exit == NOWHERE:
        return "Its queue reaches no regular path"
    if item.kind == TRACK and park.runs[cell].open_ended and not park.terms.open_track_percent:
        return "Its track is no closed loop"
    return _unmet(park, cell, item) or _unmet_by_queue(park, item, queue)


def _unmet(park: Park, cell: i64, item: Item) -> str:
    effect, amount = item.effect, item.amount
    if effect == effects.NEEDS_DECORATIONS and _near(park, cell, DECORATION, DECORATION) < amount:
        return "Too few decorations nearby"
    if effect == effects.NEEDS_PATHS and _near(park, cell, REGULAR, REGULAR) < amount:
        return "Too little regular path nearby"
    if effect == effects.NEEDS_QUEUE_NEARBY and _near(park, cell, COMMON, RARE) < amount:
        return "Too little queue nearby"
    if effect == effects.NO_TWIN_NEARBY and _twins_near(park, cell, item):
        return "Another one is nearby"
    if effect == effects.ALONE_NEARBY:
        for other in park.scorables:
            if park.terms.near(cell, other):
                return "An attraction or stall is nearby"
    if effect == effects.ALONE_WITHIN:
        for other in park.scorables:
            if 0 < steps_between(cell, other) <= amount:
                return "An attraction or stall is too close"
    return ""


def _unmet_by_queue(park: Park, item: Item, queue: Run) -> str:
    effect, amount = item.effect, item.amount
    if effect == effects.MIN_QUEUE and len(queue.cells) < amount:
        return "Its queue is too short"
    if effect == effects.MAX_QUEUE and len(queue.cells) > amount:
        return "Its queue is too long"
    if effect == effects.RARE_QUEUE and queue.kind != RARE:
        return "Its queue is not rare"
    if effect == effects.LINKED_TO_ENTRANCE and park.runs[queue.exit] is not park.runs[ENTRANCE]:
        return "Not linked to the entrance"
    if effect == effects.DECORATED_QUEUE:
        decorations = [each for each in park.decorations if _by(park, queue, each.cell)]
        if len(decorations) < amount:
            return "Too few decorations by its queue"
    return ""


def _rate(park: Park, cell: i64, item: Item) -> i64:
    if item.kind != TRACK:
        return item.value
    track = park.runs[cell]
    whole: i64 = item.value * len(track.cells)
    return whole * park.terms.open_track_percent // 100 if track.open_ended else whole


def _count(park: Park, cell: i64, item: Item, queue: Run | None) -> i64:
    """Returns the multiplier of an item's value: its queue's length, or what a stall counts."""
    count: i64 = 0
    if queue is not None:
        for place in queue.cells:
            count += _weight(park, place)
    elif item.effect == effects.PER_TWIN_NEARBY:
        count = _twins_near(park, cell, item)
    elif item.effect == effects.PER_PAWN_NEARBY:
        for pawn in park.pawns:
            if park.terms.near(cell, pawn.cell):
                count += 1
    elif item.effect == effects.SHARE_OF_ATTRACTION:
        for other in park.scorables:
            if park.terms.near(cell, other) and park.halves[other].item.ride:
                count = max(count, worth(park, other) // item.amount)
    elif item.effect == effects.PER_TWIN_ON_PATH:
        count = _stalls_along(park, cell, item)
    elif item.effect == effects.PER_STALL_ON_PATH:
        count = _stalls_along(park, cell, None)
    else:
        count = 1
    return count


def _weight(park: Park, cell: i64) -> i64:
    """Returns how many times a queue cell counts, given the decorations nearby."""
    weight: i64 = 1
    for other in park.decorations:
        if other.item.effect == effects.MULTIPLIES_QUEUE and park.terms.near(cell, other.cell):
            weight = max(weight, other.item.amount)
    return weight


def _bonus(park: Park, cell: i64, queue: Run | None) -> i64:
    bonus: i64 = 0
    for other in park.decorations:
        effect = other.item.effect
        if (effect == effects.ADDS_NEARBY and park.terms.near(cell, other.cell)) or (
            effect == effects.ADDS_TO_QUEUE and queue is not None and _by(park, queue, other.cell)
        ):
            bonus += other.item.amount
    return bonus


def _near(park: Park, cell: i64, first_kind: i64, last_kind: i64) -> i64:
    count: i64 = 0
    for offset in park.terms.around:
        half = park.halves.get(cell + offset)
        if half is not None and first_kind <= half.kind <= last_kind:
            count += 1
    return count


def _twins_near(park: Park, cell: i64, item: Item) -> i64:
    count: i64 = 0
    for other in park.scorables:
        if park.terms.near(cell, other) and park.halves[other].item is item:
            count += 1
    return count


def _by(park: Park, run: Run, cell: i64) -> bool:
    for place in run.cells:  # noqa: SIM110 (compiled, a loop is far quicker)
        if park.terms.near(cell, place):
            return True
    return False


def _paths_of(park: Park, stall: int) -> list[Run]:
    known = park.paths
    if known is None:
        known = park.paths = {}
    paths = known.get(stall)
    if paths is None:
        paths = known[stall] = []
        last_kind: i64 = RARE if park.terms.any_path_serves else REGULAR
        for offset in park.terms.around:
            run = park.runs.get(stall + offset)
            if run is not None and run.kind <= last_kind and not _holds(paths, run):
                paths.append(run)
    return paths


def _holds(runs: list[Run], run: Run) -> bool:
    for each in runs:  # noqa: SIM110 (compiled, a loop is far quicker)
        if each is run:
            return True
    return False


def _stalls_along(park: Park, cell: i64, only: Item | None) -> i64:
    """Counts the stalls that share a path with this one, itself included.

    If `only` is given, it counts just the stalls of that item.
    """
    paths = _paths_of(park, cell)
    count: i64 = 0
    for other in park.scorables:
        item = park.halves[other].item
        if item is only or (only is None and item.kind == STALL):
            for path in _paths_of(park, other):
                if _holds(paths, path):
                    count += 1
                    break
    return count
