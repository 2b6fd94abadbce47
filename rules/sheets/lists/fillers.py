"""Leaves out the rows that are no cards: fillers, totals, and the headings of sections."""

import math
import re
from collections.abc import Sequence
from statistics import median

from rules.sheets.lists.contents import is_nothing, is_number, is_sentence, plain, ticked
from rules.sheets.lists.headings import word_set, words_of
from rules.sheets.lists.roles import Role
from rules.sheets.lists.tables import ListColumn, Table

SECTION = "Section"
_TOTALS = word_set(
    """total totals subtotal sum average summe gesamt insgesamt totaal totale totalt suma somme
    razem итого всего 合計 合计 总计 總計 합계"""
)
_BESIDE_TOTALS = ("grand", "sub", "deck", "card", "cards", "count", "number", "of", "in")
_DECORATED = re.compile(r"(?:[-=*_~#—─]{2,}|#\s|//).*|\[[^\]]{4,}\]|.*[:：]", re.DOTALL)
_CONTENT: tuple[Role, ...] = ("name", "text", "art", "back")
Cells = list[tuple[ListColumn, str]]


def _number(cell: str) -> float | None:
    match = re.fullmatch(r"[x×]?([-+]?\d{1,12}(?:[.,]\d+)?)[x×]?", plain(cell))
    return float(match[1].replace(",", ".")) if match else None


def _is_default(column: ListColumn, cell: str) -> bool:
    """Says whether a formula or a tick box may give this cell in a row that nobody filled in."""
    if column.role == "art":
        return bool(re.fullmatch(r"(?:.*[/\\])?0?\.\w+", cell))
    # A row of units may stand under the headings.
    if column.role == "number" and not re.search(r"[\dX]", cell):
        return True
    return not ticked(cell) or _number(cell.rstrip("%")) == 0


def _is_blank(cells: Cells, has_content: bool) -> bool:
    if not has_content:
        return all(column.role in ("note", "copies") for column, _ in cells)
    idle = ("note", "copies", "deck", "color", "tick")
    return all(
        column.role in idle or (column.role != "name" and _is_default(column, cell))
        for column, cell in cells
    )


class _Sums:
    """Adds up the columns, both from the top and from the last row of totals."""

    def __init__(self) -> None:
        self.whole: dict[str, float] = {}
        self.part: dict[str, float] = {}

    def add(self, cells: Cells) -> None:
        numbers = [(column.heading, _number(cell) or 0) for column, cell in cells]
        for heading, number in [("", 1.0), *numbers]:
            self.whole[heading] = self.whole.get(heading, 0) + number
            self.part[heading] = self.part.get(heading, 0) + number

    def matches(self, cells: Cells, counts: bool) -> list[bool]:
        """Says for each number whether it is its column's sum, or with `counts` that of rows."""
        return [
            any(
                math.isclose(number, sums.get(key, 0), abs_tol=0.01)
                for sums in (self.whole, self.part)
                for key in (column.heading, "")[: 1 + counts]
                if sums.get("", 0) > 1
            )
            for column, cell in cells
            if (number := _number(cell))
        ]


def _says_total(cell: str) -> bool:
    words = (
        [word for word in words_of(cell) if word not in _BESIDE_TOTALS] if len(cell) < 40 else []
    )
    return len(words) == 1 and words[0] in _TOTALS


def _is_total(table: Table, cells: Cells, sums: _Sums, last: bool) -> bool:
    words = [(column, cell) for column, cell in cells if not is_number(cell)]
    labels = [column for column, cell in words[:3] if _says_total(cell)]
    content = [column for column, _ in words if column.role in _CONTENT and column not in labels]
    if not labels:
        cells = [(column, cell) for column, cell in cells if column.role != "note"]
        bare = not words and not any(column.role in _CONTENT for column, _ in cells)
        return bare and bool(table.with_role(*_CONTENT)) and any(sums.matches(cells, False))
    found = sums.matches(cells, True)
    if content or labels[0].role not in _CONTENT:
        if not content:
            return len(words) < len(cells) or bool(table.with_role("name"))
        return labels[0].role == "name" and bool(found) and all(found)
    # A total may be out of date. It still lacks the words that most cards have.
    worded = [each.cells for each in table.with_role("text", "label", "art") if each not in labels]
    bare = all(column in labels or column.role == "note" for column, _ in words)
    return any(found) or (
        last and bare and any(2 * sum(map(bool, it)) >= len(it) > 2 for it in worded)
    )


def _sections(table: Table, rows: Sequence[Cells]) -> set[int]:
    """Finds the rows that hold nothing but the name of a section, or a remark."""
    usual = median([len(cells) for cells in rows if cells[1:]] or [0])
    lone = {at: cells[0] for at, cells in enumerate(rows) if len(cells) == 1}
    lone = {at: pair for at, pair in lone.items() if not is_number(pair[1])}
    names = [cell for column in table.with_role("name") for cell in column.cells if cell]
    shouted = sum(map(str.isupper, names)) > len(names) / 2
    apart = {at for at in lone if at == 0 or table.numbers[at - 1] < table.numbers[at] - 1}
    leading = {at for at in lone if rows[at + 1 : at + 2] and len(rows[at + 1]) > 1}
    first = next((column for column in table.columns if any(column.cells)), None)
    found = set()
    for at, (column, cell) in lone.items() if usual >= 2 else ():
        if column.role == "name" or (column is first and column.role == "text"):
            marked = _DECORATED.fullmatch(cell) or table.numbers[at] in table.spanning
            plainly = (cell.isupper() and not shouted) or re.search(r"(?i) (cards|deck)$", cell)
            spaced = len(apart & leading) > 1 and at in apart
            remark = column.role == "name" and usual >= 3 and is_sentence(cell) and len(cell) > 40
            if (
                marked
                or remark
                or (at in leading and (plainly or spaced) and column.role == "name")
            ):
                found.add(at)
        elif column is first and column.role not in _CONTENT and at in leading:
            # A lone id is a filler. In a list with no names, a lone label may be a joker.
            heads = not re.search(r"[\d_]", cell) if column.role == "note" else bool(names)
            found.update([at] * heads)
    return found


def _repeated_at_the_end(rows: Sequence[Cells], gone: set[int]) -> list[int]:
    """Finds the last rows, if they have no names and are all alike, as formulas leave them."""
    found: list[tuple[int, list[str]]] = []
    for at in (at for at in reversed(range(len(rows))) if at not in gone):
        shown = [cell for column, cell in rows[at] if column.role != "note"]
        if any(column.role == "name" for column, _ in rows[at]) or (found and shown != found[0][1]):
            break
        found.append((at, shown))
    return [at for at, _ in found] if found[1:] else []


def leave_out_other_rows(table: Table) -> None:
    """Takes them out of a table whose roles are known, and keeps the sections in a column."""
    rows = [
        [(column, cell) for column in table.columns if not is_nothing(cell := column.cells[at])]
        for at in range(len(table.numbers))
    ]
    sections, has_content = _sections(table, rows), bool(table.with_role(*_CONTENT))
    gone, sums = set(sections), _Sums()
    last = max(
        (at for at, cells in enumerate(rows) if not _is_blank(cells, has_content)), default=0
    )
    table.remark("Left out, as headings or remarks", *(table.numbers[at] for at in sections))
    for at, cells in enumerate(rows):
        if at in sections:
            continue
        if _is_total(table, cells, sums, at == last):
            table.remark("Left out, as totals", table.numbers[at])
            sums.part = {}
        elif _is_blank(cells, has_content):
            table.remark("Left out, with no card in them", table.numbers[at])
        else:
            if any(column.role == "name" and _says_total(cell) for column, cell in cells):
                table.remark("Named like a total, but read as a card", table.numbers[at])
            sums.add(cells)
            continue
        gone.add(at)
    if any(any(column.cells) for column in table.with_role("name")):
        repeated = _repeated_at_the_end(rows, gone)
        table.remark("Left out, with no card in them", *(table.numbers[at] for at in repeated))
        gone.update(repeated)
    _keep_sections(table, {at: rows[at][0][1] for at in sections})
    table.drop(gone)


def _keep_sections(table: Table, sections: dict[int, str]) -> None:
    """Adds a private column, which the designer can make the deck or a label."""
    names = {at: cell.strip("-=*_~#—─/[]:： ") for at, cell in sections.items() if len(cell) <= 40}
    if names and all(plain(column.heading) != plain(SECTION) for column in table.columns):
        cells = [""]
        for at in range(len(table.numbers)):
            cells.append(names.get(at, cells[-1]))
        table.columns.append(ListColumn(SECTION, SECTION, cells[1:], hidden=True))
