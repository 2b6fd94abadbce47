"""What is done to a card that lies in a row or on a board: flips, turns, tokens and attachments."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from rules.engine.state import who
from rules.games.free_table import wording
from rules.games.free_table.moves import ALL_MINE, Move
from rules.games.free_table.play.carrying import Target, carry, target_of
from rules.games.free_table.play.lying import Lying, Place, host_of, past_attached
from rules.games.free_table.play.telling import say, tell_of

if TYPE_CHECKING:
    from rules.games.free_table.state import FreeState


def _tell(
    state: "FreeState", seat: int, kind: str, card: Lying, deed: Callable[[str], str]
) -> None:
    tell_of(state, seat, kind, [card], lambda what: f"{who(seat)} {deed(what)}.")


def flip(state: "FreeState", seat: int, place: Place) -> None:
    zone, index = place
    card = state.cards[zone][index]
    state.cards[zone][index] = card._replace(handle=state.new_handle(), up=not card.up)
    state.restamp(zone)
    state.knowledge.see([card.number])
    name = state.stock.front(card)["name"]
    say(state, seat, "flip", f"turns {name} face {'down' if card.up else 'up'}")


def turn(state: "FreeState", seat: int, place: Place, steps: int) -> None:
    zone, index = place
    card = state.cards[zone][index] = state.cards[zone][index]._replace(turn=steps)
    in_row = state.equipment.zones[zone].kind == "row"
    way = (" upright", " sideways", " upside down", " sideways")[steps] if in_row else ""
    _tell(state, seat, "rotate", card, lambda what: f"turns {what}{way}")


def rows_to_straighten(state: "FreeState", seat: int, row: int) -> list[int]:
    return [
        number
        for number, zone in enumerate(state.equipment.zones)
        if zone.kind == "row" and (zone.owner == seat if row == ALL_MINE else number == row)
    ]


def straighten(state: "FreeState", seat: int, row: int) -> None:
    for number in rows_to_straighten(state, seat, row):
        state.cards[number] = [card._replace(turn=0) for card in state.cards[number]]
    cards = "their cards" if row == ALL_MINE else f"the cards in {wording.zone(state, row, seat)}"
    say(state, seat, "rotate", f"turns all {cards} upright")


def tokens_on(card: Lying, token: int) -> int:
    return card.tokens[token] if card.tokens else 0


def mark(state: "FreeState", seat: int, place: Place, token: int, change: int) -> None:
    zone, index = place
    card, names = state.cards[zone][index], state.equipment.tokens
    counts = [tokens_on(card, each) + change * (each == token) for each in range(len(names))]
    state.cards[zone][index] = card._replace(tokens=tuple(counts) if any(counts) else ())
    deed, side = ("puts", "on") if change > 0 else ("takes", "off")
    some, now = f"{abs(change)} {names[token]}", counts[token] or "none"
    _tell(state, seat, "mark", card, lambda what: f"{deed} {some} {side} {what}, which has {now}")


def drop(state: "FreeState", seat: int, move: Move) -> None:
    target = target_of(state, move)
    x, y, _ = target.spot
    token = Lying(move.which, state.new_handle(), True, seat if move.how else None, x, y)
    state.cards[move.to].append(token)
    where = wording.spot(state, target, seat)
    _tell(state, seat, "move", token, lambda what: f"puts {what} on {where}")


def attach(state: "FreeState", seat: int, place: Place, onto: Place, down: bool) -> None:
    """Attaches a card, and its own attachments, to the host of the card `onto`."""
    zone, index = onto
    host = state.cards[zone][host_of(state.cards[zone], index)]
    carry(state, seat, [place], Target(zone, down, spot=(host.x, host.y, 0), host=host.handle))


def detach(state: "FreeState", seat: int, place: Place) -> None:
    zone, index = place
    cards = state.cards[zone]
    card = cards.pop(index)._replace(attached=False)
    cards.insert(past_attached(cards, index), card)
    state.restamp(zone)
    _tell(state, seat, "attach", card, lambda what: f"detaches {what}")
