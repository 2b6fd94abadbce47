"""CardRow, a card's row in a sheet; Card, one physical copy of it; and Marker, a pawn or token."""

from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from pydantic import AfterValidator, Field

from rules.drawing.icons import Emoji
from rules.drawing.plain_faces import CardColor
from rules.fields import Copies, Row, plain_text

CardText = Annotated[str, Field(max_length=1000), AfterValidator(plain_text)]
DeckName = Annotated[str, Field(max_length=40), AfterValidator(plain_text)]

card_number = attrgetter("_number")
card_back = attrgetter("_back")


class CardRow(Row):
    """The standard columns of a sheet of cards.

    Subclass it with a field for each further column.
    """

    text: CardText = ""
    icon: Emoji = ""
    color: CardColor = ""
    deck: DeckName = Field("", description="Cards of one deck have one back.")
    copies: Copies = 1


class CardSides(NamedTuple):
    # What a view says of a card, face up and face down.
    up: dict[str, Any]
    down: dict[str, Any]
    # Equal for the cards whose backs look alike.
    back: str


class Card:
    """One physical card, which never changes. Its sheet's columns are its attributes."""

    def __init__(self, row: CardRow, number: int, component: int, sides: CardSides) -> None:
        # Setting these through vars(self) would make every later attribute look-up slower.
        for column, value in row:
            object.__setattr__(self, column, value)
        own: dict[str, Any] = {"_number": number, "_component": component}
        own["_shown"] = {"piece": f"card-{number}", **sides.up}
        own["_down"], own["_back"] = sides.down, sides.back
        for name, value in own.items():
            object.__setattr__(self, name, value)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("All games share their cards, so keep what changes in the state.")

    def __repr__(self) -> str:
        return str(self.name)

    if TYPE_CHECKING:

        def __getattr__(self, column: str) -> Any: ...


class Marker(NamedTuple):
    """A pawn, or a token that lies by itself. It has no hidden side, and never changes."""

    number: int
    shape: str
    name: str
    owner: int | None
    color: str

    def __repr__(self) -> str:
        return self.name

    @property
    def _shown(self) -> dict[str, Any]:
        shown = {"piece": f"{self.shape}-{self.number}", "shape": self.shape, "name": self.name}
        seat = {} if self.owner is None else {"seat": self.owner}
        return {**shown, **seat, **({"color": self.color} if self.color else {})}


Piece = Card | Marker
