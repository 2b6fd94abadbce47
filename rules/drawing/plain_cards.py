"""What a game tells templates of each row that it prints."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

PieceShape = Literal["card", "square", "hex", "domino", "token"]
Drawn = Literal["", "sides", "playing card", "own"]


@dataclass(frozen=True)
class PlainCard:
    sheet: str
    # The face keys of its plain front and back.
    face: str
    back: str
    # Every cell as text, by the row's keys.
    cells: Mapping[str, str]
    deck: str
    shape: PieceShape = "card"
    # The columns that the game keeps off the face. A template may still call for one by name.
    unprinted: frozenset[str] = frozenset()
    # Why its plain face says more than a guessed template would: it is drawn from a tile's
    # "sides", as a "playing card", or by the game's "own" code.
    drawn: Drawn = ""
