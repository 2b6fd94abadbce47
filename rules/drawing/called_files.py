"""Finds the names by which cards, templates and a rulebook may call pictures and fonts."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rules.drawing.art import glyph
from rules.drawing.faces import FONTS
from rules.drawing.file_names import FONT_ENDINGS, ending_of
from rules.drawing.files import MAX_FONTS
from rules.drawing.templates.cells import CODE
from rules.drawing.templates.text import TEMPLATES, read_templates
from rules.fields import Row, as_text
from rules.sheets.columns import COLUMNS, Column, columns_in
from rules.sheets.headers import own_column

if TYPE_CHECKING:
    from rules.rulesets import Ruleset

# Finding names stops here, since each of a template's names may differ on each card.
MAX_CALLED = 20_000
_ICON = re.compile(r"(?=:([^:\s][^:\n]{0,79}):|\{([^{}\n]{1,80})\}|\[([^\[\]\n]{1,80})\])")
_IMAGE = re.compile(
    r"""<img[^<>]{0,80}?src=["']?([^"'<>]{1,200})|!\[[^\[\]]*+\]\(([^()]{1,200})\)"""
)

Cells = Mapping[str, str]


@dataclass
class Called:
    # Many of these words name no file, but an emoji or nothing at all. One is False if it only
    # stands in square brackets, as ordinary words do too.
    pictures: dict[str, bool] = field(default_factory=dict)
    fonts: dict[str, None] = field(default_factory=dict)

    def _add(self, name: str, surely: bool = True) -> None:
        if (name := name.strip()) and len(self.pictures) < MAX_CALLED and not glyph(name):
            self.pictures[name] = surely or self.pictures.get(name, False)

    def _add_icons(self, text: str, columns: Collection[str]) -> None:
        for colons, braces, brackets in _ICON.findall(text):
            if not (braces and own_column(braces) in columns):
                self._add(colons or braces or brackets, not brackets)
        for found in _IMAGE.findall(text):
            self._add("".join(found))

    def add_rulebook(self, text: str, settings: Collection[str]) -> None:
        """Adds the names in its icon codes."""
        self._add_icons(_IMAGE.sub("", text), settings)

    def add_cells(self, rows: Sequence[Cells], columns: Sequence[Column]) -> None:
        """Adds what the cells call, except in `art`, whose cells hold their pictures themselves."""
        roles = {each.key: each.role for each in columns}
        keys = {*roles, *(own_column(each.heading) for each in columns)}
        for key, cell in dict.fromkeys(pair for row in rows for pair in row.items()):
            if key == "art" or roles.get(key) == "note":
                continue
            if roles.get(key) in ("art", "back") or ending_of(cell) not in ("", *FONT_ENDINGS):
                self._add(cell.strip(":"))
            self._add_icons(cell, keys)

    def add_templates(self, text: str, rows: Sequence[Cells], columns: Sequence[Column]) -> None:
        templates = read_templates(text)
        keys = {own_column(name): each.key for each in columns for name in (each.heading, each.key)}
        names = dict.fromkeys(templates.icons.values())
        for template in (*templates.fronts.values(), *templates.backs.values()):
            names |= dict.fromkeys(f"{{{key}}}" for key in template.picture)
            for box in template.boxes:
                if box.font and box.font not in FONTS and len(self.fonts) < MAX_FONTS:
                    self.fonts[box.font] = None
                if box.kind != "picture":
                    self._add_icons(f"{box.shows}\n{box.label}", keys)
                shows = box.shows.split(" or ") if "{" in box.shows else [box.shows]
                names |= dict.fromkeys([box.icon, *shows * (box.kind == "picture")])
        budget = MAX_CALLED * 5
        for name in names:
            parts = CODE.split(name)
            wanted = [keys.get(own_column(part), part) for part in parts[1::2]]
            budget -= len(rows) * len(wanted)
            for row in [{}] if not wanted else rows if budget > 0 and wanted != ["art"] else []:
                parts[1::2] = cells = [row.get(key, "") for key in wanted]
                if all(cells):
                    self._add("".join(parts)[:400].strip(" :"))


def cells_of(row: Row) -> dict[str, str]:
    return {key: text for key, cell in row if (text := as_text(cell))}


def called_by(ruleset: "Ruleset") -> Called:
    from rules.rulebooks.reading import pictures_called

    called = Called(dict.fromkeys(pictures_called(ruleset), True))
    called.add_rulebook(ruleset.game.written_rulebook(ruleset), dict(ruleset.settings))
    for sheet in ruleset.game.sheets:
        rows = ruleset.all_rows(sheet.name) if sheet.name in ruleset.sheets else ()
        columns = columns_in(ruleset.text(COLUMNS), sheet, rows)
        cells = [cells_of(row) for row in rows]
        called.add_templates(ruleset.text(TEMPLATES), cells, columns)
        called.add_cells(cells, columns)
    return called
