"""Who may touch what. These are the only rules that the server keeps.

Each function returns the reason for a refusal, or "". No reason depends on what is hidden.
"""

from collections.abc import Callable
from math import factorial
from typing import TYPE_CHECKING

from rules.engine.state import who
from rules.games.free_table.moves import (
    ALL_MINE,
    EVERYONE,
    FIELDS,
    FIRST_VERBS,
    MAX_DEAL,
    MAX_LOOK,
    MAX_LOOSE,
    MAX_PICKED,
    MAX_TOKENS,
    SHUFFLED_IN,
    STEPS,
    Move,
    Verb,
    bits_of,
)
from rules.games.free_table.names import MAX_COUNT
from rules.games.free_table.play.carrying import target_of
from rules.games.free_table.play.lying import LOOSE, Lying, Place, host_of, in_play, lets_touch
from rules.games.free_table.play.marking import rows_to_straighten, tokens_on
from rules.games.free_table.play.playing import picks_after

if TYPE_CHECKING:
    from rules.games.free_table.state import FreeState

NO_SUCH = "There is no such move."
# A missing card and a hidden one get the same answer, so that guessing reveals nothing.
GONE = "That card has just been moved, or is not yours to touch."
THERE = "It is already there."
NOT_IN_PLAY = "That is only for a card in a row or on a board."
ENDED = "That turn has already been ended."


def _card(state: "FreeState", place: Place) -> Lying:
    return state.cards[place[0]][place[1]]


def _busy(state: "FreeState", zone: int) -> str:
    if zone in state.searchers:
        return f"{who(state.searchers[zone])} is searching {state.equipment.zones[zone].name}."
    return ""


def _stale(state: "FreeState", move: Move) -> str:
    if move.stamp == state.stamps[move.what]:
        return ""
    zone = state.equipment.zones[move.what]
    return f"{'Your hand' if zone.kind == 'hand' else zone.name} has just changed. Look again."


def _off_board(state: "FreeState", to: int, cards: list[Lying], x: int, y: int, turn: int) -> str:
    zone = state.equipment.zones[to]
    if zone.plan is None or turn >= zone.plan.turns:
        return NO_SUCH
    shapes = {"card", *map(state.stock.shape, cards)}
    cells = [cell for shape in shapes for cell in zone.plan.covered(x, y, turn, shape)]
    return "" if all(zone.plan.holds(*cell) for cell in cells) else f"That is off {zone.name}."


def _misfit(state: "FreeState", cards: list[Lying], to: int, under: int) -> str:
    for card in cards:
        if not state.stock.has_back(card):
            if not state.stock.fits(card, state.equipment.zones[to]):
                if card.number == LOOSE:
                    return "A loose token lies only on a board, or goes back to the supply."
                return "A pawn cannot be hidden in a hand, a face-down pile or a bag."
            if under and len(cards) == 1:
                return "That piece has no back."
    return ""


def _not_there(state: "FreeState", move: Move, sources: set[int], cards: list[Lying]) -> str:
    """Why these cards may not go to the move's `to`, with its `under` and its spot."""
    zones, has_spot = state.equipment.zones, "x" in FIELDS[move.verb]
    if move.to >= len(zones):
        return NO_SUCH
    zone = zones[move.to]
    may_shuffle = move.verb not in FIRST_VERBS and zone.kind == "closed" and not zone.bag
    if move.how > (SHUFFLED_IN if may_shuffle else 1):
        return NO_SUCH
    if move.how and zone.kind == "open":
        return f"{zone.name} is a face-up pile, so nothing can lie face down there."
    if move.how and zone.kind == "hand":
        return "A card in a hand does not lie face down: only its holder sees it."
    if zone.kind == "board":
        if not has_spot:
            return f"Choose a place on {zone.name}."
        reason = _off_board(state, move.to, cards, *target_of(state, move).spot)
    elif move.verb in (Verb.PLACE, Verb.LAY) or move.x or move.y or move.turn:
        return NO_SUCH
    else:
        reason = THERE if move.to in sources else _busy(state, move.to)
    return reason or _misfit(state, cards, move.to, move.how)


def not_from(state: "FreeState", seat: int, source: int, *kinds: str) -> str:
    """Why a seat may not handle a zone as a whole. It must be of one of the kinds, if any."""
    zones = state.equipment.zones
    if source >= len(zones) or (kinds and zones[source].kind not in kinds):
        return NO_SUCH
    zone, cards = zones[source], state.cards[source]
    if zone.owner not in (None, seat) and not all(card.up for card in cards):
        return f"Only {who(zone.owner or 0)} may touch those cards."
    return _busy(state, source) if cards else f"{zone.name} is empty."


def _not_on_top(state: "FreeState", seat: int, move: Move) -> str:
    """Why a seat may not handle the top so many cards of a closed pile."""
    if reason := not_from(state, seat, move.what, "closed"):
        return reason
    if state.equipment.zones[move.what].bag:
        return "A bag has no top and no bottom."
    return "" if 0 < move.many <= MAX_LOOK else f"Look at 1 to {MAX_LOOK} cards at once."


def _one_card(state: "FreeState", seat: int, move: Move) -> str:
    if (place := state.find(move.what, seat)) is None:
        return GONE
    source, card = place[0], _card(state, place)
    zone = state.equipment.zones[source]
    match move.verb:
        case Verb.FLIP:
            if not in_play(zone):
                return "Only a card in a row or on a board turns over."
            return "" if state.stock.has_back(card) else "That piece has no back."
        case Verb.RETURN:
            return _no_return(state)
        case Verb.DETACH:
            return "" if card.attached else "That card is not attached."
        case Verb.SHOW:
            if card.up or (zone.owner == seat and move.to == 1 << seat):
                return "That card can be seen already."
            return "" if move.to < 1 << state.players else NO_SUCH
        case Verb.ATTACH:
            return _not_attached(state, seat, place, move)
    reorders = move.verb == Verb.PUT and zone.kind in ("row", "hand")
    return _not_there(state, move, set() if reorders else {source}, [card])


def _no_return(state: "FreeState") -> str:
    # Any search will do: which deck a hidden card belongs to may be a secret.
    return _busy(state, min(state.searchers)) if state.searchers else ""


def _not_attached(state: "FreeState", seat: int, place: Place, move: Move) -> str:
    if (onto := state.find_in_play(move.to)) is None:
        return NOT_IN_PLAY if state.find(move.to, seat) else GONE
    zones, card, (to, index) = state.equipment.zones, _card(state, place), onto
    host = host_of(state.cards[to], index)
    if place == (to, host):
        return "A card cannot be attached to itself, or to what is attached to it."
    if place[0] == to and host_of(state.cards[to], place[1]) == host:
        return THERE
    hidden = move.how or (in_play(zones[place[0]]) and not card.up)
    if hidden and not card.up and (owner := zones[to].owner) not in (None, seat):
        return f"{who(owner or 0)} sees every face-down card in {zones[to].name}."
    return _misfit(state, [card], to, move.how)


def _in_play(state: "FreeState", seat: int, move: Move) -> str:
    """Anyone may turn or mark a card in play, since neither shows or moves it."""
    if (place := state.find_in_play(move.what)) is None:
        return NOT_IN_PLAY if state.find(move.what, seat) else GONE
    card = _card(state, place)
    if move.verb == Verb.TURN:
        if move.turn == card.turn:
            return "It lies that way already."
        if state.equipment.zones[place[0]].kind == "row":
            return "" if move.turn < 4 else NO_SUCH
        return _off_board(state, place[0], [card], card.x, card.y, move.turn)
    if move.which >= len(state.equipment.tokens) or not move.many:
        return NO_SUCH
    name, count = state.equipment.tokens[move.which], tokens_on(card, move.which)
    if move.how:
        return "" if move.many <= count else f"It has {f'only {count}' if count else 'no'} {name}."
    return "" if count + move.many <= MAX_TOKENS else f"A card holds at most {MAX_TOKENS} {name}."


def _from_a_pile(state: "FreeState", seat: int, move: Move) -> str:
    kinds = ("closed",) if move.verb == Verb.DRAW else ("closed", "open")
    if reason := not_from(state, seat, move.what, *kinds) or (move.stamp and _stale(state, move)):
        return reason
    zone, cards = state.equipment.zones[move.what], state.cards[move.what]
    many = move.many if move.verb == Verb.PULL else 1
    if not 0 < many <= MAX_DEAL:
        return f"Draw 1 to {MAX_DEAL} cards at once."
    if zone.bag and move.which:
        return "A bag has no top and no bottom."
    drawn = cards if zone.bag else cards[:many] if move.which else cards[-many:]
    return _not_there(state, move, {move.what}, drawn)


def _several(state: "FreeState", seat: int, move: Move) -> str:
    zones = state.equipment.zones
    if move.what >= len(zones) or zones[move.what].kind == "closed" or not move.which:
        return NO_SUCH
    zone, cards = zones[move.what], state.cards[move.what]
    if zone.kind == "hand" and zone.owner != seat:
        return GONE
    if reason := _stale(state, move):
        return reason
    if move.which >> len(cards):
        return GONE
    held = [cards[index] for index in bits_of(move.which)]
    if not all(lets_touch(zone, card, seat) for card in held):
        return GONE
    return _not_there(state, move, {move.what}, held)


def _picked(state: "FreeState", seat: int, move: Move) -> str:
    if move.verb == Verb.PICK:
        if not all(state.find(each, seat) for each in (move.what, move.which or move.what)):
            return GONE
        within = len(picks_after(state, seat, move)) <= MAX_PICKED
        return "" if within else f"Pick at most {MAX_PICKED} cards at once."
    handles = state.picks.get(seat, ())
    if not handles or len(handles) != move.many:
        return "Those are not the cards that you picked. Pick them again."
    places = [place for handle in handles if (place := state.find(handle, seat))]
    if len(places) < len(handles):
        return GONE
    cards = [_card(state, place) for place in places]
    return _not_there(state, move, {source for source, _ in places}, cards)


def _all_of_a_zone(state: "FreeState", seat: int, move: Move) -> str:
    """Pawns and loose tokens that cannot go where the rest do stay behind."""
    if reason := not_from(state, seat, move.what) or _not_there(state, move, {move.what}, []):
        return reason
    cards, zone = state.cards[move.what], state.equipment.zones[move.to]
    if any(state.stock.fits(card, zone) for card in cards):
        return ""
    return _misfit(state, cards, move.to, 0)


def _hands(state: "FreeState", seat: int, move: Move) -> str:
    hand, (verb, other, to) = state.cards[state.equipment.hands[seat]], move[:3]
    if verb == Verb.SORT and other < len(state.stock.sorts):
        return "" if hand else "Your hand is empty."
    if verb == Verb.SHOW_HAND and to < 1 << state.players and (to == EVERYONE or to != 1 << seat):
        return "" if hand else "Your hand is empty."
    if verb == Verb.ASK and other < state.players and other != seat:
        if (seat, other) in state.asks:
            return "You have asked already."
        return "" if state.cards[state.equipment.hands[other]] else "That hand is empty."
    if verb == Verb.DECLINE:
        return "" if {(seat, other), (other, seat)} & {*state.asks} else "Nobody is asking that."
    return NO_SUCH


def _searching(state: "FreeState", seat: int, move: Move) -> str:
    if state.searchers.get(move.what) != seat:
        return "You are not searching that pile."
    if all(card.design != move.how for card in state.cards[move.what]):
        return "That card is not in the pile."
    return _not_there(state, move._replace(how=0), {move.what}, [])


# The verbs that one function judges whatever their fields. `match` would try each case in turn.
_JUDGES: dict[int, Callable[["FreeState", int, Move], str]] = {
    **dict.fromkeys((Verb.MOVE, Verb.PLACE, Verb.PUT, Verb.ATTACH), _one_card),
    **dict.fromkeys((Verb.DETACH, Verb.RETURN, Verb.SHOW), _one_card),
    **dict.fromkeys((Verb.TURN, Verb.MARK), _in_play),
    **dict.fromkeys((Verb.DRAW, Verb.PULL, Verb.LAY), _from_a_pile),
    **dict.fromkeys((Verb.PICK, Verb.CARRY_PICKED), _picked),
    **dict.fromkeys((Verb.SORT, Verb.SHOW_HAND, Verb.ASK, Verb.DECLINE), _hands),
    Verb.GATHER: _all_of_a_zone,
    Verb.CARRY: _several,
    Verb.TAKE: _searching,
}


def why_not(state: "FreeState", seat: int, move: Move) -> str:
    if judge := _JUDGES.get(move.verb):
        return judge(state, seat, move)
    equipment, zones = state.equipment, state.equipment.zones
    match move[:4]:
        case (Verb.END_TURN, turns, 0, 0):
            return "" if turns == state.turns else ENDED
        case (Verb.END_MY_TURN, turns, _, _):
            if turns != state.turns:
                return ENDED
            return "" if seat == state.seat else f"It is {who(state.seat)}'s turn, not yours."
        case (Verb.FLIP, _, 0, 0):
            return _one_card(state, seat, move)
        case (Verb.STEAL, hand, _, _) if hand in equipment.hands and 0 < move.many <= MAX_DEAL:
            empty = not state.cards[hand]
            return "That hand is empty." if empty else _not_there(state, move, {hand}, [])
        case (Verb.DEAL, source, count, 0) if 0 < count <= MAX_DEAL:
            return not_from(state, seat, source, "closed")
        case (Verb.SHUFFLE | Verb.SEARCH, source, 0, 0):
            return not_from(state, seat, source, "closed")
        case (Verb.STOP, source, 0, 0):
            return "" if source in state.searchers else "Nobody is searching that pile."
        case (Verb.RETURN_ALL, source, _, _):
            return not_from(state, seat, source) or _no_return(state)
        case (Verb.NEW_ROUND, rounds, _, _) if move.many <= MAX_DEAL:
            return _no_return(state) if rounds == state.rounds else "A new round has just begun."
        case (Verb.SHOW_TOP, _, seats, _) if seats < 1 << state.players:
            return _not_on_top(state, seat, move)
        case (Verb.ARRANGE, pile, _, under):
            if reason := _not_on_top(state, seat, move) or _stale(state, move):
                return reason
            if under <= move.many <= len(state.cards[pile]) and move.which < factorial(move.many):
                return ""
        case (Verb.CHOOSE, pile, _, _):
            if reason := _not_on_top(state, seat, move) or _stale(state, move):
                return reason
            if move.many <= len(state.cards[pile]) and 0 < move.which < 1 << move.many:
                return _not_there(state, move, {pile}, [])
        case (Verb.STRAIGHTEN, row, _, _) if row == ALL_MINE or row < len(zones):
            rows = rows_to_straighten(state, seat, row)
            turned = any(card.turn for each in rows for card in state.cards[each])
            return "" if turned else "No card there lies sideways."
        case (Verb.DROP, _, board, _) if board < len(zones) and move.which < len(equipment.tokens):
            if sum(card.number == LOOSE for cards in state.cards for card in cards) >= MAX_LOOSE:
                return f"At most {MAX_LOOSE} loose tokens lie on the boards."
            return _off_board(state, board, [], *target_of(state, move).spot)
        case (Verb.ROLL, die, 0, 0) if die < len(equipment.dice) + (len(equipment.dice) > 1):
            return ""
        case (Verb.COUNT, counter, step, 0) if counter < len(state.counts) and step < len(STEPS):
            within = abs(state.counts[counter] + STEPS[step]) <= MAX_COUNT
            return "" if within else f"A counter stays within {MAX_COUNT:,} of 0."
        case (Verb.DECLARE, winners, 0, 0) if winners < 2**state.players:
            return ""
    return NO_SUCH
