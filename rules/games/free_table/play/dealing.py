"""Sets the table up, deals hands, and returns pieces to where they started."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rules.engine.state import SPECTATOR, who
from rules.engine.words import some
from rules.games.free_table import wording
from rules.games.free_table.moves import KEEP_BOARDS, KEEP_ROWS
from rules.games.free_table.play.carrying import Target, lay, lift, off_the_top, settle, shuffle
from rules.games.free_table.play.lying import LOOSE, Lying, Place, numbers
from rules.games.free_table.play.telling import MAX_NAMED, known_names, say, tell_of, with_the_rest
from rules.tabletop.knowing.knowledge import Knowledge

if TYPE_CHECKING:
    from rules.games.free_table.state import FreeState


def _put_home(state: "FreeState", pieces: Sequence[int]) -> list[int]:
    """Puts pieces where they start. Returns the closed piles that got any, still unshuffled."""
    equipment, piles = state.equipment, set()
    for number in pieces:
        design, home, seat, at = equipment.pieces[number]
        card = Lying(design, seat=seat, number=number)
        if equipment.zones[home].kind == "closed":
            piles.add(home)
        else:
            x, y = at or (0, 0)
            card = card._replace(handle=state.new_handle(), up=True, x=x, y=y)
        state.cards[home].append(card)
    return sorted(piles)


def _know_the_box(state: "FreeState") -> None:
    """Starts knowledge anew, with all that is in each deck known, as it is before the shuffle."""
    state.knowledge = Knowledge(state.stock.catalog, state.players)
    state.knowledge.see(range(len(state.equipment.pieces)))


def set_up(state: "FreeState") -> None:
    _know_the_box(state)
    for pile in _put_home(state, range(len(state.equipment.pieces))):
        shuffle(state, pile)
        state.shuffles[pile] = 0
    state.tell("start", f"The cards are shuffled. {who(0)} has the first turn.", {})
    deal(state, state.equipment.deals_from, state.equipment.hand_size)


def deal(state: "FreeState", piles: Sequence[int], many: int) -> None:
    """Deals round the table, to each seat from its entry of `piles`, for as long as that lasts."""
    hands: defaultdict[int, list[Lying]] = defaultdict(list)
    for turn in range(many * state.players):
        seat = (state.seat + turn) % state.players
        if places := off_the_top(state, piles[seat], 1):
            target = Target(state.equipment.hands[seat])
            hands[seat] += lay(state, lift(state, seat, places, target.zone), target)
    for seat, cards in hands.items():
        if state.events is not None:
            _tell_dealt(state, seat, cards)
        settle(state, state.equipment.hands[seat])


def _tell_dealt(state: "FreeState", seat: int, cards: list[Lying]) -> None:
    if len(cards) > MAX_NAMED:
        told = {wording.counted(state, cards): [seat]}
    else:
        told = {", ".join(state.stock.front(card)["name"] for card in cards): [seat]}
        for viewer in (*range(state.players), SPECTATOR):
            if viewer != seat and (names := known_names(state, seat, cards, viewer)):
                told.setdefault(with_the_rest(state, names, cards), []).append(viewer)
    for what, viewers in told.items():
        state.tell("dealt", f"{who(seat)} is dealt {what}.", {}, viewers)


def deal_from(state: "FreeState", seat: int, pile: int, many: int) -> None:
    cards = state.cards[pile]
    dealt = some(min(many * state.players, len(cards)), wording.noun(state, cards))
    say(state, seat, "deal", f"deals {dealt} from {wording.zone(state, pile, seat)}")
    deal(state, [pile] * state.players, many)


def send_home(state: "FreeState", seat: int, places: list[Place]) -> None:
    """Returns pieces of one zone, and shuffles every deck that gets any."""
    cards = [each.card for each in lift(state, seat, places, None)]
    piles = _put_home(state, numbers(cards))
    source, homes = wording.zone(state, places[0][0], seat), wording.homes(state, seat, cards)
    shuffled = "" if not piles else ", and shuffles " + ("it" if len(piles) == 1 else "them")

    def sentence(what: str) -> str:
        return f"{who(seat)} returns {what} from {source} to {homes}{shuffled}."

    tell_of(state, seat, "move", cards, sentence)
    for pile in piles:
        shuffle(state, pile)


def new_round(state: "FreeState", seat: int, keep: int, many: int) -> None:
    kept = {kind for kind, bit in (("board", KEEP_BOARDS), ("row", KEEP_ROWS)) if keep & bit}
    pieces: list[int] = []
    for number, zone in enumerate(state.equipment.zones):
        if zone.kind not in kept:
            pieces += [card.number for card in state.cards[number] if card.number != LOOSE]
            state.cards[number] = []
            state.restamp(number)
    # Knowing what is in the decks would tell which cards still lie face down.
    if all(card.up for cards in state.cards for card in cards):
        _know_the_box(state)
    for pile in _put_home(state, sorted(pieces)):
        shuffle(state, pile)
    state.rounds += 1
    state.asks, state.picks = (), {}
    stay = " and ".join(f"{kind}s" for kind in sorted(kept))
    but = f" but what lies on the {stay}" if kept else ""
    hands = f", and each player is dealt {many}" if many else ""
    say(state, seat, "round", f"starts a new round. All{but} is put back and shuffled{hands}")
    deal(state, state.equipment.deals_from, many)
