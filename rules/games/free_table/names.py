"""Reads the lists in which a designer names zones, decks, pawns, counters and dice."""

import re
from dataclasses import dataclass
from typing import get_args

from rules.drawing.plain_cards import PieceShape
from rules.fields import half_width
from rules.problems import quoted, suggestion

MAX_NAME = 30
MAX_DICE = 12
MAX_SIDES = 1000
MAX_COUNT = 9999
MAX_PAWN_COPIES = 30
MAX_LINES = 20
MAX_IN_A_LINE = 80
_SEPARATOR = "[,;\n，、]"
# "Worker x5", "Worker (5)" or "Worker 5x".
_COPIES_AFTER = r"(.+?)(?:(?: [xX]| ?[×*]) ?(\d+)| ?\([xX×]?(\d+)[xX×]?\)| (\d+) ?[xX×])\.?"
_SHAPES: dict[str, PieceShape] = {
    spelling: shape for shape in get_args(PieceShape) for spelling in (shape, f"{shape}s")
}
_SHAPES |= {"hexes": "hex", "hexagon": "hex", "hexagons": "hex", "dominoes": "domino"}
_SHAPES |= {"tile": "square", "tiles": "square", "round": "token", "circle": "token"}


@dataclass(frozen=True)
class Die:
    name: str
    faces: tuple[int | str, ...]


def entries(text: str, most: int) -> list[str]:
    found = [" ".join(each.split()) for each in re.split(_SEPARATOR, text) if each.strip()]
    if len(found) > most:
        raise ValueError(f"has more than {most} entries")
    return found


def _short(name: str) -> str:
    if len(name) > MAX_NAME:
        raise ValueError(f"has a name of more than {MAX_NAME} characters")
    return name


def zone_names(text: str, most: int) -> list[str]:
    return [_short(name) for name in entries(text, most)]


def listed(name: str) -> str:
    """Returns a name as a list can hold it. A deck's name may have a comma, which a list cannot."""
    return " ".join(re.sub(_SEPARATOR, " ", name).split())


def folded(name: str) -> str:
    """Returns the form in which names are compared."""
    return listed(half_width(name)).casefold()


def _once(found: list[str]) -> None:
    seen = [folded(name) for name in found]
    if twice := [name for name in found if seen.count(folded(name)) > 1]:
        raise ValueError(f"names {quoted(twice[0])} twice")


def distinct(text: str, most: int) -> list[str]:
    _once(found := entries(text, most))
    return found


def tokens(text: str, most: int) -> list[str]:
    return [_short(name) for name in distinct(text, most)]


def shapes(text: str, most: int) -> dict[str, PieceShape]:
    """Parses a list such as "Land: square, Bones: domino" into decks and their shapes."""
    found = []
    for entry in entries(text, most):
        deck, _, shape = (part.strip() for part in entry.replace("：", ":").rpartition(":"))
        if not deck:
            raise ValueError(f"holds {quoted(entry)}. Write a deck and its shape, as Land: square")
        if folded(shape) not in _SHAPES:
            hint = suggestion(shape, get_args(PieceShape))
            raise ValueError(f"holds {quoted(shape)}, which is no shape. {hint.rstrip('.')}")
        found.append((deck, _SHAPES[folded(shape)]))
    _once([deck for deck, _ in found])
    return dict(found)


def pawns(text: str, most: int) -> dict[str, int]:
    """Parses a list such as "King, Worker x5" into names and how many there are of each."""
    found = []
    for entry in entries(text, most):
        plain = half_width(entry)
        if after := re.fullmatch(_COPIES_AFTER, plain):
            name, copies = after[1], int(after[2] or after[3] or after[4])
        elif before := re.fullmatch(r"([0-9]{1,6})(?: ?[xX×*])? (.+)", plain):
            name, copies = before[2], int(before[1])
        elif unclear := re.fullmatch(r"(.*?[^ :=-])[ :=-]*[ :=]([0-9]{1,6})", plain):
            name, number = unclear.groups()
            raise ValueError(
                f"holds {quoted(entry)}. Write {name[:MAX_NAME]} x{number} for that many, "
                f"or {name[:MAX_NAME]} #{number} for one of that name"
            )
        else:
            name, copies = entry, 1
        if not 1 <= copies <= MAX_PAWN_COPIES:
            raise ValueError(f"must have 1 to {MAX_PAWN_COPIES} of each pawn")
        found.append((_short(name), copies))
    _once([name for name, _ in found])
    return dict(found)


def player_counts(text: str, most: int) -> range:
    """Parses "2", "2-4" or "2 to 4". An empty text allows every count."""
    if not text:
        return range(1, most + 1)
    match = re.fullmatch(r"([0-9]+)(?: *(?:[-–—~]|to) *([0-9]+))?(?: players?)?", folded(text))
    low, high = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
    if not 1 <= low <= high <= most:
        raise ValueError(f"is no number of players from 1 to {most}. Write 2, or 2-4")
    return range(low, high + 1)


def players_in_words(counts: range) -> str:
    span = f"{counts[0]} to " if len(counts) > 1 else ""
    return f"{span}{counts[-1]} player{'s' * (counts[-1] > 1)}"


def sides(cell: str) -> tuple[str, ...]:
    """Parses the sides of a tile, such as "blue | green 🌲 | - | 3". An empty one is blank."""
    parts = re.split("[|/,;\n，、｜]", cell) if cell else []
    if len(parts) == 1:
        parts = cell.split()
    return tuple(" ".join(part.split()) or "-" for part in parts)


def lines(text: str) -> list[list[str]]:
    """Parses a layout: a line of text for each line of parts."""
    found = [names for line in text.split("\n") if (names := entries(line, MAX_IN_A_LINE))]
    if len(found) > MAX_LINES:
        raise ValueError(f"has more than {MAX_LINES} lines")
    return found


def counters(text: str, most: int) -> list[tuple[str, int]]:
    """Parses a list such as "Points, Life 20" into names and starting values."""
    found = []
    for entry in entries(text, most):
        match = re.fullmatch(
            r"(.*?[^ :=])[ :=]+([+-]?\d[\d.]*)", half_width(entry).replace("−", "-")
        )
        name, start = match.groups() if match else (entry, "0")
        if "." in start or len(start) > 6 or abs(int(start)) > MAX_COUNT:
            raise ValueError(f"must start each at a whole number, at most {MAX_COUNT:,} from 0")
        found.append((_short(name), int(start)))
    return found


def dice(text: str) -> list[Die]:
    """Parses a list of dice, such as "2d6, Red d8, Weather: sun/rain"."""
    found = []
    for entry in map(half_width, entries(text, MAX_DICE)):
        name, _, listed = entry.partition(":")
        faces = tuple(_short(face.strip()) for face in listed.split("/"))
        if match := re.fullmatch(r"(?:(.*?):? )?([1-9]\d?)?[dD](\d{1,6})", entry):
            if not 2 <= (sides := int(match[3])) <= MAX_SIDES:
                raise ValueError(f"must give each die 2 to {MAX_SIDES:,} sides")
            die = Die(_short(match[1] or f"d{sides}"), tuple(range(1, sides + 1)))
            found += [die] * int(match[2] or 1)
        elif name.strip() and len(faces) > 1 and all(faces):
            found.append(Die(_short(name.strip()), faces))
        else:
            raise ValueError(
                f"holds {quoted(entry)}, which is no die. Write 2d6, Red d8 or Coin: heads/tails"
            )
    if len(found) > MAX_DICE:
        raise ValueError(f"makes more than {MAX_DICE} dice")
    return found
