"""One card's cells as a template reads them: as words, as pictures and as colours."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache

from rules.drawing.art import GLYPH, file_of, glyph
from rules.drawing.faces import Color, Span
from rules.drawing.files import picture_named
from rules.drawing.icons import icon_named, nearest_icon
from rules.drawing.markup import Marked, marked, unmarked
from rules.drawing.plain_cards import PlainCard
from rules.drawing.templates.colors import color_named
from rules.drawing.templates.conditions import unquoted
from rules.drawing.templates.model import Templates
from rules.problems import quoted
from rules.sheets.columns import Column, label_for, printed_name, ticked
from rules.sheets.headers import own_column

# More than any box has room for.
MAX_FILLED = 5000
CODE = re.compile(r"\{([^{}\n]{1,80})\}")
_FILE = re.compile(r"(?i)\.(png|jpe?g|webp|gif|svg|bmp|tiff?|avif|psd|ai|pdf|heic)$|^https?://")
_PARTS = " · "
# What people type where a card has no such words.
_NONE = ("-", "--", "–", "—", "n/a")


@lru_cache(1024)
def spelling(column: str) -> str:
    """Returns a column's name as one word, which is safe in a {code} and in a condition."""
    return re.sub("[{}·|]", "", unquoted(own_column(column))) or "_"


@dataclass(frozen=True)
class Supplies:
    """What all the cards of a sheet draw on."""

    templates: Templates
    # The text `files`.
    files: str
    settings: Mapping[str, str]
    columns: Sequence[Column]
    deck_colors: Mapping[str, Color]

    @cached_property
    def keys(self) -> dict[str, str]:
        """Maps what a column may be called to its key. A key wins over another's heading."""
        headings = {spelling(each.heading): each.key for each in self.columns}
        return headings | {spelling(each.key): each.key for each in self.columns}

    @cached_property
    def _icons(self) -> dict[str, str]:
        return {name.casefold(): icon for name, icon in self.templates.icons.items()}

    @cached_property
    def colors(self) -> dict[str, str]:
        return {name.casefold(): paint for name, paint in self.templates.colors.items()}

    @cached_property
    def unmarked(self) -> Callable[[str], str]:
        """Reads a line as plain text. Labels and numbers come again on card after card."""
        return lru_cache(256)(lambda line: GLYPH.sub("", unmarked(line, self.icon)))

    @cached_property
    def marked(self) -> Callable[[str, bool, bool], Marked]:
        return lru_cache(256)(lambda line, bold, italic: marked(line, self.icon, bold, italic))

    @cached_property
    def icon(self) -> Callable[[str], str]:
        return cache(self._icon)

    def own_icon(self, name: str) -> str:
        given = self.templates.icons.get(name) or self._icons.get(name.casefold(), "")
        return self.upload(given) or icon_named(given) if given else ""

    def upload(self, name: str) -> str:
        """Returns the glyph of an uploaded picture, or the emoji that `name` is, or ""."""
        if found := glyph(name):
            return found
        return f"\x02{picture}" if (picture := picture_named(self.files, name)) else ""

    def _icon(self, name: str) -> str:
        found = self.own_icon(name) or self.upload(name)
        return found if found or _FILE.search(name) else icon_named(name.strip(":"))


@dataclass
class Cells:
    card: PlainCard
    supplies: Supplies
    # What could not be drawn, each as words that follow the card's name.
    faults: dict[str, None] = field(default_factory=dict)
    # The ids of the sides whose faults are among them.
    finished: tuple[int, ...] = ()
    _filled_cells: dict[tuple[str, int], str] = field(default_factory=dict)
    _read: dict[tuple[str, bool, bool], tuple[Span, ...]] = field(default_factory=dict)

    @cached_property
    def values(self) -> dict[str, str]:
        """Each cell that players may see, by key. A picture is its glyph; a tick, its heading."""
        values = {"sheet": self.card.sheet, **self.card.cells, "deck": self.card.deck}
        values["name"] = printed_name(values["name"])
        for column in self.supplies.columns:
            cell = values.setdefault(column.key, "")
            if column.role == "note" and column.key not in ("name", "deck"):
                values[column.key] = ""
            elif column.role == "tick":
                values[column.key] = label_for(column.heading) if ticked(cell) else ""
            elif column.role in ("label", "text") and cell.casefold() in _NONE:
                values[column.key] = ""
            elif cell and (
                column.role == "art" or (column.role == "back" and _FILE.search(file_of(cell)))
            ):
                values[column.key] = self._picture(cell)
            elif cell and column.role == "back":
                values[column.key] = self.supplies.upload(cell) or cell
        return values

    def _picture(self, name: str) -> str:
        if found := name if GLYPH.fullmatch(name) else self.supplies.icon(name):
            return found
        nearest = "" if _FILE.search(name) else nearest_icon(name)
        instead = f"{nearest} stands in for it" if nearest else "it is left out"
        self.faults[f"no upload or icon is called {quoted(name)}, so {instead}"] = None
        return nearest

    def get(self, name: str) -> str | None:
        """Returns a cell by its key or heading, or a setting, or None if nothing has that name."""
        if name in self.values:
            return self.values[name]
        name = spelling(name)
        key = self.supplies.keys.get(name, name)
        return self.values.get(key, self.supplies.settings.get(name))

    def cell(self, name: str) -> str:
        return self.get(name) or ""

    def filled_cell(self, name: str, depth: int = 1) -> str:
        """Returns a cell with the cells that it names put in. However often, that is done once."""
        if "{" not in (cell := self.cell(name)):
            return cell
        if (cell, depth) not in self._filled_cells:
            self._filled_cells[cell, depth] = self._filled(cell, depth)
        return self._filled_cells[cell, depth]

    def _filled(self, text: str, depth: int = 2) -> str:
        """Puts in each {column}, and then those that its cell names. Other codes may be icons."""
        room = MAX_FILLED

        def cell(code: re.Match[str]) -> str:
            nonlocal room
            if (found := self.get(code[1])) is None:
                return code[0]
            if room > 0 and depth:
                found = self.filled_cell(code[1], depth - 1)
            room -= len(found)
            return found if room + len(found) > 0 else ""

        return CODE.sub(cell, text)

    def _is_blank(self, part: str) -> bool:
        cells = [self.get(name) for name in CODE.findall(part)]
        return bool(cells) and all(cell == "" for cell in cells)

    def lines(self, shows: str) -> list[str]:
        """Fills in a box's words. A line, or a part between " · ", goes if its cells are empty."""
        lines, room = [], MAX_FILLED
        for line in shows.split("\n"):
            if parts := [part for part in line.split(_PARTS) if not self._is_blank(part)]:
                lines.append(self._filled(_PARTS.join(parts)))
                room -= len(lines[-1])
            if room < 0:
                break
        return lines

    def spans(self, shows: str, bold: bool = False, italic: bool = False) -> tuple[Span, ...]:
        """A box's words are counted and then drawn, but read only once."""
        if (key := (shows, bold, italic)) not in self._read:
            self._read[key] = self._spans(*key)
        return self._read[key]

    def finish(self, side: object) -> None:
        """Lets a side's words go, so that a large deck's do not fill the memory."""
        self.finished += (id(side),) * (id(side) not in self.finished)
        self._read.clear()

    def _spans(self, shows: str, bold: bool, italic: bool) -> tuple[Span, ...]:
        """Reads each line apart, so that a tag left open in one cell does not style the next."""
        spans: list[Span] = []
        for line in self.lines(shows):
            found = self.supplies.marked(line, bold, italic)
            spans += [*[Span("\n", bold, italic)] * bool(spans), *found.spans]
            for code in found.unknown:
                self.faults[f"{quoted(code)} is no column and no icon, so it prints as typed"] = (
                    None
                )
        return tuple(spans) if any(span.text.strip() for span in spans) else ()

    def words(self, shows: str) -> str:
        """Returns what `spans` draws, as plain text."""
        return "\n".join(map(self.supplies.unmarked, self.lines(shows))).strip()

    def picture(self, shows: str) -> str:
        """Returns the first that can be drawn of "{art} or {icon} or frame.png"."""
        for choice in shows.split(" or ") if "{" in shows else [shows]:
            name = self._filled(choice.strip(), 0)
            if name and not self._is_blank(choice) and (found := self._picture(name)):
                return found
        return ""

    def color(self, column: str) -> Color:
        """Returns the colour that a cell names. The card's own falls back on its deck's."""
        of_deck = self.supplies.deck_colors[self.card.deck]
        if column == "deck":
            return of_deck
        # A name that is no column's may be one of the designer's own colours.
        word = (column if self.get(column) is None else self.cell(column)).casefold()
        return color_named(self.supplies.colors.get(word, word)) or of_deck
