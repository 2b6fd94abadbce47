"""The secret chance of an effect: its shuffles, draws from bags and random numbers.

The parts draw on the game's generator as always, and then hand the outcome to the game's tape.
"""

from collections.abc import Collection, Sequence, Set

from rules.engine.rng import Rng
from rules.tabletop.parts.cards import Card

# A shuffle's order, the card drawn from a bag, or a random number.
Outcome = tuple[Card, ...] | Card | int


class Tape:
    """Records the outcomes. Those that it is given come first, in place of the generator's."""

    def __init__(self, given: Sequence[Outcome] = ()) -> None:
        self.given = given
        self.outcomes: list[Outcome] = []

    def _due(self) -> Outcome | None:
        return self.given[len(self.outcomes)] if len(self.outcomes) < len(self.given) else None

    def shuffled(self, cards: list[Card]) -> None:
        if isinstance(due := self._due(), tuple):
            cards[:] = due
        self.outcomes.append(tuple(cards))

    def drawn(self, cards: list[Card], place: int) -> int:
        if isinstance(due := self._due(), Card):
            place = cards.index(due)
        self.outcomes.append(cards[place])
        return place

    def number(self, bound: int, value: int) -> int:
        if isinstance(due := self._due(), int):
            value = due
        self.outcomes.append(value)
        return value


class Retake(Tape):
    """Draws the given outcomes anew, all but some numbers, and some cards' places."""

    def __init__(
        self, given: Sequence[Outcome], cards: Sequence[Set[Card]], free: Collection[int], rng: Rng
    ) -> None:
        """`cards[n]` keep their places in outcome n. Only the numbers at `free` change."""
        super().__init__(given)
        self._cards, self._free, self._rng = cards, free, rng

    def _kept(self) -> Set[Card]:
        return self._cards[min(len(self.outcomes), len(self._cards) - 1)]

    def shuffled(self, cards: list[Card]) -> None:
        due, kept = self._due(), self._kept() & set(cards)
        order = due[: len(cards)] if isinstance(due, tuple) else ()
        fixed = {place: card for place, card in enumerate(order) if card in kept}
        placed = set(fixed.values())
        rest = [card for card in cards if card not in placed]
        self._rng.shuffle(rest)
        cards[:] = [fixed.get(place) or rest.pop() for place in range(len(cards))]
        self.outcomes.append(tuple(cards))

    def drawn(self, cards: list[Card], place: int) -> int:
        due, kept = self._due(), self._kept()
        if isinstance(due, Card) and due in kept and due in cards:
            place = cards.index(due)
        else:
            # A kept card may be due from this bag later.
            places = [at for at, card in enumerate(cards) if card not in kept] or range(len(cards))
            place = places[self._rng.below(len(places))]
        self.outcomes.append(cards[place])
        return place

    def number(self, bound: int, value: int) -> int:
        due = self._due()
        keeps = isinstance(due, int) and due < bound and len(self.outcomes) not in self._free
        value = due if keeps and isinstance(due, int) else self._rng.below(bound)
        self.outcomes.append(value)
        return value
