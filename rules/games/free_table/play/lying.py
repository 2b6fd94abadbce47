"""A piece as it lies in a zone, who sees and touches it there, and where it can go."""

from typing import NamedTuple

from rules.engine.state import REFEREE
from rules.games.free_table.equipment import Zone

# As the number of a token from the endless supply, which is none of the box's pieces.
LOOSE = -1


class Lying(NamedTuple):
    # For a loose token, its place in `Equipment.tokens`.
    design: int
    # Moves name a card by this. It gets a new one whenever it changes its zone or side, so a move
    # that comes too late misses it, and nobody can follow it through a hand. In a closed pile it
    # is 0.
    handle: int = 0
    up: bool = False
    # The player whose own deck, pawn or token it is.
    seat: int | None = None
    x: int = 0
    y: int = 0
    turn: int = 0
    # Its host is the nearest card before it that is not attached.
    attached: bool = False
    # How many of each token are on it. Empty if there are none.
    tokens: tuple[int, ...] = ()
    # Its place in `Equipment.pieces`, by which knowledge follows it.
    number: int = LOOSE

    def stored(self) -> tuple[object, ...]:
        """Returns its part of a snapshot. Stored digests have three fields for a plain card."""
        return self[:3] if self[3:-1] == _PLAIN else (*self[:-1], self.number == LOOSE)


_PLAIN = Lying(0)[3:-1]
# A zone's number, and an index into its cards.
Place = tuple[int, int]


def in_play(zone: Zone) -> bool:
    """Whether cards lie here side by side, so that they can be flipped, turned and marked."""
    return zone.kind in ("row", "board")


def shows(zone: Zone, card: Lying, viewer: int) -> bool:
    """Whether a viewer sees a card just because of where it lies."""
    return card.up or viewer == REFEREE or (viewer == zone.owner and zone.kind != "closed")


def lets_touch(zone: Zone, card: Lying, seat: int) -> bool:
    return card.up or zone.owner in (None, seat)


def numbers(cards: list[Lying]) -> list[int]:
    return [card.number for card in cards if card.number != LOOSE]


def host_of(cards: list[Lying], index: int) -> int:
    """Returns the index of the card to which this one is attached, or its own."""
    while cards[index].attached:
        index -= 1
    return index


def past_attached(cards: list[Lying], index: int) -> int:
    """Returns the first gap from this one on that parts no card from its host."""
    while index < len(cards) and cards[index].attached:
        index += 1
    return index


def group_end(cards: list[Lying], index: int) -> int:
    """Returns the index after this card and all that is attached to it."""
    return index + 1 if cards[index].attached else past_attached(cards, index + 1)
