"""Prepares a changed text for the template parts/text_change.html."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from rules.drawing.files import FILES, read_files
from rules.drawing.templates.text import TEMPLATES
from rules.game import Game
from rules.problems import Refused
from rules.sheets.columns import COLUMNS, read_columns, read_tabs
from rules.texts import RULES
from rules.versions.changes import RowChange, TextChange
from rules.versions.setting_labels import in_words, setting_label, text_label
from rules.versions.text_diff import Line, TextDiff
from rules.written_game import WrittenGame

# Templates are slow, and a text within its limit may have many thousands of short lines.
MAX_LINES = 1000
MAX_CELL_LINES = 40


@dataclass(frozen=True)
class ShownText:
    label: str
    diff: TextDiff
    most_lines: int
    # Rules are shown in letters of one width, so that their indents line up.
    is_code: bool = False

    @cached_property
    def passages(self) -> list[list[Line]]:
        return list(self.diff.passages(self.most_lines))

    @property
    def more(self) -> int:
        """The number of changed lines that are not shown."""
        shown = sum(line.kind != "same" for passage in self.passages for line in passage)
        return self.diff.added + self.diff.removed - shown


def label_of(change: TextChange, game: Game | None) -> str:
    if not change.is_setting:
        return text_label(game, change.name)
    return setting_label(game.settings, change.name) if game else in_words(change.name)


def _columns_in_words(text: str) -> Iterator[str]:
    for sheet, columns in read_columns(text).items():
        for each in columns:
            yield f"{each.heading} ({sheet}): {each.role.replace('note', 'private note')}"
    for sheet, tabs in read_tabs(text).items():
        for tab, is_read in tabs.items():
            yield f"The tab {tab} ({sheet}) is {'read' if is_read else 'left out'}"


def _files_in_words(text: str) -> Iterator[str]:
    # The start of its id shows that a file was replaced by another of the same name.
    for file in read_files(text):
        yield f"{file.name} ({'font' if file.style else 'picture'} {file.id[:6]})"


def _legible(change: TextChange) -> TextDiff:
    """Words the texts that only programs write."""
    words = {COLUMNS.name: _columns_in_words, FILES.name: _files_in_words}.get(change.name)
    if words and not change.is_setting:
        with suppress(Refused):
            return TextDiff("\n".join(words(change.diff.old)), "\n".join(words(change.diff.new)))
    return change.diff


def shown_texts(
    changes: list[TextChange], game: Game | None, most_lines: int = MAX_LINES
) -> list[ShownText]:
    code = (TEMPLATES.name, RULES if isinstance(game, WrittenGame) else None)
    return [
        ShownText(label_of(change, game), _legible(change), most_lines, change.name in code)
        for change in changes
    ]


def shown_cells(rows: list[RowChange]) -> list[ShownText]:
    """Returns the changed cells of several lines, such as cards' rules."""
    return [
        ShownText(f"{row.key}, {change.name}", change.diff, MAX_CELL_LINES)
        for row in rows
        for change in row.texts
    ]
