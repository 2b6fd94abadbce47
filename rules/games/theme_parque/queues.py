# playbench: compile
"""Checks the limits on queues.

A queue has at most one link to a regular path and one to an attraction, and an attraction has at
most one queue.
"""

from typing import final

from mypy_extensions import i64

from rules.games.theme_parque import sides
from rules.games.theme_parque.grid import NOWHERE, beside, opposite, second_side, x_of, y_of
from rules.games.theme_parque.park import Park, Run
from rules.games.theme_parque.pieces import REGULAR, Half, Pose


@final
class Draft:
    """A queue as it would be after a move, with its links counted against the limits."""

    def __init__(self) -> None:
        self.runs: list[Run] = []
        self.exits: i64 = 0
        self.rides: i64 = 0
        # The attraction in the park that it leads to.
        self.ride: i64 = NOWHERE
        self.grows = False

    def add(self, run: Run) -> None:
        self.runs.append(run)
        if run.exit != NOWHERE:
            self.exits += 1
        if run.ride != NOWHERE:
            self.rides += 1
            self.ride = run.ride

    def absorb(self, other: "Draft") -> None:
        self.runs.extend(other.runs)
        self.exits += other.exits
        self.rides += other.rides
        self.ride = max(self.ride, other.ride)

    def fault(self, park: Park) -> i64:
        if self.exits > 1:
            return sides.TWO_EXITS
        if self.rides > 1:
            return sides.TWO_RIDES
        if self.grows and not park.terms.grow_after_claim and park.pawns_on(self.ride):
            return sides.QUEUE_CLAIMED
        return sides.FITS


def _draft_of(drafts: list[Draft], run: Run) -> Draft:
    for draft in drafts:
        for each in draft.runs:
            if each is run:
                return draft
    new = Draft()
    new.add(run)
    drafts.append(new)
    return new


def queue_fault(park: Park, pose: Pose, cell: i64, turn: i64) -> i64:
    """Returns which limit on queues a domino would break, or FITS.

    Its cells must be free, and its sides must already match their neighbours.
    """
    first, second, across = pose.first, pose.second, second_side(turn)
    meet = sides.meet(first.look(across), second.look(opposite(across)))
    one = Draft()
    two = one if meet and first.queue and second.queue else Draft()
    drafts = [one] if one is two else [one, two]
    fault = _add_half(park, drafts, one, cell, first, second if meet else None)
    if fault:
        return fault
    fault = _add_half(park, drafts, two, beside(cell, across), second, first if meet else None)
    for draft in drafts:
        fault = fault or draft.fault(park)
    return fault


def _add_half(
    park: Park, drafts: list[Draft], own: Draft, cell: i64, half: Half, mate: Half | None
) -> i64:
    """Adds one half's links to the drafts. `mate` is the domino's other half, if they connect."""
    if half.queue:
        return _add_queue(park, drafts, own, cell, half, mate)
    queues: i64 = 1 if mate is not None and mate.queue else 0
    for side in range(i64(4)):
        run = park.queue_into(cell, side)
        if run is not None and half.kind == REGULAR:
            _draft_of(drafts, run).exits += 1
        elif run is not None and half.item.ride:
            _draft_of(drafts, run).rides += 1
            queues += 1
    return sides.TWO_QUEUES if half.item.ride and queues > 1 else sides.FITS


def _add_queue(
    park: Park, drafts: list[Draft], own: Draft, cell: i64, half: Half, mate: Half | None
) -> i64:
    own.grows = True
    if mate is not None and mate.kind == REGULAR:
        own.exits += 1
    elif mate is not None and mate.item.ride:
        own.rides += 1
    for side in range(i64(4)):
        neighbour = beside(cell, side)
        other = park.halves.get(neighbour) if half.opens(side) else None
        if other is None:
            continue
        if other.kind == REGULAR:
            own.exits += 1
        elif other.item.ride:
            if park.queue_of(neighbour) is not None:
                return sides.TWO_QUEUES
            own.rides += 1
            own.ride = neighbour
        elif other.queue:
            joined = _draft_of(drafts, park.runs[neighbour])
            if joined is not own:
                own.absorb(joined)
                drafts.remove(joined)
    return sides.FITS


def in_reach(park: Park, tunnel: i64, partner: i64) -> bool:
    in_line = x_of(tunnel) == x_of(partner) or y_of(tunnel) == y_of(partner)
    return in_line or not park.terms.tunnels_in_line or park.terms.near(tunnel, partner)


def tunnel_fault(park: Park, tunnel: i64, partner: i64) -> i64:
    """Returns which limit on queues linking two tunnels of one kind would break, or FITS."""
    run, other = park.runs[tunnel], park.runs[partner]
    if run is other:
        return sides.FITS
    draft = Draft()
    draft.grows = True
    draft.add(run)
    draft.add(other)
    return draft.fault(park)


def partners(park: Park, tunnel: i64) -> list[int]:
    """Returns the tunnels that this one may be linked to."""
    if park.tunnels[tunnel] != NOWHERE:
        return []
    kind = park.halves[tunnel].kind
    return [
        cell
        for cell, linked in park.tunnels.items()
        if linked == NOWHERE
        and cell != tunnel
        and park.halves[cell].kind == kind
        and in_reach(park, tunnel, cell)
        and not tunnel_fault(park, tunnel, cell)
    ]
