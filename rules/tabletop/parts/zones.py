"""Zones of cards: piles, rows, hands and bags."""

from bisect import insort
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Self

from rules.engine.state import REFEREE, who
from rules.tabletop.parts.basic import Spot
from rules.tabletop.parts.cards import Card, Piece, card_number
from rules.tabletop.parts.holders import Holder, Marks
from rules.tabletop.parts.journal import ADD, CHOICE, DEAL, DRAW, PICK, SHUFFLE, UNDER, Entry

if TYPE_CHECKING:
    from rules.tabletop.parts.tabletop import Tabletop

# Values of a zone's `_seen_by`, which is otherwise the one seat that sees its cards.
EVERYONE, NO_ONE = -10, -11
# These keep their cards sorted, so the order of drawing is not one more secret to keep.
UNORDERED = ("hand", "bag")


class Zone(Holder):
    """A pile, a row or a hand. It reads like a list of cards, with the top card last."""

    __slots__ = ("_cards", "_kind", "_seen_by")

    def __init__(self, game: "Tabletop", name: str, owner: int | None, kind: str, seen_by: int):
        super().__init__(game, name, owner)
        self._cards: list[Card] = []
        self._kind = kind
        self._seen_by = seen_by if seen_by == EVERYONE or seen_by in range(game.players) else NO_ONE

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        # Iterates over a copy, so that a loop may take cards out.
        return iter(self._cards.copy())

    def __contains__(self, card: object) -> bool:
        return card in self._cards

    def __getitem__(self, place: int) -> Card:
        return self._cards[place]

    @property
    def top(self) -> Card:
        try:
            return self._cards[-1]
        except IndexError:
            raise self._empty("top") from None

    @property
    def bottom(self) -> Card:
        if not self._cards:
            raise self._empty("bottom")
        return self._cards[0]

    def _empty(self, end: str) -> IndexError:
        return IndexError(f"{self.name} is empty, so it has no {end} card.")

    def spot(self, place: int) -> Spot:
        return Spot(self._number, place)

    def add(self, *cards: Card, bottom: bool = False) -> None:
        """Puts cards on top, or with `bottom` underneath. Either way the last lies highest."""
        self._put(cards, bottom, (UNDER if bottom else ADD, self._number, cards))

    def _put(self, cards: Sequence[Card], bottom: bool, entry: Entry) -> None:
        game = self._game
        if game.marks or game.markers:
            self._admit(cards)
        if self._kind not in UNORDERED:
            if bottom:
                self._cards[:0] = cards
            else:
                self._cards += cards
        elif len(cards) == 1:
            insort(self._cards, cards[0], key=card_number)
        else:
            self._cards += cards
            self._cards.sort(key=card_number)
        if game.unseen and self._seen_by != NO_ONE:
            game.unseen.difference_update(cards)
        game.journal.append(entry)

    def _admit(self, pieces: Sequence[Piece]) -> None:
        """Refuses to hide a pawn or a token, and clears the marks of a card that leaves play."""
        for piece in pieces:
            if type(piece) is not Card and self._seen_by != EVERYONE:
                raise TypeError(f"{piece} is no card, so it cannot be hidden in {self.name}.")
            if self._kind != "row":
                self._game.marks.pop(piece, None)

    def take(self, card: Card | Spot | None = None, bottom: bool = False) -> Card:
        """Removes a card and returns it: this one, the one at this spot, the top or the bottom."""
        cards, game, how = self._cards, self._game, DRAW
        if card is None:
            if not cards:
                raise self._empty("bottom" if bottom else "top")
            card = cards.pop(0 if bottom else -1)
        elif type(card) is not Card and isinstance(card, Spot):
            if card.part != self._number or not 0 <= card.x < len(cards):
                raise ValueError(f"{self.name} has no card at {card}.")
            card = self._draw() if self._is_blind() else cards.pop(card.x)
        else:
            how = PICK
            try:
                cards.remove(card)
            except ValueError:
                raise ValueError(f"{card} is not in {self.name}.") from None
        game.journal.append((how, self._number, (card,)))
        if game.marks:
            self._detach((card,))
        return card

    def _is_blind(self) -> bool:
        """Whether the mover picks from a sorted zone unseen, where a place would tell the card."""
        movers = (entry[1] for entry in reversed(self._game.journal) if entry[0] == CHOICE)
        return self._kind in UNORDERED and next(movers, None) != self._seen_by

    def _draw(self) -> Card:
        cards, tape = self._cards, self._game.tape
        place = self._game.rng.below(len(cards))
        return cards.pop(tape.drawn(cards, place) if tape else place)

    def take_all(self) -> list[Card]:
        cards, self._cards = self._cards, []
        self._game.journal.append((DRAW, self._number, tuple(cards)))
        if self._game.marks:
            self._detach(cards)
        return cards

    def deal(self, to: "Zone", count: int = 1, bottom: bool = False) -> list[Card]:
        """Moves `count` cards from the top to another zone, or all if fewer, and returns them."""
        if count <= 0 or not self._cards:
            return []
        if count == 1:
            cards = [self._cards.pop(0 if bottom else -1)]
        elif bottom:
            cards = self._cards[:count]
            del self._cards[:count]
        else:
            cards = self._cards[: -count - 1 : -1]
            del self._cards[-count:]
        if self._game.marks:
            self._detach(cards)
        to._put(cards, False, (DEAL, self._number, tuple(cards), to._number))
        return cards

    def shuffle(self) -> None:
        game = self._game
        if self._kind not in UNORDERED:
            game.rng.shuffle(self._cards)
            if game.tape:
                game.tape.shuffled(self._cards)
            if game.marks:
                self._admit(self._cards)
        game.journal.append((SHUFFLE, self._number))

    def look(self, seat: int, count: int | None = None) -> list[Card]:
        """Lets a seat see the top `count` cards, or all, and returns them from the top down."""
        news = f"{who(self._game.checked(seat))} looks at"
        if count is None:
            cards = self._cards[::-1]
        elif self._kind in UNORDERED:
            raise TypeError(f"{self.name} has no top. Look at all of it, or show some cards.")
        else:
            cards = self._cards[: -max(count, 0) - 1 : -1]
            news += " the top card of" if len(cards) == 1 else f" the top {len(cards)} cards of"
        self._reveal(cards, seat, f"{news} {self._title()}")
        return cards

    def turn(self, card: Card, to: int = 1) -> None:
        """Turns a card to this many quarters clockwise: 1 is sideways, and 0 upright."""
        if not isinstance(to, int):
            raise TypeError(f"A turn is a whole number of quarters, not {to!r}.")
        self._mark(card, self._marks(card)._replace(turn=to % 4))

    def turned(self, card: Card) -> int:
        return self._marks(card).turn

    def _mark(self, card: Piece, marks: Marks) -> None:
        if self._kind in UNORDERED:
            raise TypeError(f"A card in {self.name} has no tokens, turn or host. Lay it in a row.")
        if marks.host is not None and self._kind != "row":
            raise TypeError(f"Cards are attached in a row or on a board, and not in {self.name}.")
        super()._mark(card, marks)

    def _shows(self, viewer: int) -> bool:
        return self._seen_by in (EVERYONE, viewer) or viewer == REFEREE

    def _copy(self, game: "Tabletop") -> Self:
        twin = object.__new__(type(self))
        twin._game, twin._number, twin.name = game, self._number, self.name
        twin.owner = self.owner
        twin._cards, twin._kind, twin._seen_by = self._cards.copy(), self._kind, self._seen_by
        return twin

    def _snapshot(self) -> Any:
        return self._cards

    def _held(self) -> Sequence[Any]:
        return self._cards


class Bag(Zone):
    """A zone with no order, from which cards are drawn at random."""

    __slots__ = ()

    @property
    def top(self) -> Card:
        raise TypeError(f"{self.name} is a bag, so it has no top or bottom. take() draws from it.")

    @property
    def bottom(self) -> Card:
        return self.top

    def take(self, card: Card | Spot | None = None, bottom: bool = False) -> Card:
        if card is not None:
            return super().take(card)
        if not self._cards:
            raise IndexError(f"{self.name} is empty.")
        drawn = self._draw()
        self._game.journal.append((DRAW, self._number, (drawn,)))
        return drawn

    def deal(self, to: Zone, count: int = 1, bottom: bool = False) -> list[Card]:
        cards = [self._draw() for _ in range(min(count, len(self._cards)))]
        to._put(cards, False, (DEAL, self._number, tuple(cards), to._number))
        return cards
