"""Who may touch what. These are the only rules that the server keeps."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING

from rules.engine.state import who
from rules.games.free_table.moves import MAX_DEAL, STEPS, Move, Verb, number
from rules.games.free_table.names import MAX_COUNT

if TYPE_CHECKING:
    from rules.games.free_table.state import FreeState

NO_SUCH = "There is no such move."
# A missing card and a hidden one get the same answer, so that guessing reveals nothing.
GONE = "That card has just been moved, or is not yours to touch."


def _busy(state: "FreeState", zone: int) -> str:
    if zone in state.searchers:
        return f"{who(state.searchers[zone])} is searching {state.equipment.zones[zone].name}."
    return ""


def _not_there(state: "FreeState", source: int, to: int, under: int) -> str:
    zones = state.equipment.zones
    if to >= len(zones) or under > (zones[to].kind in ("row", "closed")):
        return NO_SUCH
    return "It is already there." if to == source else _busy(state, to)


def _not_from(state: "FreeState", seat: int, source: int, closed_only: bool = True) -> str:
    """Why a seat may not handle a zone as a whole."""
    zones = state.equipment.zones
    if source >= len(zones) or (closed_only and zones[source].kind != "closed"):
        return NO_SUCH
    zone, cards = zones[source], state.cards[source]
    if not all(zone.lets_touch(card, seat) for card in cards):
        return f"Only {who(zone.owner or 0)} may touch those cards."
    return _busy(state, source) if cards else f"{zone.name} is empty."


def why_not(state: "FreeState", seat: int, move: Move) -> str:
    equipment = state.equipment
    match move[:4]:
        case (_, what, _, _) if what < 0:
            return NO_SUCH
        case (Verb.END_TURN, turns, 0, 0):
            return "" if turns == state.turns else "That turn has already been ended."
        case (Verb.MOVE, handle, to, under):
            found = state.find(handle, seat)
            return _not_there(state, found[0], to, under) if found else GONE
        case (Verb.FLIP, handle, 0, 0):
            if (found := state.find(handle, seat)) is None:
                return GONE
            return "" if equipment.zones[found[0]].kind == "row" else "Only a card in a row turns."
        case (Verb.DRAW | Verb.GATHER as verb, source, to, under):
            reason = _not_from(state, seat, source, closed_only=verb == Verb.DRAW)
            return reason or _not_there(state, source, to, under)
        case (Verb.DEAL, source, count, 0) if 0 < count <= MAX_DEAL:
            return _not_from(state, seat, source)
        case (Verb.SHUFFLE | Verb.SEARCH, source, 0, 0):
            return _not_from(state, seat, source)
        case (Verb.TAKE, source, to, design):
            if state.searchers.get(source) != seat:
                return "You are not searching that pile."
            if all(card.design != design for card in state.cards[source]):
                return "That card is not in the pile."
            return _not_there(state, source, to, 0)
        case (Verb.STOP, source, 0, 0):
            return "" if source in state.searchers else "Nobody is searching that pile."
        case (Verb.ROLL, die, 0, 0) if die < len(equipment.dice) + (len(equipment.dice) > 1):
            return ""
        case (Verb.COUNT, counter, step, 0) if counter < len(state.counts) and step < len(STEPS):
            within = abs(state.counts[counter] + STEPS[step]) <= MAX_COUNT
            return "" if within else f"A counter stays within {MAX_COUNT:,} of 0."
        case (Verb.DECLARE, winners, 0, 0) if winners < 2**state.players:
            return ""
    return NO_SUCH


def _places(state: "FreeState", source: int) -> Iterator[tuple[int, int]]:
    for to, zone in enumerate(state.equipment.zones):
        if to != source and to not in state.searchers:
            for under in range(2 if zone.kind in ("row", "closed") else 1):
                yield to, under


def legal(state: "FreeState", seat: int, verb: Verb) -> Iterator[int]:
    """Yields one verb's legal moves lazily, since a full table has tens of thousands."""
    equipment, zones = state.equipment, state.equipment.zones
    sources = (
        source
        for source in range(len(zones))
        if not _not_from(state, seat, source, closed_only=verb != Verb.GATHER)
    )
    cards = (
        (source, card.handle)
        for source, zone in enumerate(zones)
        for card in state.cards[source]
        if card.handle and zone.lets_touch(card, seat)
    )
    match verb:
        case Verb.END_TURN:
            yield number(verb, state.turns)
        case Verb.MOVE:
            for source, held in groupby(cards, key=itemgetter(0)):
                ways = [number(verb, 0, *place) for place in _places(state, source)]
                for _, handle in held:
                    yield from map(number(verb, handle).__or__, ways)
        case Verb.FLIP:
            yield from (number(verb, each) for at, each in cards if zones[at].kind == "row")
        case Verb.DRAW | Verb.GATHER:
            for source in sources:
                yield from (number(verb, source, *place) for place in _places(state, source))
        case Verb.DEAL:
            for source in sources:
                yield from (number(verb, source, count) for count in range(1, MAX_DEAL + 1))
        case Verb.SHUFFLE | Verb.SEARCH:
            yield from (number(verb, source) for source in sources)
        case Verb.TAKE:
            for source in sorted(pile for pile, by in state.searchers.items() if by == seat):
                for design in sorted({card.design for card in state.cards[source]}):
                    places = (to for to, under in _places(state, source) if not under)
                    yield from (number(verb, source, to, design) for to in places)
        case Verb.STOP:
            yield from (number(verb, source) for source in sorted(state.searchers))
        case Verb.ROLL:
            yield from (
                number(verb, n) for n in range(len(equipment.dice) + (len(equipment.dice) > 1))
            )
        case Verb.COUNT:
            for counter, count in enumerate(state.counts):
                steps = (n for n, step in enumerate(STEPS) if abs(count + step) <= MAX_COUNT)
                yield from (number(verb, counter, step) for step in steps)
        case Verb.DECLARE:
            yield from (number(verb, winners) for winners in range(2**state.players))
