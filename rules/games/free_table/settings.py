"""What a designer can change: the rules, the settings and the sheets."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, Field

from rules import fields
from rules.drawing.sizes import SizeName, card_size_setting
from rules.fields import OPTIONAL, PRINTED, OpenRow, Settings, plain_text
from rules.games.free_table import names
from rules.games.free_table.boards import BoardRow, fitted
from rules.sheets.sheet import Sheet
from rules.tabletop.parts.cards import CardRow
from rules.texts import RULES, TextSlot
from rules.versions.setting_labels import PLAIN_FACE, column_of, layout_of

MAX_PLAYERS = 8
USUAL_PLAYERS = 2
MAX_SHARED = 8
MAX_OWN = 3
MAX_COUNTERS = 6
MAX_DECKS = fields.MAX_DECKS
# Each gives every player a pile, and a move can name only 511 zones.
MAX_OWN_DECKS = 12
MAX_TOKENS = 8
MAX_PAWN_NAMES = 8
AUTO, NONE = "auto", "none"

SAMPLE_RULES = """\
This is a sample game. Make a variant, upload your own cards, and write your own rules here.

# Your turn
1. Take 1 coin, and draw a card from the Market.
2. Play any cards that you can pay for. The cost is at the top left. A stall stays in play and \
scores the points at its top right; a trick is then discarded.
3. Roll the die. On a 6, turn up a Weather card.

# The end
The first player with 20 points wins."""

RULES_TEXT = TextSlot(
    RULES,
    "Rules",
    limit=20_000,
    standard=SAMPLE_RULES,
    description="Players read these, and keep them themselves. They are Markdown: # heading, "
    "**bold**, lists, tables and ![pictures](board.png).",
    also_setting=True,
)


def _read_by(read: Callable[..., object], *limits: int) -> AfterValidator:
    def checked(text: str) -> str:
        read(plain_text(text), *limits)
        return text

    return AfterValidator(checked)


Text = Annotated[str, Field(max_length=500)]
SharedZones = Annotated[Text, _read_by(names.zone_names, MAX_SHARED)]
OwnZones = Annotated[Text, _read_by(names.zone_names, MAX_OWN)]
Counters = Annotated[Text, _read_by(names.counters, MAX_COUNTERS)]
Dice = Annotated[Text, _read_by(names.dice)]
Decks = Annotated[Text, _read_by(names.distinct, MAX_DECKS)]
OwnDecks = Annotated[Text, _read_by(names.distinct, MAX_OWN_DECKS)]
Shapes = Annotated[str, Field(max_length=700), _read_by(names.shapes, MAX_DECKS)]
Tokens = Annotated[Text, _read_by(names.tokens, MAX_TOKENS)]
Pawns = Annotated[Text, _read_by(names.pawns, MAX_PAWN_NAMES)]
PlayerCount = Annotated[str, Field(max_length=20), _read_by(names.player_counts, MAX_PLAYERS)]
Layout = Annotated[str, Field(max_length=3000), _read_by(names.lines)]
Column = Annotated[str, Field(max_length=80), AfterValidator(plain_text)]


def _optional(extra: dict[str, Any] | None = None, **described: Any) -> Any:
    return Field("", json_schema_extra=OPTIONAL | (extra or {}), **described)


def _place(where: str) -> Any:
    extra = PRINTED | PLAIN_FACE | column_of("cards", **{AUTO: "Any that fits", NONE: "None"})
    description = f"The column of your own that goes {where}."
    return Field(AUTO, description=description, examples=[NONE, "cost"], json_schema_extra=extra)


class FreeSettings(Settings):
    headings: ClassVar[dict[str, str]] = {
        "The game": "designer",
        "Decks and the deal": "hand_size",
        "Tiles, tokens and pawns": "shapes",
        "The middle of the table": "face_up_piles",
        "In front of each player": "player_rows",
        "The layout": "layout",
        "Places on a card": "top_left",
    }

    designer: Annotated[str, Field(max_length=80), AfterValidator(plain_text)] = _optional(
        PRINTED, description="Printed on the rulebook. Left empty, it is the variant's owner."
    )
    player_count: PlayerCount = _optional(
        PRINTED,
        title="Players",
        description="Such as 2, or 2-4. What each player has is printed for the most of them. "
        f"Left empty, any number may play, and it is printed for {USUAL_PLAYERS}.",
        examples=["2-4", "1-8"],
    )
    card_size: SizeName = card_size_setting()
    hand_size: int = Field(
        4,
        ge=0,
        le=30,
        description="Cards dealt to each player: from their own deck, or else the sheet's first.",
    )
    own_decks: OwnDecks = _optional(
        title="The same deck for each player",
        description="Decks of the sheet of which every player gets a copy. With no column deck, "
        "all cards are in one called Deck.",
        examples=["Market"],
    )
    seat_decks: Decks = _optional(
        title="A different deck for each player",
        description="Such as Red, Blue: the first player gets Red, and the second Blue.",
        examples=["Market, Weather"],
    )
    shapes: Shapes = _optional(
        title="Decks that are not cards",
        description="Such as Land: square. The shapes are square, hex, domino and token.",
        examples=["Market: square", "Market: domino, Weather: token"],
    )
    sides: Column = _optional(
        column_of("cards", **{"": "None"}),
        title="Column for the sides of tiles",
        description="Its cells give each side's colour or sign, clockwise from the top, or a "
        "domino's halves: blue | green 2 | - | Port.",
    )
    bags: Decks = _optional(
        description="Decks that are drawn from at random. Any other name is an empty bag.",
        examples=["Market", "Pouch"],
    )
    tokens: Tokens = _optional(
        description="Such as Damage, Shield. They go on cards and boards, and never run out.",
        examples=["Damage, Shield"],
    )
    pawns: Pawns = _optional(
        title="Shared pawns",
        description="Such as Robber, Guard x3. They begin on a board's start, or in a supply.",
        examples=["Robber"],
    )
    player_pawns: Pawns = _optional(
        title="Each player's pawns",
        description="Such as Runner, or Worker x5, in the player's colour.",
        examples=["Worker x2"],
    )
    face_up_piles: SharedZones = Field(
        "Discard", description="Names, with commas between them. Anyone may look through these."
    )
    face_down_piles: SharedZones = Field(
        "", description="Empty piles, beside the one that each deck of the sheet gets."
    )
    rows: SharedZones = Field("Table", description="Places where cards lie side by side.")
    dice: Dice = Field(
        "d6", description="Such as 2d6, Red d8, Coin: heads/tails.", examples=["2d6, Coin: yes/no"]
    )
    counters: Counters = Field(
        "", description="Names, each with its start if that is not 0: Round 1, Bank 50."
    )
    player_rows: OwnZones = Field(
        "Area", description="Only its owner sees and touches a face-down card here."
    )
    player_face_up_piles: OwnZones = Field("", description="Such as a discard pile of one's own.")
    player_face_down_piles: OwnZones = Field("", description="Only its owner draws from one.")
    player_counters: Counters = Field(
        "Points, Coins 3", description="The first is recorded as the player's score."
    )
    layout: Layout = _optional(
        layout_of("middle"),
        title="Layout of the middle",
        description="A line of names for each line of parts. Parts that it leaves out follow.",
        examples=["Table\nDiscard, Market"],
    )
    player_layout: Layout = _optional(
        layout_of("player"),
        title="Layout of a player's side",
        description="Likewise. The first line is nearest to the middle.",
        examples=["Coins\nArea"],
    )
    top_left: Column = _place("in the top left corner")
    top_right: Column = _place("in the top right corner")
    bottom_left: Column = _place("in the bottom left corner")
    bottom_right: Column = _place("in the bottom right corner")
    subtitle: Column = _place("under the picture")
    other_columns: Literal["print", "hide"] = Field(
        "print",
        description="Whether columns with no place are printed under the card's text.",
        json_schema_extra=PRINTED,
    )


class FreeCard(CardRow, OpenRow):
    pass


CARDS = Sheet(
    "cards",
    FreeCard,
    Path(__file__).with_name("cards.csv"),
    description="A row for each card, tile or domino. Upload your list as it is, with any "
    "headings. The column deck sorts the rows into decks.",
)
BOARDS = Sheet(
    "boards",
    BoardRow,
    Path(__file__).with_name("boards.csv"),
    may_be_empty=True,
    optional=True,
    fit=fitted,
    description="Optional. A row for each board: a picture that you upload, or a grid of "
    "squares or hexes. A grid with no width and height grows as tiles are laid.",
)
