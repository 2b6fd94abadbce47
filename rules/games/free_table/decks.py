"""The decks of the sheet `cards`, with what the settings say of each."""

from dataclasses import dataclass

from rules.drawing.plain_cards import PieceShape
from rules.drawing.plain_faces import back_key, deck_color
from rules.games.free_table import names
from rules.games.free_table.settings import MAX_DECKS, FreeCard, FreeSettings

USUAL_DECK = "Deck"


@dataclass(frozen=True)
class Deck:
    name: str
    size: int
    # The face key of its back.
    back: str
    color: str
    shape: PieceShape
    bag: bool
    # True if every player gets a copy of it.
    own: bool
    # The one seat that gets it. With no such seat at the table, it stays in the box.
    seat: int | None

    def owners(self, players: int) -> list[int | None]:
        """Lists who has a copy of it. None stands for the middle of the table."""
        if self.own:
            return list(range(players))
        return [self.seat] if self.seat is None or self.seat < players else []


def deck_key(row: FreeCard) -> str:
    """Returns what the rows of one deck share: "Events" and "events" are one deck."""
    return (row.deck or USUAL_DECK).casefold()


def _listed(text: str) -> list[str]:
    return [names.folded(name) for name in names.entries(text, MAX_DECKS)]


def decks_of(settings: FreeSettings, rows: tuple[FreeCard, ...]) -> dict[str, Deck]:
    """Returns the decks by their `deck_key`, in the sheet's order."""
    grouped: dict[str, list[FreeCard]] = {}
    for row in rows:
        grouped.setdefault(deck_key(row), []).append(row)
    own, seats, bags = map(_listed, (settings.own_decks, settings.seat_decks, settings.bags))
    shapes = {names.folded(k): v for k, v in names.shapes(settings.shapes, MAX_DECKS).items()}
    decks = {}
    for number, (key, cards) in enumerate(grouped.items()):
        name = cards[0].deck or USUAL_DECK
        folded = names.folded(name)
        decks[key] = Deck(
            name,
            size=sum(card.copies for card in cards),
            back=back_key(name) if number else "back",
            color=deck_color(number),
            shape=shapes.get(folded, "card"),
            bag=folded in bags,
            own=folded in own,
            seat=seats.index(folded) if folded in seats else None,
        )
    return decks


def empty_bags(settings: FreeSettings, decks: list[Deck]) -> list[str]:
    known = {names.folded(deck.name) for deck in decks}
    bags = names.entries(settings.bags, MAX_DECKS)
    return [name for name in bags if names.folded(name) not in known]
