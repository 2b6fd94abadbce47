"""Moves pieces between zones, with their attachments, and reports what is seen to knowledge."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from rules.games.free_table import wording
from rules.games.free_table.equipment import Zone
from rules.games.free_table.metrics import DISCARDED, DRAWN, PLAYED
from rules.games.free_table.moves import SHUFFLED_IN, Move
from rules.games.free_table.play.lying import (
    Lying,
    Place,
    group_end,
    host_of,
    in_play,
    lets_touch,
    numbers,
    past_attached,
    shows,
)
from rules.games.free_table.play.telling import tell_of

if TYPE_CHECKING:
    from rules.games.free_table.state import FreeState


class Target(NamedTuple):
    """Where cards go, and how."""

    zone: int
    under: bool = False
    # Whether a card that lies face down in play turns up, unless it goes `under`.
    turn_up: bool = False
    # On a board: x, y and turn.
    spot: tuple[int, int, int] = (0, 0, 0)
    # A gap of a row or hand, or a depth in a closed pile.
    gap: int | None = None
    # The handle of the card to attach them to.
    host: int = 0
    # Whether the closed pile is then shuffled.
    shuffled: bool = False


class Lifted(NamedTuple):
    card: Lying
    source: int
    # Whether its host was lifted with it, and whether only that made it move.
    with_host: bool = False
    tagging_along: bool = False


def target_of(state: "FreeState", move: Move) -> Target:
    """Reads a move's `to`, `how` and spot. Only a growing board has negative coordinates."""
    plan, x, y = state.equipment.zones[move.to].plan, move.x, move.y
    if plan and plan.width is None:
        x, y = (x + 128) % 256 - 128, (y + 128) % 256 - 128
    return Target(move.to, move.how == 1, spot=(x, y, move.turn), shuffled=move.how == SHUFFLED_IN)


def off_the_top(state: "FreeState", pile: int, many: int, bottom: bool = False) -> list[Place]:
    """Chooses the cards that a draw takes: as many as there are, and from a bag at random."""
    cards = state.cards[pile]
    many = min(many, len(cards))
    if bag := state.equipment.zones[pile].bag:
        # Chosen only now, so that a draw that is taken back does not tell the next one.
        state.rng.shuffle_top(cards, many)
    return [(pile, n if bag or bottom else len(cards) - 1 - n) for n in range(many)]


def shuffle(state: "FreeState", pile: int) -> None:
    state.rng.shuffle(state.cards[pile])
    state.shuffles[pile] += 1
    state.knowledge.shuffle(numbers(state.cards[pile]))
    state.restamp(pile)


def _follows(state: "FreeState", seat: int, card: Lying, source: int, to: int | None) -> bool:
    """Whether an attached card goes with its host. A hidden one never goes where it is seen."""
    zones = state.equipment.zones
    if to is None:
        return card.up
    start, end = zones[source], zones[to]
    if card.up or source == to:
        return state.stock.fits(card, end)
    return in_play(end) and end.owner in (None, start.owner) and lets_touch(start, card, seat)


def lift(state: "FreeState", seat: int, places: list[Place], to: int | None) -> list[Lifted]:
    """Takes cards off the table, each host before its attachments. `to` is None for their homes."""
    chosen, lifted = set(places), []
    gone: defaultdict[int, set[int]] = defaultdict(set)
    for source, index in places:
        cards = state.cards[source]
        if cards[index].attached and (source, host_of(cards, index)) in chosen:
            continue
        lifted.append(Lifted(cards[index], source))
        gone[source].add(index)
        for at in range(index + 1, group_end(cards, index)):
            named = (source, at) in chosen
            if named or _follows(state, seat, cards[at], source, to):
                lifted.append(Lifted(cards[at], source, True, not named))
                gone[source].add(at)
    for source, indexes in gone.items():
        state.cards[source] = _without(state.cards[source], indexes)
        state.restamp(source)
    return lifted


def _without(cards: list[Lying], gone: set[int]) -> list[Lying]:
    """Returns the cards that stay. Those whose host has gone are no longer attached."""
    left, host = [], 0
    for index, card in enumerate(cards):
        host = host if card.attached else index
        if index not in gone:
            left.append(card._replace(attached=False) if host in gone else card)
    return left


def _laid(state: "FreeState", lifted: Lifted, target: Target) -> Lying:
    """Returns a card as it will lie. Out of play it has no tokens, turn or host."""
    card, zones = lifted.card, state.equipment.zones
    start, end = zones[lifted.source], zones[target.zone]
    if not in_play(end):
        handle = state.new_handle() * (end.kind != "closed")
        return Lying(card.design, handle, end.kind == "open", card.seat, number=card.number)
    if lifted.tagging_along or not state.stock.has_back(card):
        up = card.up
    else:
        up = not target.under and (card.up or target.turn_up or not in_play(start))
    stays, attached = lifted.source == target.zone, lifted.with_host or bool(target.host)
    x, y, turn = target.spot
    if end.kind == "row" or attached:
        turn = card.turn if stays or start.kind == end.kind == "row" else 0
    handle = card.handle if stays and up == card.up else state.new_handle()
    return card._replace(handle=handle, up=up, x=x, y=y, turn=turn, attached=attached)


def _insert(state: "FreeState", laid: list[Lying], target: Target) -> None:
    zone, cards = state.equipment.zones[target.zone], state.cards[target.zone]
    index = len(cards)
    if target.host:
        index = past_attached(cards, [card.handle for card in cards].index(target.host) + 1)
    elif zone.kind == "closed" and target.under:
        index, laid = 0, laid[::-1]
    elif target.gap is not None:
        gap = min(target.gap, index)
        index = index - gap if zone.kind == "closed" else past_attached(cards, gap)
    # A card that joins the end of a hand or row spoils no move that counts from its start.
    if index < len(cards) or zone.kind in ("closed", "open"):
        state.restamp(target.zone)
    cards[index:index] = laid


def _count(state: "FreeState", card: Lying, start: Zone, end: Zone) -> None:
    if start.kind in ("closed", "open") and (end.kind == "hand" or in_play(end)):
        what = DRAWN
    elif start.kind == "hand" and (end.kind == "open" or in_play(end)):
        what = PLAYED if in_play(end) else DISCARDED
    else:
        return
    state.tally[card.design, what] = state.tally.get((card.design, what), 0) + 1


def lay(state: "FreeState", lifted: list[Lifted], target: Target) -> list[Lying]:
    """Puts lifted cards down, and lets them be seen. Call `settle` once the log has told of it."""
    zones = state.equipment.zones
    end = zones[target.zone]
    laid = [_laid(state, each, target) for each in lifted]
    _insert(state, laid, target)
    for each in lifted:
        _count(state, each.card, zones[each.source], end)
    pairs = zip(lifted, laid, strict=True)
    if shown := numbers([new for old, new in pairs if new.up and not old.card.up]):
        state.knowledge.see(shown)
    if end.owner is not None and end.kind != "closed":
        state.knowledge.see(numbers(laid), 1 << end.owner)
    return laid


def settle(state: "FreeState", number: int) -> None:
    """Lets the viewers lose track of the cards in a hand or a bag."""
    zone = state.equipment.zones[number]
    if zone.kind == "hand":
        state.knowledge.mix(numbers(state.cards[number]), ~(1 << (zone.owner or 0)))
    elif zone.bag:
        state.knowledge.shuffle(numbers(state.cards[number]))


def carry(
    state: "FreeState", seat: int, places: Iterable[Place], target: Target, way: str = "{}"
) -> None:
    """Moves cards, with one line in the log. `way` wraps the source's name: "the bottom of {}"."""
    lifted = lift(state, seat, list(places), target.zone)
    laid = lay(state, lifted, target)
    if state.events is not None:
        zones = state.equipment.zones

        def plain_to(viewer: int) -> bool:
            return all(
                shows(zones[old.source], old.card, viewer) or shows(zones[target.zone], new, viewer)
                for old, new in zip(lifted, laid, strict=True)
            )

        def sentence(what: str) -> str:
            return wording.carried(state, seat, what, lifted, target, way)

        named = [new for old, new in zip(lifted, laid, strict=True) if not old.tagging_along]
        tell_of(state, seat, "move", named, sentence, plain_to)
    settle(state, target.zone)
    if target.shuffled:
        shuffle(state, target.zone)
