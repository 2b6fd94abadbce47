"""CardRow, a card's row in a sheet, and Card, one physical copy of it in a game."""

from typing import TYPE_CHECKING, Annotated, Any

from pydantic import AfterValidator, Field

from rules.drawing.icons import Emoji
from rules.drawing.plain_faces import CardColor
from rules.fields import Copies, Row, plain_text

CardText = Annotated[str, Field(max_length=1000), AfterValidator(plain_text)]
DeckName = Annotated[str, Field(max_length=40), AfterValidator(plain_text)]


class CardRow(Row):
    """The standard columns of a sheet of cards.

    Subclass it with a field for each further column.
    """

    text: CardText = ""
    icon: Emoji = ""
    color: CardColor = ""
    deck: DeckName = Field("", description="Cards of one deck have one back.")
    copies: Copies = 1


class Card:
    """One physical card, which never changes. Its sheet's columns are its attributes."""

    def __init__(self, row: CardRow, number: int, component: int, shown: dict[str, Any]) -> None:
        # Setting these through vars(self) would make every later attribute look-up slower.
        for column, value in row:
            object.__setattr__(self, column, value)
        own = {"_number": number, "_component": component, "_shown": shown, "_back": shown["back"]}
        for name, value in own.items():
            object.__setattr__(self, name, value)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("All games share their cards, so keep what changes in the state.")

    def __repr__(self) -> str:
        return str(self.name)

    if TYPE_CHECKING:

        def __getattr__(self, column: str) -> Any: ...
