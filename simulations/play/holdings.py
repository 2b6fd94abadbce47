"""Reads which cards a seat has before it, to count the factions and roles that it keeps."""

from collections.abc import Collection

from rules.engine.reading import MINE, NO_CARD, Reader, Seen
from rules.engine.state import State
from rules.engine.usage import Usage

# A seat's cards by their place, such as "faction" or "hand". A card is its component's index.
Holdings = dict[str, frozenset[int]]


class Holders:
    """Reads the seats' own places. Called at a game's end, it counts each card in `places`."""

    def __init__(self, reader: Reader, places: Collection[str] = ()) -> None:
        self.reader, self.places, self.seen = reader, places, Seen()
        # In how many games each component was held.
        self.games = [0] * len(reader.cards)
        self._cards: dict[int, tuple[str, int] | None] = {}

    def _card_in(self, index: int) -> tuple[str, int] | None:
        sight = self.reader.sights[index]
        place, card = sight.place, sight.card
        if card == NO_CARD:
            # A game may keep only the card's name, as in "my faction: Elves".
            place, _, word = sight.name.partition(": ")
            card = self.reader.card_named.get(word, NO_CARD)
        owner, _, title = place.partition(" ")
        return (title, card) if owner == MINE and card != NO_CARD else None

    def of(self, state: State, seat: int) -> Holdings:
        seen, found = self.seen, Holdings()
        self.reader.observe(state, seat, seen)
        for at in range(seen.count):
            if (index := seen.sights[at]) not in self._cards:
                self._cards[index] = self._card_in(index)
            if known := self._cards[index]:
                found[known[0]] = found.get(known[0], frozenset()) | {known[1]}
        return found

    def __call__(self, state: State, usage: Usage) -> None:
        held = set()
        for seat in range(state.players):
            own = self.of(state, seat)
            for card in (card for place in self.places for card in own.get(place, ())):
                held.add(card)
                # Choosing it has counted already.
                if not usage.uses[card].users >> seat & 1:
                    state.use(card, seat)
        for card in held:
            self.games[card] += 1
