"""Reads the lists in which a designer names zones, counters and dice."""

import re
from dataclasses import dataclass

from rules.fields import half_width
from rules.problems import quoted

MAX_NAME = 30
MAX_DICE = 12
MAX_SIDES = 1000
MAX_COUNT = 9999


@dataclass(frozen=True)
class Die:
    name: str
    faces: tuple[int | str, ...]


def entries(text: str, most: int) -> list[str]:
    found = [" ".join(each.split()) for each in re.split("[,;\n，、]", text) if each.strip()]
    if len(found) > most:
        raise ValueError(f"has more than {most} entries")
    return found


def _short(name: str) -> str:
    if len(name) > MAX_NAME:
        raise ValueError(f"has a name of more than {MAX_NAME} characters")
    return name


def zone_names(text: str, most: int) -> list[str]:
    return [_short(name) for name in entries(text, most)]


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
