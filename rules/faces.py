"""The faces of a game's components, as plain drawing instructions."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Face:
    # "SHEET/ROW KEY" for a row's face, and a plain word for any other, such as "back".
    key: str
    title: str
    copies: int
