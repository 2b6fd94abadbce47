"""Moves that only change who knows what: showing, looking, and reordering in secret."""

from typing import TYPE_CHECKING

from rules.engine.state import who
from rules.engine.words import listed
from rules.games.free_table import wording
from rules.games.free_table.moves import EVERYONE, MAX_DEAL, Move, bits_of, order_of
from rules.games.free_table.play.carrying import carry, settle, target_of
from rules.games.free_table.play.lying import Lying, Place, numbers
from rules.games.free_table.play.telling import say, tell_of
from rules.tabletop.knowing.knowledge import ALL

if TYPE_CHECKING:
    from rules.games.free_table.state import FreeState


def _show(
    state: "FreeState", seat: int, zone: int, cards: list[Lying], to: int, where: str, whole: str
) -> None:
    """Shows cards `to` some seats. The log calls them `whole`, or else says `where`."""
    state.knowledge.see(numbers(cards), ALL if to == EVERYONE else to)
    audience = wording.audience(state, seat, to)
    unnamed = wording.counted(state, cards)

    def sentence(what: str) -> str:
        subject = whole or f"{what} {where}"
        deed = f"shows {subject} to {audience}" if audience else f"looks at {subject}"
        return f"{who(seat)} {deed}{f': {what}' if whole and what != unnamed else ''}."

    def plain_to(viewer: int) -> bool:
        # The order of a hand is its owner's secret.
        in_hand = state.equipment.zones[zone].kind == "hand"
        return not in_hand and (to == EVERYONE or viewer in bits_of(to))

    tell_of(state, seat, "show", cards, sentence, plain_to, most=MAX_DEAL)
    settle(state, zone)


def show_card(state: "FreeState", seat: int, place: Place, to: int) -> None:
    zone, index = place
    where = f"in {wording.zone(state, zone, seat)}"
    _show(state, seat, zone, [state.cards[zone][index]], to, where, "")


def show_hand(state: "FreeState", seat: int, to: int) -> None:
    hand = state.equipment.hands[seat]
    _show(state, seat, hand, state.cards[hand], to, "", "their hand")
    shown = range(state.players) if to == EVERYONE else bits_of(to)
    state.asks = tuple((by, of) for by, of in state.asks if of != seat or by not in shown)


def show_top(state: "FreeState", seat: int, pile: int, many: int, to: int) -> None:
    cards = state.cards[pile][-many:][::-1]
    _show(state, seat, pile, cards, to, "", wording.top(state, pile, len(cards), seat))


def ask(state: "FreeState", seat: int, other: int) -> None:
    """Only its owner shows a hand, so that no slip of another's tells what is in it."""
    state.asks += ((seat, other),)
    say(state, seat, "ask", f"asks to see {who(other)}'s hand")


def decline(state: "FreeState", seat: int, other: int) -> None:
    if (other, seat) in state.asks:
        ended, deed = (other, seat), f"declines to show their hand to {who(other)}"
    else:
        ended, deed = (seat, other), f"no longer asks to see {who(other)}'s hand"
    state.asks = tuple(each for each in state.asks if each != ended)
    say(state, seat, "ask", deed)


def _pick_up(state: "FreeState", seat: int, pile: int, many: int) -> list[Lying]:
    """Returns a pile's top cards, from the top. The others lose track of their order."""
    cards = state.cards[pile][-many:][::-1]
    state.knowledge.mix(numbers(cards), ~(1 << seat))
    return cards


def arrange(state: "FreeState", seat: int, move: Move) -> None:
    pile, many, under = move.what, move.many, move.how
    held = _pick_up(state, seat, pile, many)
    cards = [held[depth] for depth in order_of(move.which, many)][::-1]
    state.cards[pile] = cards[:under] + state.cards[pile][:-many] + cards[under:]
    state.restamp(pile)
    top = wording.top(state, pile, many, seat)
    if under == many:
        say(state, seat, "arrange", f"puts {top} under it")
    else:
        deeds = [f"puts back {top} in an order of their choice"]
        deeds += [f"{under} of them under it"] * bool(under)
        say(state, seat, "arrange", listed(deeds, "with"))


def choose(state: "FreeState", seat: int, move: Move) -> None:
    _pick_up(state, seat, move.what, move.many)
    last = len(state.cards[move.what]) - 1
    places = [(move.what, last - depth) for depth in range(move.many) if move.which >> depth & 1]
    carry(state, seat, places, target_of(state, move), f"the top {move.many} of {{}}")


def sort_hand(state: "FreeState", seat: int, by: int, reverse: bool) -> None:
    """Like `reorder_hand`, it logs nothing and changes nothing that another viewer is shown."""
    hand = state.equipment.hands[seat]
    state.cards[hand].sort(key=lambda card: state.stock.sort_key(by, card), reverse=reverse)
    state.restamp(hand)


def reorder_hand(state: "FreeState", hand: int, index: int, gap: int) -> None:
    cards = state.cards[hand]
    cards.insert(gap - (index < gap), cards.pop(index))
    state.restamp(hand)
