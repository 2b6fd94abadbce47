"""Works out what each viewer learns, and loses track of, in one move of a Python game.

People see the table only between moves, and an author's rules may choose cards by chance or by what
is hidden. So a card is followed only where every way of choosing would have looked different.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from rules.tabletop.knowing.knowledge import ALL, Knowledge
from rules.tabletop.parts.cards import Card
from rules.tabletop.parts.journal import (
    ADD,
    CHOICE,
    DEAL,
    DRAW,
    END,
    PAUSE,
    PICK,
    RANDOM,
    SHOW,
    SHUFFLE,
    UNDER,
    Entry,
)


class Place(NamedTuple):
    """A zone, a grid, or one side of a board."""

    # The viewers who see its cards, as a bit mask.
    seers: int
    # "pile", "row", "hand", "bag" or "board".
    kind: str


# Where a loose card came from, and the viewers who saw it there but cannot tell why it was chosen.
_Way = tuple[int | None, int]
_UNTRACED: _Way = (None, ALL)


def numbers(pieces: Iterable[Any]) -> list[int]:
    return [piece._number for piece in pieces if type(piece) is Card]


class Witness:
    """Tells a Knowledge of the journal's moves, and keeps `contents` in step with them."""

    def __init__(
        self,
        knowledge: Knowledge,
        places: dict[int, Place],
        contents: dict[int, list[int]],
        cards: int,
        players: int,
        held: Iterable[int],
    ) -> None:
        self._knowledge, self._places, self._contents = knowledge, places, contents
        self._cards, self._players = cards, players
        # The cards that an effect holds loose while it waits for a choice.
        self.held = tuple(held)

    def watch(self, move: Sequence[Entry]) -> bool:
        """Reads one move's entries. Returns False if it left a card in two places."""
        self._loose = dict.fromkeys(self.held, _UNTRACED)
        self._fresh, self._random, self.held = True, False, ()
        self._absent_mixed = False
        # Rules may add a card to its new place before they take it from the old one.
        self._early: set[int] = set()
        # For each card that a seat chose in this move, that seat's bit.
        self._named: dict[int, int] = {}
        self._movers = 0
        # The viewers who did not see a number in a move, which may be a depth to put a card at.
        self._untold = 0
        self._arrived: defaultdict[int, list[int]] = defaultdict(list)
        self._drawn_from: set[int] = set()
        # The places that were mixed, and have had no card added or shown since.
        self._mixed: set[int] = set()
        # The places whose order these viewers cannot know when the move is over.
        self._unsettled: defaultdict[int, int] = defaultdict(int)
        # For each card that went out of someone's sight: from where, to where, and its doubters.
        self._routes: list[tuple[int | None, int, int]] = []
        for entry in move:
            _READERS[entry[0]](self, *entry)
        if len(self._routes) > 1:
            self._doubt_routes()
            self._doubt_swaps()
        for place, viewers in self._unsettled.items():
            self._mix(self._contents[place], viewers)
        for place, cards in self._arrived.items():
            there = self._contents[place]
            if stayed := [card for card in cards if card in there]:
                self._knowledge.see(sorted(stayed), self._places[place].seers)
        return not self._early

    # The entries

    def _take(self, how: int, place: int, pieces: Sequence[Any]) -> None:
        for card in self._remove(how, place, pieces):
            if card in self._early:
                self._early.remove(card)
            else:
                seers = self._places[place].seers if how == PICK else 0
                self._loose[card] = place, seers & ~self._choosers(card)
                self._fresh = True

    def _add(self, how: int, place: int, pieces: Sequence[Any]) -> None:
        cards, loose = numbers(pieces), self._loose
        if strangers := [card for card in cards if card not in loose]:
            self._admit(strangers)
        if self._fresh and len(loose) > 1:
            choosers = ALL
            for card in loose:
                choosers &= self._choosers(card)
            self._mix(list(loose), ~choosers)
        self._fresh = False
        for card in cards:
            self._land(how, place, card, loose.pop(card, _UNTRACED))
        self._tidy(place)

    def _deal(self, _: int, source: int, pieces: Sequence[Any], place: int) -> None:
        for card in self._remove(DRAW, source, pieces):
            self._land(ADD, place, card, (source, 0))
        self._tidy(place)

    def _shuffle(self, _: int, place: int) -> None:
        self._knowledge.shuffle(self._contents[place])
        if self._places[place].seers:
            self._arrived[place] = self._contents[place].copy()

    def _show(self, _: int, viewers: int, pieces: Sequence[Any]) -> None:
        self._knowledge.see(sorted(numbers(pieces)), viewers)
        self._mixed.clear()

    def _choose(self, _: int, seat: int, move: tuple[Any, ...]) -> None:
        self._movers |= 1 << seat
        for each in move:
            if type(each) is Card:
                self._named[each._number] = 1 << seat
            elif type(each) is tuple:
                self._choose(CHOICE, seat, each)
            elif type(each) is int:
                self._untold |= ~(1 << seat)

    def _randomize(self, _: int) -> None:
        self._random = True

    def _stop(self, how: int) -> None:
        if how == PAUSE:
            self.held = tuple(self._loose)

    # Cards on their way

    def _choosers(self, card: int) -> int:
        """Returns the viewers who follow a card because they chose it themselves."""
        return 0 if self._random else self._named.get(card, 0)

    def _remove(self, how: int, place: int, pieces: Sequence[Any]) -> list[int]:
        cards, there = numbers(pieces), self._contents[place]
        seers, kind = self._places[place]
        if seers != ALL and cards:
            self._drawn_from.add(place)
            # A hand is sorted, so even its top card is chosen by what it is.
            if (how == PICK or kind == "hand") and place not in self._mixed:
                choosers = self._choosers(cards[0]) if how == PICK else 0
                self._mix(there, ~seers & ~choosers)
                if not choosers:
                    self._mixed.add(place)
            elif kind == "bag":
                self._knowledge.shuffle(there)
        for card in cards:
            there.remove(card)
        return cards

    def _admit(self, cards: list[int]) -> None:
        """Makes loose the cards that were added without being taken, such as those of cards()."""
        placed = set(self._loose).union(*self._contents.values())
        self._early.update(placed.intersection(cards))
        if not placed.issuperset(cards) and (self._loose or not self._absent_mixed):
            # It could have been any of the cards that are not on the table.
            absent = [card for card in range(self._cards) if card not in placed]
            self._mix([*absent, *cards, *self._loose], ALL)
            self._absent_mixed = True
        for card in cards:
            self._loose[card] = _UNTRACED if card in placed else (None, 0)
        self._fresh = True

    def _land(self, how: int, place: int, card: int, way: _Way) -> None:
        self._contents[place].append(card)
        self._mixed.discard(place)
        seers, kind = self._places[place]
        if seers:
            self._arrived[place].append(card)
        if seers == ALL:
            return
        source, doubters = way
        self._routes.append((source, place, ~seers & (ALL if self._random else doubters)))
        if how == ADD and kind in ("pile", "row"):
            # Nobody saw how many cards were lifted off before this one went in, if any.
            if place in self._drawn_from:
                self._unsettled[place] |= ~seers & ~self._choosers(card)
            elif kind == "pile":
                self._unsettled[place] |= ~seers & (ALL if self._random else self._untold)

    def _tidy(self, place: int) -> None:
        seers, kind = self._places[place]
        if kind == "hand":
            self._mix(self._contents[place], ~seers)
        elif kind == "bag":
            self._knowledge.shuffle(self._contents[place])

    # What a whole move hides

    def _doubt_routes(self) -> None:
        """Mixes cards that were picked and then hidden, since nobody saw which went where."""
        routes = [route for route in self._routes if route[2]]
        for viewer in self._viewers(ALL if len(routes) > 1 else 0):
            ends: defaultdict[int | None, list[int]] = defaultdict(list)
            for source, place, doubters in routes:
                if doubters & viewer:
                    ends[None if self._random else source].append(place)
            for places in ends.values():
                if len(places) > 1:
                    self._mix_places(set(places), viewer)

    def _doubt_swaps(self) -> None:
        """Mixes all hidden cards if some places traded theirs with nothing to show which."""
        blind, given, got = ~self._movers, [], []
        for source, place, _ in self._routes:
            if source is None:
                return
            blind &= ~(self._places[source].seers | self._places[place].seers)
            if source != place:
                given.append(source)
                got.append(place)
        for viewer in self._viewers(blind if got and sorted(given) == sorted(got) else 0):
            hidden = (number for number, at in self._places.items() if not at.seers & viewer)
            self._mix_places(hidden, viewer)

    def _viewers(self, mask: int) -> list[int]:
        """Splits a mask into single viewers. The bit after the last seat's is the spectator's."""
        return [1 << seat for seat in range(self._players + 1) if mask >> seat & 1] if mask else []

    def _mix_places(self, places: Iterable[int], viewers: int) -> None:
        self._mix([card for place in places for card in self._contents[place]], viewers)

    def _mix(self, cards: list[int], viewers: int) -> None:
        if viewers and len(cards) > 1:
            self._knowledge.mix(cards, viewers)


_READERS: dict[int, Callable[..., None]] = {
    PICK: Witness._take,
    DRAW: Witness._take,
    ADD: Witness._add,
    UNDER: Witness._add,
    DEAL: Witness._deal,
    SHUFFLE: Witness._shuffle,
    SHOW: Witness._show,
    CHOICE: Witness._choose,
    RANDOM: Witness._randomize,
    END: Witness._stop,
    PAUSE: Witness._stop,
}
