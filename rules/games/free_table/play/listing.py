"""Lists legal moves, for scripts and for `checkgame`.

A table with a board has millions, so no list has them all. The first thirteen verbs are listed in
order, and the others are sampled.
"""

from collections.abc import Iterator, Sequence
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


@cache
def _way(to: int, under: int) -> int:
    """Returns the bits that say where a move of the first verbs goes."""
    return number(Verb.END_TURN, 0, to, under)


class Sampler:
    """Makes up moves of the later verbs from what a seat is shown. Not all of them are legal."""

    def __init__(self, state: "FreeState", seat: int, rng: Rng) -> None:
        self.state, self.seat, self.rng = state, seat, rng
        zones = state.equipment.zones
        self.in_play = [
            card.handle
            for zone, cards in zip(zones, state.cards, strict=True)
            if in_play(zone)
            for card in cards
        ]
        self.hand = [card.handle for card in state.cards[state.equipment.hands[seat]]]
        self.tops = [cards[-1].handle for cards in state.cards if cards and cards[-1].up]
        self.filled = [number for number, cards in enumerate(state.cards) if cards]
        self.piles = [number for number in self.filled if zones[number].kind == "closed"]
        self.boards = [number for number, zone in enumerate(zones) if zone.plan]

    def _one(self, options: Sequence[int]) -> int:
        return options[self.rng.below(len(options))] if options else 0

    def _card(self) -> int:
        groups = [each for each in (self.in_play, self.in_play, self.hand, self.tops) if each]
        return self._one(groups[self.rng.below(len(groups))]) if groups else 0

    def _what(self, verb: Verb) -> int:
        state = self.state
        if FIELDS[verb].get("what") == HANDLE and verb != Verb.NEW_ROUND:
            return self._card()
        match verb:
            case Verb.END_MY_TURN:
                return state.turns
            case Verb.NEW_ROUND:
                return state.rounds
            case Verb.STEAL:
                return self._one(state.equipment.hands)
            case Verb.SHOW_TOP | Verb.ARRANGE | Verb.CHOOSE:
                return self._one(self.piles)
            case Verb.ASK | Verb.DECLINE:
                return self.rng.below(state.players)
            case Verb.SORT:
                return self.rng.below(len(state.stock.sorts))
            case Verb.STRAIGHTEN:
                return self._one([ALL_MINE, self._one(self.filled)])
        return self._one(self.filled)

    def _to(self, verb: Verb) -> int:
        match verb:
            case Verb.PLACE | Verb.LAY | Verb.DROP:
                return self._one(self.boards)
            case Verb.SHOW | Verb.SHOW_HAND | Verb.SHOW_TOP:
                return self._one([0, 1 << self.seat, self.rng.below(1 << self.state.players)])
            case Verb.ATTACH:
                return self._one(self.in_play)
        return self.rng.below(len(self.state.cards))

    def _spot(self, zone: int) -> dict[str, int]:
        if (plan := self.state.equipment.zones[zone].plan) is None:
            return {}
        x, y = (self._one(range(n) if n else range(-3, 4)) for n in (plan.width, plan.height))
        return {"x": x, "y": y, "turn": self.rng.below(plan.turns)}

    def move(self, verb: Verb) -> int:
        state, below, fields = self.state, self.rng.below, FIELDS[verb]
        what, to, many = self._what(verb), self._to(verb), 1 + below(4)
        more = {"many": many, "turn": below(4)} if verb == Verb.TURN else {"many": many}
        if "x" in fields:
            more |= self._spot(to)
        if "stamp" in fields:
            more["stamp"] = state.stamps[what]
        match verb:
            case Verb.CARRY:
                more["which"] = below(1 << min(len(state.cards[what]), 5))
            case Verb.CHOOSE:
                more["which"] = below(1 << many)
            case Verb.ARRANGE:
                more["which"] = below(factorial(many))
            case Verb.PICK:
                more["which"] = self._card()
            case Verb.CARRY_PICKED:
                more["many"] = len(state.picks.get(self.seat, ()))
            case Verb.MARK | Verb.DROP:
                more["which"] = below(len(state.equipment.tokens) or 1)
            case Verb.PULL:
                more["which"] = below(2)
            case Verb.PUT:
                more["which"] = below(6)
        how = below(4) if verb in (Verb.NEW_ROUND, Verb.ARRANGE) else below(3) // 2
        if fields.get("how") == 2 and to in self.piles:
            how = below(3)
        return number(verb, what, to, how, **more)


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
