"""Describes a legal move to the seat that may make it."""

from typing import TYPE_CHECKING

from rules.engine.state import who
from rules.engine.words import some
from rules.games.free_table import wording
from rules.games.free_table.moves import ALL_MINE, STEPS, Move, Verb, bits_of
from rules.games.free_table.play.carrying import target_of
from rules.games.free_table.play.lying import shows

if TYPE_CHECKING:
    from rules.games.free_table.state import FreeState


def label(state: "FreeState", seat: int, move: Move) -> str:
    equipment, (verb, what, to, how, many, which) = state.equipment, move[:6]

    def zone(number: int) -> str:
        own = equipment.zones[number].owner == seat
        return wording.zone(state, number, seat).replace("their", "your", own)

    def spot() -> str:
        own = equipment.zones[to].owner == seat
        return wording.spot(state, target_of(state, move), seat).replace("their", "your", own)

    def card(handle: int = what) -> str:
        source, index = state.place_of(handle)
        lying = state.cards[source][index]
        seen = shows(equipment.zones[source], lying, seat)
        return str(state.stock.front(lying)["name"]) if seen else "a face-down card"

    def show(cards: str) -> str:
        audience = wording.audience(state, seat, to).replace("themselves", "yourself")
        return f"Show {cards} to {audience}" if audience else f"Look at {cards}"

    match verb:
        case Verb.MOVE | Verb.PUT | Verb.PLACE:
            return f"Move {card()} to {zone(to) if verb == Verb.MOVE else spot()}"
        case Verb.FLIP:
            return f"Turn over {card()}"
        case Verb.DRAW | Verb.LAY:
            return f"Draw from {zone(what)} to {spot()}"
        case Verb.PULL:
            return f"Draw {many} from {'the bottom of ' * which}{zone(what)} to {zone(to)}"
        case Verb.GATHER:
            return f"Move all of {zone(what)} to {zone(to)}"
        case Verb.CARRY | Verb.CHOOSE:
            return f"Move {some(which.bit_count(), 'card')} from {zone(what)} to {zone(to)}"
        case Verb.STEAL:
            return f"Move {some(many, 'random card')} from {zone(what)} to {zone(to)}"
        case Verb.PICK:
            return f"Pick {card()}" + (f" and {card(which)}" if which else "")
        case Verb.CARRY_PICKED:
            return f"Move {some(many, 'picked card')} to {spot()}"
        case Verb.DEAL:
            return f"Deal {to} each from {zone(what)}"
        case Verb.RETURN:
            return f"Put {card()} back"
        case Verb.RETURN_ALL:
            return f"Return all of {zone(what)} to its decks"
        case Verb.NEW_ROUND:
            return "Deal a new round"
        case Verb.SHUFFLE | Verb.SEARCH:
            return f"{Verb(verb).name.capitalize()} {zone(what)}"
        case Verb.TAKE:
            return f"Take {equipment.designs[how].row.name} to {zone(to)}"
        case Verb.STOP:
            return f"End the search of {zone(what)}"
        case Verb.SHOW:
            return show(card())
        case Verb.SHOW_HAND:
            return show("your hand")
        case Verb.SHOW_TOP:
            return show(f"the top {many} of {zone(what)}")
        case Verb.ASK:
            return f"Ask to see {who(what)}'s hand"
        case Verb.DECLINE:
            asked = (what, seat) in state.asks
            return f"Decline {who(what)}'s request" if asked else f"Stop asking {who(what)}"
        case Verb.ARRANGE:
            return f"Arrange the top {many} of {zone(what)}"
        case Verb.SORT:
            return f"Sort your hand by {state.stock.sorts[what]}{', in reverse' * how}"
        case Verb.TURN:
            return f"Turn {card()}"
        case Verb.STRAIGHTEN:
            return f"Turn all {'your cards' if what == ALL_MINE else f'of {zone(what)}'} upright"
        case Verb.ATTACH:
            return f"Attach {card()} to {card(to)}"
        case Verb.DETACH:
            return f"Detach {card()}"
        case Verb.MARK:
            return f"{equipment.tokens[which]} {-many if how else many:+} on {card()}"
        case Verb.DROP:
            return f"Put {equipment.tokens[which]} on {spot()}"
        case Verb.ROLL:
            return f"Roll {equipment.dice[what].name if what < len(equipment.dice) else 'all dice'}"
        case Verb.COUNT:
            return f"{equipment.counters[what].name} {STEPS[to]:+}"
        case Verb.DECLARE:
            return f"Declare that {wording.winners(bits_of(what))}"
        case Verb.END_MY_TURN:
            return "End your turn"
    return "End the turn"
