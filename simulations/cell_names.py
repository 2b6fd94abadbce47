"""Names one cell of a sheet, as `cards.Dragon.cost`, or a number in one, as `cards.Imp.effect#2`.

It works on rows as plain records, so that a report can read a name after its game has gone.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from rules.engine.words import listed
from rules.fields import as_text, half_width
from rules.problems import Refused, quoted
from rules.sheets.sheet import row_keys

Record = Mapping[str, Any]

# A message lists at most this many names.
MOST_LISTED = 12

_NAME = re.compile(r"([^.]+)\.(.+)\.([^.#]+)(?:#([1-9][0-9]{0,3}))?", re.DOTALL)
_NUMBERED = re.compile(r"(.+) \(([1-9][0-9]{0,3})\)", re.DOTALL)
# Quoted words and comments are matched first, so that their digits are passed over.
_NUMBERS = re.compile(
    r""""[^"\n]*"|(?<!\w)'[^'\n]*'|#.*|(?<![\w.])([0-9]{1,12}(?:\.[0-9]{1,12})?)(?!\w|\.[0-9])"""
)
_SIGNED = re.compile(r"(?:^|[(\[,:=<>*/\n]) *-\Z")
_QUOTES = "\"'“”‘’"


@dataclass(frozen=True)
class CellName:
    sheet: str
    # A card's name, which stands for all its rows, or "Imp (2)" for the second row of that name.
    card: str
    column: str
    # Which of the numbers in the cell's text, from 1; or 0 for the whole cell.
    number: int = 0

    @classmethod
    def read(cls, name: str) -> "CellName | None":
        """Returns None for the name of a setting or of a whole column."""
        match = _NAME.fullmatch(name)
        return match and cls(match[1], match[2], match[3], int(match[4] or 0))

    @property
    def place(self) -> str:
        return f"{self.column}#{self.number}" if self.number else self.column

    def __str__(self) -> str:
        return f"{self.sheet}.{self.card}.{self.place}"

    def value_in(self, row: Record) -> Any:
        cell = row.get(self.column)
        if not self.number:
            return cell
        found = [number for number, _, _ in numbers_in(as_text(cell))]
        return found[self.number - 1] if self.number <= len(found) else None


def numbers_in(text: str) -> list[tuple[float, int, int]]:
    """Lists the numbers that stand in a cell's text, each with its start and end."""
    found = []
    for match in _NUMBERS.finditer(text):
        if match[1]:
            start, end = match.span()
            start -= bool(_SIGNED.search(text, max(start - 20, 0), start))
            digits = text[start:end]
            found.append((float(digits) if "." in digits else int(digits), start, end))
    return found


def with_numbers(text: str, numbers: Mapping[int, float]) -> str:
    """Replaces some of a text's numbers, which are counted from 1."""
    for place, (old, start, end) in reversed(list(enumerate(numbers_in(text), 1))):
        if (new := numbers.get(place, old)) != old:
            digits = as_text(new)
            # To written rules, 2 is of another type than 2.0.
            digits += ".0" * (isinstance(old, float) and "." not in digits)
            text = text[:start] + digits + text[end:]
    return text


def in_context(text: str, number: int) -> str:
    """Quotes the line that a number stands in, with that number marked, as "draw(me, [2])"."""
    _, start, end = numbers_in(text)[number - 1]
    before, after = text[:start].rpartition("\n")[2].lstrip(), text[end:].partition("\n")[0]
    before, after = "…" * (len(before) > 30) + before[-30:], after[:30] + "…" * (len(after) > 30)
    return f"{before}[{text[start:end]}]{after}"


def folded(name: str) -> str:
    """Drops what people type in more ways than one: case, blanks, underscores and quotes."""
    plain = unicodedata.normalize("NFC", half_width(name)).casefold()
    return "".join(each for each in plain if not each.isspace() and each not in f"_{_QUOTES}")


def meant(typed: str, names: Iterable[str]) -> str | None:
    """Returns the one name that was typed, exactly or loosely."""
    known, wanted = list(dict.fromkeys(names)), folded(typed)
    if typed.strip() in known:
        return typed.strip()
    alike = [name for name in known if folded(name) == wanted]
    if len(alike) > 1:
        choices = listed(list(map(quoted, alike)), "or", MOST_LISTED)
        raise Refused(f"{quoted(typed)} could be {choices}. Spell it exactly.")
    return alike[0] if alike else None


def hint(typed: str, names: Iterable[str]) -> str:
    """Suggests the nearest name, or else lists a few: a sheet may have thousands."""
    known, wanted = {folded(name): name for name in names}, folded(typed)[:100]
    close = get_close_matches(wanted, known, n=1) or [e for e in known if wanted and wanted in e]
    if close:
        return f'Did you mean "{known[close[0]]}"?'
    return f"Choose from: {listed(list(known.values()), 'and', MOST_LISTED)}." if known else ""


def _rows_by_name(rows: Sequence[Record]) -> dict[str, list[int]]:
    """Rows with no copies come last, as they do where two versions are compared."""
    found: dict[str, list[int]] = {}
    for place in sorted(range(len(rows)), key=lambda place: rows[place].get("copies") == 0):
        found.setdefault(rows[place]["name"], []).append(place)
    return found


def card_names(rows: Sequence[Record]) -> list[str]:
    """Lists every name that `rows_of` knows."""
    named = _rows_by_name(rows)
    twins = (f"{name} ({n + 1})" for name, e in named.items() if e[1:] for n in range(len(e)))
    return list(dict.fromkeys([*named, *twins]))


def rows_of(rows: Sequence[Record], card: str) -> list[int]:
    """Returns the places of a card's rows: those in play, if it has any."""
    named = _rows_by_name(rows)
    if card in named:
        playing = [place for place in named[card] if rows[place].get("copies") != 0]
        return playing or named[card][:1]
    match = _NUMBERED.fullmatch(card)
    return named.get(match[1], [])[int(match[2]) - 1 :][:1] if match else []


def face_name(rows: Sequence[Record], card: str) -> str:
    """Returns the row key under which the card's face is drawn, or "" if it is not in play."""
    playing = [place for place, row in enumerate(rows) if row.get("copies") != 0]
    keys = dict(zip(playing, row_keys(rows[place]["name"] for place in playing), strict=True))
    return next((keys.get(place, "") for place in rows_of(rows, card)), "")
