"""Splits a Free Table's cards into a sheet for each shape, and gives their columns types."""

import re
from dataclasses import dataclass, field
from typing import Any

from rules.drawing.imprints import CORNERS, column_label, place_columns
from rules.drawing.templates.privacy import private_columns
from rules.drawing.templates.renaming import renamed_text
from rules.drawing.templates.text import TEMPLATES
from rules.engine.words import listed
from rules.fields import Row, as_text, half_width, in_play, split_list
from rules.games.free_table import names as lists
from rules.games.free_table.box import Contents
from rules.games.free_table.decks import USUAL_DECK, Deck, decks_of
from rules.games.free_table.designs import chosen_columns, own_columns
from rules.games.free_table.settings import AUTO, CARDS, MAX_TOKENS, NONE, FreeCard
from rules.games.workshop.conversion.spelling import Names, commented, literal, one_line
from rules.games.workshop.models import WrittenRow
from rules.problems import quoted
from rules.sheets.headers import own_column
from rules.workshop.language.constants import MAX_DECIMAL
from rules.workshop.language.reading import BUILT_IN
from rules.workshop.machine.limits import MAX_COLUMNS, MAX_LABEL, MAX_NUMBER

# The class and the sheet of each shape. The language has no dominoes, so they are cards.
CLASSES = {
    "card": ("Card", "cards"),
    "square": ("Tile", "tiles"),
    "hex": ("Hex", "hexes"),
    "token": ("Token", "tokens"),
}
EFFECT = "on_play"
SIDE = "Side"
MAX_SIDE_NAMES = 100
# Two more are for EFFECT and the sides.
MAX_CARRIED = MAX_COLUMNS - 2
_RESERVED = (*BUILT_IN["Card"], *dir(WrittenRow), *WrittenRow.model_fields)
_RESERVED += ("cls", "shape", "sides", "unprinted", EFFECT)
# A leading zero marks an id, and "1,500" can be read in two ways: both stay texts.
_NUMBER = re.compile(r"[+-]?(0|[1-9][0-9]*|(0|[1-9][0-9]*)?[.,][0-9]{1,4})")
_AMBIGUOUS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_TRUTHS = {"yes": True, "true": True, "no": False, "false": False}


def _number(cell: str) -> int | float | None:
    text = half_width(cell).replace("−", "-")
    if not _NUMBER.fullmatch(text) or _AMBIGUOUS.fullmatch(text):
        return None
    return int(text) if text.lstrip("+-").isdigit() else float(text.replace(",", "."))


def _kind(cells: list[str]) -> str:
    numbers = [number for cell in cells if (number := _number(cell)) is not None]
    if cells and len(numbers) == len(cells):
        whole = all(isinstance(each, int) for each in numbers)
        if max(map(abs, numbers)) <= (MAX_NUMBER if whole else MAX_DECIMAL):
            return "int" if whole else "float"
    return "bool" if cells and all(cell.lower() in _TRUTHS for cell in cells) else "str"


@dataclass(frozen=True)
class Column:
    # As Free Table stores it.
    heading: str
    name: str
    kind: str

    def value(self, cell: str) -> Any:
        if self.kind == "bool":
            return _TRUTHS[cell.lower()]
        if self.kind in ("int", "float"):
            return _number(cell)
        return cell if self.kind == "str" else [one_line(each) for each in lists.sides(cell)]


@dataclass
class Sheet:
    shape: str
    decks: list[Deck] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)

    @property
    def name(self) -> str:
        return CLASSES[self.shape][1]

    def cells(self, heading: str) -> list[str]:
        return [_cell(row, heading) for row in self.rows]


def _cell(row: Row, heading: str) -> str:
    return as_text((row.model_extra or {}).get(heading))


def _deck_key(row: Row) -> str:
    """Also reads a row with no copies, which may lack any column."""
    return (getattr(row, "deck", "") or USUAL_DECK).casefold()


class Sheets:
    def __init__(self, box: Contents) -> None:
        self.box, self.losses = box, list[str]()
        every_row = box.ruleset.all_rows(CARDS.name)
        self.is_templated = bool(box.ruleset.text(TEMPLATES))
        self.private = private_columns(box.ruleset, CARDS.name)
        self.decks = decks_of(box.settings, box.rows)
        shapes = {deck.shape for deck in self.decks.values()}
        shapes |= {"card"} if "domino" in shapes else set()
        self.sheets = {shape: Sheet(shape) for shape in CLASSES if shape in shapes}
        for deck in self.decks.values():
            self.sheet_of(deck).decks.append(deck)
        for row in every_row:
            self.sheet_of(self.decks.get(_deck_key(row))).rows.append(row)
        self.deck_names = self._deck_names()
        self.names = Names(_RESERVED)
        self.side_names: list[str] = []
        self.hidden: set[str] = set()
        self.columns = self._columns(every_row)
        # Each column's name in the rules, by its key in Free Table.
        self.renamed = {each.heading: each.name for each in reversed(self.columns)}
        self._note_losses()

    def sheet_of(self, deck: Deck | None) -> Sheet:
        return self.sheets.get(deck.shape if deck else "card") or next(iter(self.sheets.values()))

    def _deck_names(self) -> dict[str, str]:
        """Spells each deck in one way, since rules tell "Pond" from "pond"."""
        found: dict[str, str] = {}
        for deck in self.decks.values():
            name, number = one_line(deck.name) or USUAL_DECK, 1
            while name in found.values():
                number += 1
                name = f"{one_line(deck.name)[:36]} {number}".strip()
            found[deck.name] = name
        return found

    def cards_of(self, deck: Deck) -> str:
        """Returns the rules' words for a deck's cards."""
        sheet = self.sheet_of(deck)
        if len(sheet.decks) == 1:
            return sheet.name
        return f"{sheet.name}.where(deck={literal(self.deck_names[deck.name])})"

    def _columns(self, every_row: tuple[Row, ...]) -> list[Column]:
        """Lists the columns of the corners first, as the Workshop fills its corners in order."""
        settings, lengths = self.box.settings, own_columns(self.box.rows)
        sides = own_column(settings.sides)
        unplaced = (sides, AUTO, *self.private)
        free = {name: length for name, length in lengths.items() if name not in unplaced}
        placed = place_columns(free, chosen_columns(settings), empty=NONE)
        self.hidden = set(self.private)
        if settings.other_columns == "hide" and not self.is_templated:
            self.hidden |= {*lengths} - {*placed.values(), sides}
        printed = [name for name in dict.fromkeys([*placed.values(), *free]) if name in free]
        short = {name: free[name] for name in printed if name not in self.hidden}
        corners = {place: name for place, name in placed.items() if place in CORNERS}
        if not self.is_templated and place_columns(short, {}, CORNERS) != corners:
            self.losses.append("A card's corners now take its short columns, in the rules' order.")
        spare = [name for row in every_row for name in row.model_extra or ()]
        headings = dict.fromkeys([*placed.values(), *lengths, *spare])
        # A heading that is a valid name keeps it, whatever else would like to have it.
        columns = {}
        for heading in sorted(headings, key=lambda each: not each.isidentifier()):
            if heading not in FreeCard.model_fields:
                halves = heading == sides and any(d.shape == "domino" for d in self.decks.values())
                name = self.names.claim(heading, "column", "halves" if halves else "card_{}")
                cells = [cell for row in self.box.rows if (cell := _cell(row, heading))]
                columns[heading] = Column(heading, name, _kind(cells))
        ordered = self._within_limit([columns[each] for each in headings if each in columns])
        return self._with_sides(ordered, sides) if sides else ordered

    def _within_limit(self, columns: list[Column]) -> list[Column]:
        """A list may have more columns than rules can declare. Private notes give way first."""
        lost = sorted(columns, key=lambda each: each.heading in self.private)[MAX_CARRIED:]
        if lost:
            names = listed([quoted(column_label(each.heading)) for each in lost], "and", 10)
            self.losses.append(f"Only {MAX_CARRIED} columns are carried over, and not {names}.")
        return [each for each in columns if each not in lost]

    def _with_sides(self, columns: list[Column], heading: str) -> list[Column]:
        """Makes the tiles' sides a list. On a domino, and if that would misread, they stay text."""
        tiles = [sheet for sheet in self.sheets.values() if sheet.shape in ("square", "hex")]
        cells = [_cell(row, heading) for sheet in tiles for row in sheet.rows if in_play(row)]
        found = list(dict.fromkeys(one_line(side) for cell in cells for side in lists.sides(cell)))
        if not found:
            return columns
        plain = all(side and split_list(side) == side.split() for side in found)
        if len(found) > MAX_SIDE_NAMES or not plain or max(map(len, found)) > MAX_LABEL:
            self.losses.append("The tiles' sides are printed as text, and not along their edges.")
            return columns
        self.side_names = found
        return [*columns, Column(heading, "sides", f"list[{SIDE}]")]

    def columns_of(self, sheet: Sheet) -> list[Column]:
        columns = [column for column in self.columns if any(sheet.cells(column.heading))]
        lists_sides = sheet.shape in ("square", "hex")
        sides = {each.heading for each in columns if each.name == "sides" and lists_sides}
        return [each for each in columns if (each.name == "sides") == (each.heading in sides)]

    def _note_losses(self) -> None:
        if dominoes := [quoted(d.name) for d in self.decks.values() if d.shape == "domino"]:
            names = listed(dominoes, "and")
            self.losses.append(f"The dominoes of {names} are cards now, and cover one cell each.")
        for column in self.columns:
            cells = [cell for row in self.box.rows if (cell := _cell(row, column.heading))]
            words = [cell for cell in cells if _number(cell) is None]
            title = quoted(column_label(column.heading))
            if column.kind == "str" and 0 < len(words) <= len(cells) / 2:
                why = f"rules cannot read {quoted(words[0])} as a number"
                self.losses.append(f"The column {title} holds texts, as {why}.")
            elif column.kind in ("int", "float") and any(cell[0] in "+＋" for cell in cells):
                self.losses.append(f"The column {title} holds numbers, printed without their +.")

    def records(self) -> dict[str, list[dict[str, Any]]]:
        found: dict[str, list[dict[str, Any]]] = {}
        for sheet in self.sheets.values():
            columns = self.columns_of(sheet)
            found[sheet.name] = [self._record(row, columns) for row in sheet.rows]
        return found

    def _record(self, row: Row, columns: list[Column]) -> dict[str, Any]:
        record = {name: value for name, value in row if name in FreeCard.model_fields}
        # A template may print the deck's name.
        names_deck = len(self.decks) > 1 or self.is_templated
        if (deck := self.decks.get(_deck_key(row))) and names_deck:
            record["deck"] = self.deck_names[deck.name]
        for column in columns:
            if cell := _cell(row, column.heading):
                record[column.name] = column.value(cell) if in_play(row) else cell
        if not self.is_templated:
            return record
        return {
            name: renamed_text(cell, self.renamed) if isinstance(cell, str) else cell
            for name, cell in record.items()
        }

    def declarations(self) -> list[str]:
        lines, inherited = [], list[Column]()
        if self.side_names:
            lines += [f"{SIDE} = one_of({', '.join(map(literal, self.side_names))})", ""]
        for place, sheet in enumerate(self.sheets.values()):
            name = CLASSES[sheet.shape][0]
            body = [] if name == "Card" else [f'shape = "{sheet.shape}"']
            body += [self._line(c, sheet) for c in self.columns_of(sheet) if c not in inherited]
            if name == "Card" or "card" not in self.sheets:
                body.append(f"{EFFECT}: Effect  # a column for what it does, such as: draw(me)")
            if hidden := [c.name for c in self.columns_of(sheet) if c.heading in self.hidden]:
                body.append(f"unprinted = [{', '.join(map(literal, hidden))}]")
            if place == 0:
                body += self._tokens()
            inherited = self.columns_of(sheet) if name == "Card" else inherited
            head = "class Card:" if name == "Card" else f"class {name}(Card):"
            lines += [f"{head}  # the sheet `{sheet.name}`", *(f"    {each}" for each in body), ""]
        return lines

    def _line(self, column: Column, sheet: Sheet) -> str:
        gaps = any(in_play(row) and not _cell(row, column.heading) for row in sheet.rows)
        remark = "None where it is empty" if gaps and column.kind in ("int", "float") else ""
        return commented(f"{column.name}: {column.kind}", column.name, column.heading, remark)

    def _tokens(self) -> list[str]:
        lines = []
        for title in lists.tokens(self.box.settings.tokens, MAX_TOKENS):
            name = self.names.claim(title, "token")
            lines.append(commented(f"{name} = shown(0)", name, title, "tokens on a piece"))
        return lines
