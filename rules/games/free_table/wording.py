"""Moves in words: as labels, and in the log."""

from typing import TYPE_CHECKING

from rules.engine.state import who
from rules.engine.words import listed
from rules.games.free_table.equipment import Zone
from rules.games.free_table.moves import STEPS, Move, Verb

if TYPE_CHECKING:
    from rules.games.free_table.state import FreeState


def place(zone: Zone, seat: int) -> str:
    """Names a zone for the log of an action by this seat."""
    name = "hand" if zone.kind == "hand" else zone.name
    if zone.owner is None:
        return name
    return f"their {name}" if zone.owner == seat else f"{who(zone.owner)}'s {name}"


def carried(seat: int, cards: str, source: Zone, to: Zone, under: bool) -> str:
    start, end = place(source, seat), place(to, seat)
    if to.kind == "closed":
        return f"{who(seat)} puts {cards} from {start} {'under' if under else 'on top of'} {end}."
    down = " face down" if under else ""
    if source.kind == "hand" and to.kind == "row":
        return f"{who(seat)} plays {cards}{down} to {end}."
    if source.kind == "hand" and to.kind == "hand":
        return f"{who(seat)} passes {cards} to {who(to.owner or 0)}."
    if source.kind == "hand":
        return f"{who(seat)} discards {cards} to {end}."
    if to.kind == "hand" and to.owner == seat:
        return (
            f"{who(seat)} {'draws' if source.kind == 'closed' else 'takes'} {cards} from {start}."
        )
    return f"{who(seat)} moves {cards}{down} from {start} to {end}."


def winners(seats: list[int]) -> str:
    names = listed([who(seat) for seat in seats], "and") or "nobody"
    return f"{names} {'win' if len(seats) > 1 else 'wins'}"


def label(state: "FreeState", seat: int, move: Move) -> str:
    equipment, (verb, what, to, how) = state.equipment, move[:4]

    def zone(number: int) -> str:
        found = equipment.zones[number]
        return place(found, seat).replace("their", "your", found.owner == seat)

    if verb in (Verb.MOVE, Verb.FLIP):
        source, index = state.find(what, seat) or (0, 0)
        lying = state.cards[source][index]
        seen = equipment.zones[source].shows(lying, seat)
        card = equipment.designs[lying.design].row.name if seen else "a face-down card"
        return f"Move {card} to {zone(to)}" if verb == Verb.MOVE else f"Turn over {card}"
    match verb:
        case Verb.DRAW:
            return f"Draw from {zone(what)} to {zone(to)}"
        case Verb.GATHER:
            return f"Move all of {zone(what)} to {zone(to)}"
        case Verb.DEAL:
            return f"Deal {to} each from {zone(what)}"
        case Verb.SHUFFLE | Verb.SEARCH:
            return f"{Verb(verb).name.capitalize()} {zone(what)}"
        case Verb.TAKE:
            return f"Take {equipment.designs[how].row.name} to {zone(to)}"
        case Verb.STOP:
            return f"End the search of {zone(what)}"
        case Verb.ROLL:
            return f"Roll {equipment.dice[what].name if what < len(equipment.dice) else 'all dice'}"
        case Verb.COUNT:
            return f"{equipment.counters[what].name} {STEPS[to]:+}"
        case Verb.DECLARE:
            return f"Declare that {winners(state.seats_in(what))}"
    return "End the turn"
