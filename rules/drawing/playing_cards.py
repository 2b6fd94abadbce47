"""The faces of an ordinary pack of playing cards."""

from dataclasses import dataclass
from typing import Any

from rules.drawing.faces import MARGIN, POKER, Box, Color, Figure, Outline, Shape, Text
from rules.drawing.pen import GOLD, WHITE, Pen, mix
from rules.drawing.plain_faces import COLORS, HEIGHT, WIDTH

_SUITS = {"spades": "♠", "hearts": "♥", "clubs": "♣", "diamonds": "♦"}
_RANKS = {str(number): str(number) for number in range(2, 11)} | {
    word: name[0].upper()
    for name, *numbers in (("ace", "1", "14"), ("jack", "11"), ("queen", "12"), ("king", "13"))
    for word in (name, name[0], *numbers)
}
_COURT = {"J": "💂", "Q": "👸", "K": "🤴"}
# The pips' heights from -1 to 1: in each of the two outer columns, and in the middle one.
_THREE, _FOUR = (-1, 0, 1), (-1, -1 / 3, 1 / 3, 1)
_PIPS: dict[str, tuple[tuple[float, ...], tuple[float, ...]]] = {
    "2": ((), (-1, 1)),
    "3": ((), _THREE),
    "4": ((-1, 1), ()),
    "5": ((-1, 1), (0,)),
    "6": (_THREE, ()),
    "7": (_THREE, (-0.5,)),
    "8": (_THREE, (-0.5, 0.5)),
    "9": (_FOUR, (0,)),
    "10": (_FOUR, (-2 / 3, 2 / 3)),
}
_HEART = "0,50 ~-16,26 -36,4 ~-54,-18 -44,-36 ~-36,-50 -21,-48 ~-5,-46 0,-26"
_STEM = "-4,10 ~-4,42 -20,52 20,52 ~4,42 4,10"


@dataclass(frozen=True)
class PlayingCard:
    # A, 2 to 10, J, Q or K.
    rank: str
    suit: str

    @property
    def color_name(self) -> str:
        return "red" if self.suit in ("hearts", "diamonds") else "black"

    @property
    def color(self) -> Color:
        return COLORS[self.color_name]

    @property
    def emoji(self) -> str:
        return f"{_SUITS[self.suit]}\ufe0f"

    def shown(self) -> dict[str, Any]:
        """Returns the fields of a view's card with which a browser writes it when it is small."""
        return {"index": [self.rank, _SUITS[self.suit]], "color": self.color}

    def shapes(self) -> tuple[Shape, ...]:
        paper = Box(-MARGIN, -MARGIN, WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN)
        pen = Pen([Figure((paper,), WHITE)]).at(POKER[0] / 2, POKER[1] / 2)
        for side in (-1, 1):
            x, y = pen.point(side * 272, side * 420)
            pen.write(Text(self.rank, Box(x - 65, y - 65, 130, 130), 112, self.color, "display"))
            self._pip(pen.at(side * 272, side * 305, 0.8, 180 * (side > 0)))
        frame = Box(168, 110, WIDTH - 336, HEIGHT - 220, 28)
        tint = mix(GOLD, WHITE, 0.8) if self.rank in _COURT else mix(self.color, WHITE, 0.93)
        pen.shapes.append(Figure((frame,), tint, Outline(self.color, 6)))
        if self.rank in _COURT:
            pen.icon(_COURT[self.rank], 0, 0, 440)
            self._pip(pen.at(-115, -285, 1.2))
            self._pip(pen.at(115, 285, 1.2, 180))
        elif self.rank == "A":
            self._pip(pen.at(0, 0, 3.8))
        else:
            outer, middle = _PIPS[self.rank]
            for x, heights in ((-118, outer), (0, middle), (118, outer)):
                for y in heights:
                    self._pip(pen.at(x, y * 315, 1.25, 180 * (y > 0)))
        return tuple(pen.shapes)

    def _pip(self, pen: Pen) -> None:
        if self.suit == "diamonds":
            pen.flat(
                self.color,
                pen.polygon("0,-54 ~17,-24 42,0 ~17,24 0,54 ~-17,24 -42,0 ~-17,-24 0,-54"),
            )
        elif self.suit == "clubs":
            leaves = (pen.oval(x, y, 24) for x, y in ((0, -28), (-26, 12), (26, 12)))
            pen.flat(self.color, *leaves, pen.oval(0, 0, 12), pen.polygon(_STEM))
        else:
            spade = self.suit == "spades"
            body = pen.at(0, -10, 0.9, 180) if spade else pen
            halves = (body.at(0, 0, mirror=side).polygon(_HEART) for side in (1, -1))
            # The line hides the seam between the halves.
            seam = body.line("0,-24 0,44", 4)
            pen.flat(self.color, *halves, seam, *[pen.polygon(_STEM)] * spade)


def playing_card(rank: str, suit: str) -> PlayingCard | None:
    """Reads a rank such as "K", "king" or "13", and a suit. None: no ordinary pack has it."""
    known, suit = _RANKS.get(rank.lower()), suit.lower()
    return PlayingCard(known, suit) if known and suit in _SUITS else None
