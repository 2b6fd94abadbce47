"""Lists legal moves, for scripts and for `checkgame`.

A table with a board has millions, so no list has them all. The first thirteen verbs are listed in
order, and the others are sampled.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby
from math import factorial
from operator import itemgetter
from typing import TYPE_CHECKING

from rules.engine.rng import Rng
from rules.games.free_table.metrics import PLAYED
from rules.games.free_table.moves import (
    ALL_MINE,
    FIELDS,
    HANDLE,
    MAX_DEAL,
    STEPS,
    Verb,
    number,
)
from rules.games.free_table.names import MAX_COUNT
from rules.games.free_table.play.lying import LOOSE, in_play, lets_touch
from rules.games.free_table.play.rights import not_from

if TYPE_CHECKING:
    from rules.games.free_table.state import FreeState


def _places(state: "FreeState", source: int) -> Iterator[tuple[int, int]]:
    for to, zone in enumerate(state.equipment.zones):
        if to != source and to not in state.searchers and zone.kind != "board":
            for under in range(2 if zone.kind in ("row", "closed") else 1):
                yield to, under


def in_order(state: "FreeState", seat: int, verb: Verb) -> Iterator[int]:
    """Yields every legal move of one of the first verbs, lazily."""
    equipment, zones, stock = state.equipment, state.equipment.zones, state.stock
    kinds = () if verb == Verb.GATHER else ("closed",)
    sources = (each for each in range(len(zones)) if not not_from(state, seat, each, *kinds))
    cards = (
        (source, card)
        for source, zone in enumerate(zones)
        for card in state.cards[source]
        if card.handle and lets_touch(zone, card, seat)
    )
    match verb:
        case Verb.END_TURN:
            yield number(verb, state.turns)
        case Verb.MOVE:
            for source, touched in groupby(cards, itemgetter(0)):
                ways = [(to, under, _way(to, under)) for to, under in _places(state, source)]
                for _, card in touched:
                    if card.number != LOOSE:
                        named, has_back = number(verb, card.handle), stock.has_back(card)
                        for to, under, way in ways:
                            if has_back or (not under and stock.fits(card, zones[to])):
                                yield named | way
        case Verb.FLIP:
            for source, card in cards:
                if in_play(zones[source]) and stock.has_back(card):
                    yield number(verb, card.handle)
        case Verb.DRAW | Verb.GATHER:
            for source in sources:
                named = number(verb, source)
                # A card goes anywhere that a pawn does, and a pawn anywhere that a token does.
                held = state.cards[source]
                best = next(filter(stock.has_back, held), None) or max(held, key=lambda n: n.number)
                for to, under in _places(state, source):
                    if stock.fits(best, zones[to]):
                        yield named | _way(to, under)
        case Verb.DEAL:
            for source in sources:
                yield from _deals(source)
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
                named = number(verb, counter)
                for place, step in enumerate(STEPS):
                    if abs(count + step) <= MAX_COUNT:
                        yield named | _way(place, 0)
        case Verb.DECLARE:
            yield from _results(state.players)


@cache
def _way(to: int, under: int) -> int:
    """Returns the bits that say where a move of the first verbs goes."""
    return number(Verb.END_TURN, 0, to, under)


@cache
def _deals(source: int) -> tuple[int, ...]:
    return tuple(number(Verb.DEAL, source, count) for count in range(1, MAX_DEAL + 1))


@cache
def _results(players: int) -> tuple[int, ...]:
    return tuple(number(Verb.DECLARE, winners) for winners in range(2**players))


class Sampler:
    """Makes up moves of the later verbs from what a seat is shown. Not all of them are legal."""

    def __init__(self, state: "FreeState", seat: int, rng: Rng) -> None:
        self.state, self.seat, self.rng = state, seat, rng
        zones = state.equipment.zones
        self.in_play: list[int] = [
            card.handle
            for zone, cards in zip(zones, state.cards, strict=True)
            if in_play(zone)
            for card in cards
        ]
        hand = [card.handle for card in state.cards[state.equipment.hands[seat]]]
        tops = [cards[-1].handle for cards in state.cards if cards and cards[-1].up]
        self.groups = [each for each in (self.in_play, self.in_play, hand, tops) if each]
        self.filled: list[int] = [number for number, cards in enumerate(state.cards) if cards]
        self.piles: list[int] = [number for number in self.filled if zones[number].kind == "closed"]
        self.boards: list[int] = [number for number, zone in enumerate(zones) if zone.plan]

    def _one(self, options: Sequence[int]) -> int:
        return options[self.rng.below(len(options))] if options else 0

    def _card(self) -> int:
        groups = self.groups
        return self._one(groups[self.rng.below(len(groups))]) if groups else 0

    def _seats(self) -> int:
        return self._one([0, 1 << self.seat, self.rng.below(1 << self.state.players)])

    def _spot(self, zone: int) -> tuple[int, int, int]:
        if (plan := self.state.equipment.zones[zone].plan) is None:
            return 0, 0, 0
        x, y = (self._one(range(n) if n else range(-3, 4)) for n in (plan.width, plan.height))
        return x, y, self.rng.below(plan.turns)

    def move(self, verb: Verb) -> int:
        state, below, fields = self.state, self.rng.below, FIELDS[verb]
        if verb in _WHAT:
            what = _WHAT[verb](self)
        else:
            what = self._card() if fields.get("what") == HANDLE else self._one(self.filled)
        to = _TO[verb](self) if verb in _TO else below(len(state.cards))
        many = 1 + below(4)
        x, y, turn = self._spot(to) if "x" in fields else (0, 0, 0)
        if verb == Verb.TURN:
            turn = below(4)
        elif verb == Verb.CARRY_PICKED:
            many = len(state.picks.get(self.seat, ()))
        stamp = state.stamps[what] if "stamp" in fields else 0
        which = _WHICH[verb](self, what, many) if verb in _WHICH else 0
        how = below(4) if verb in _FOUR_WAYS else below(3) // 2
        if fields.get("how") == 2 and to in self.piles:
            how = below(3)
        return number(verb, what, to, how, many, which, stamp, x, y, turn)


# How a verb's fields are made up, where the usual way will not do. Tables are faster than `match`.
_WHAT: dict[Verb, Callable[[Sampler], int]] = {
    Verb.END_MY_TURN: lambda s: s.state.turns,
    Verb.NEW_ROUND: lambda s: s.state.rounds,
    Verb.STEAL: lambda s: s._one(s.state.equipment.hands),
    **dict.fromkeys((Verb.SHOW_TOP, Verb.ARRANGE, Verb.CHOOSE), lambda s: s._one(s.piles)),
    **dict.fromkeys((Verb.ASK, Verb.DECLINE), lambda s: s.rng.below(s.state.players)),
    Verb.SORT: lambda s: s.rng.below(len(s.state.stock.sorts)),
    Verb.STRAIGHTEN: lambda s: s._one([ALL_MINE, s._one(s.filled)]),
}
_TO: dict[Verb, Callable[[Sampler], int]] = {
    **dict.fromkeys((Verb.PLACE, Verb.LAY, Verb.DROP), lambda s: s._one(s.boards)),
    **dict.fromkeys((Verb.SHOW, Verb.SHOW_HAND, Verb.SHOW_TOP), Sampler._seats),
    Verb.ATTACH: lambda s: s._one(s.in_play),
}
# These are also given `what` and `many`.
_WHICH: dict[Verb, Callable[[Sampler, int, int], int]] = {
    Verb.CARRY: lambda s, what, _: s.rng.below(1 << min(len(s.state.cards[what]), 5)),
    Verb.CHOOSE: lambda s, _, many: s.rng.below(1 << many),
    Verb.ARRANGE: lambda s, _, many: s.rng.below(factorial(many)),
    Verb.PICK: lambda s, *_: s._card(),
    **dict.fromkeys(
        (Verb.MARK, Verb.DROP), lambda s, *_: s.rng.below(len(s.state.equipment.tokens) or 1)
    ),
    Verb.PULL: lambda s, *_: s.rng.below(2),
    Verb.PUT: lambda s, *_: s.rng.below(6),
}
_FOUR_WAYS = (Verb.NEW_ROUND, Verb.ARRANGE)


def example(state: "FreeState", seat: int) -> int:
    """Returns the next move of the example turn: draw a card, lay one out, and end the turn."""
    equipment, hand = state.equipment, state.equipment.hands[seat]
    supplies = {piece.home for piece in equipment.pieces}
    mine = [(n, zone) for n, zone in enumerate(equipment.zones) if zone.owner in (None, seat)]
    rows = [n for n, zone in mine if zone.kind == "row" and n not in supplies]
    boards = [(n, zone.plan) for n, zone in mine if zone.plan]
    moves = []
    if not any(what == PLAYED for _, what in state.tally):
        if (rows or boards) and len(state.cards[hand]) <= equipment.hand_size:
            moves.append(number(Verb.DRAW, equipment.deals_from[seat], hand))
        for card in state.cards[hand][:1]:
            to_rows = [number(Verb.MOVE, card.handle, row) for row in rows[-1:]]
            to_boards = [
                number(Verb.PLACE, card.handle, n, x=(on.width or 0) // 2, y=(on.height or 0) // 2)
                for n, on in boards
            ]
            is_card = state.stock.shape(card) == "card"
            moves += to_rows + to_boards if is_card else to_boards + to_rows
    legal = (move for move in moves if state.allows(seat, move))
    return next(legal, number(Verb.END_TURN, state.turns))
