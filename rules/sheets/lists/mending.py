"""Reads odd cells sensibly, so that none refuses a whole list, and remarks on each."""

import re
from difflib import SequenceMatcher
from itertools import combinations

from rules.fields import MAX_DECKS, MAX_OWN_CELL, OpenRow, Row, kind_of, max_length, tidy_text
from rules.problems import quoted
from rules.sheets.cells import formula_fault, styled
from rules.sheets.headers import field_for
from rules.sheets.lists.contents import is_nothing, plain, ticked
from rules.sheets.lists.joining import Joined
from rules.sheets.lists.tables import ListColumn

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_SPELT = "zero one two three four five six seven eight nine ten eleven twelve"


def mend(whole: Joined, model: type[Row]) -> list[str]:
    """Returns any notices. Where a sheet declares its columns, only the guessed ones are mended."""
    for column in (each for each in whole.columns if each.field):
        if not issubclass(model, OpenRow) and field_for(column.title, model):
            column.cells = (
                list(map(styled, column.cells)) if column.field == "text" else column.cells
            )
        elif column.field == "copies":
            _mend_copies(whole, column)
        else:
            _mend_text(whole, column, model)
    deck = whole.column("deck")
    return _mend_decks(whole, deck) if deck and not kind_of(model, "deck").choices else []


def _copies_in(cell: str) -> tuple[str, bool]:
    """Reads a count such as "x2", "2-3" or "?". Also says whether it is beyond doubt."""
    text = re.sub(r"(?<=\d)[,.' \u00a0\u202f](?=\d{3}(?!\d))", "", plain(cell)[:100])
    if match := re.fullmatch(
        r"[x×+]? ?(\d+)(?:[.,]0+)? ?(?:[x×]|cop\w+|cards?|pcs|枚|张|장)?", text
    ):
        return str(int(match[1])), True
    if re.fullmatch(r"\d+(?:[.,]\d+)?e\+?\d\d?", text):
        return str(int(float(text.replace(",", ".")))), True
    if text in _SPELT.split():
        return str(_SPELT.split().index(text)), True
    if match := re.match(r"[^\d-]*(\d+)", text):
        return str(int(match[1]) or 1), False
    none = text in ("none", "cut", "-", "–", "—") or not (ticked(cell) or is_nothing(cell))
    return "0" if none else "1", False


def _mend_copies(whole: Joined, column: ListColumn) -> None:
    for at, (table, number) in enumerate(whole.places):
        if cell := column.cells[at]:
            column.cells[at], sure = _copies_in(cell)
            if not sure:
                words = f"{quoted(cell)} under {quoted(column.heading)} is read as"
                table.remark(f"{words} {column.cells[at][:20]}", number)
        elif any(each.field == "copies" for each in table.columns):
            table.remark(f"With nothing under {quoted(column.heading)}, there is 1 copy", number)


def _mend_text(whole: Joined, column: ListColumn, model: type[Row]) -> None:
    """Makes each cell one that its field takes: no error value, control character or excess."""
    key, under = column.field, f"under {quoted(column.heading)}"
    most = (max_length(model, key) if key in model.model_fields else 0) or MAX_OWN_CELL
    for at, cell in enumerate(column.cells):
        if not cell:
            continue
        table, number = whole.places[at]
        text = tidy_text(styled(cell) if column.role in ("text", "back") else cell)
        # A word processor ends a line with a vertical tab.
        if _CONTROL.search(text := text.replace("\x0b", "\n")):
            text = tidy_text(_CONTROL.sub(" ", text))
            table.remark(f"A control character {under} is read as a space", number)
        if fault := formula_fault(cell) or formula_fault(text):
            text = ""
            table.remark(f"A cell {under} is read as empty. {fault.rstrip('.')}", number)
        elif len(text) > most:
            text = f"{text[: most - 1].rstrip()}…"
            table.remark(f"A cell {under} is cut to its limit of {most:,} characters", number)
        elif column.role in ("art", "color", "deck") and is_nothing(text) and not table.exported:
            text = ""
        column.cells[at] = text


def _mend_decks(whole: Joined, column: ListColumn) -> list[str]:
    """Joins "Pond." to "Pond". Returns notices of that, and of decks that may be misspelt."""
    spellings: dict[str, dict[str, int]] = {}
    for cell in filter(None, column.cells):
        own = spellings.setdefault(_deck_key(cell), {})
        own[cell] = own.get(cell, 0) + 1
    usual = {
        key: min(own, key=lambda cell: (len(cell), -own[cell])) for key, own in spellings.items()
    }
    notices: dict[str, None] = {}
    for at, cell in enumerate(column.cells):
        name = usual.get(_deck_key(cell), cell)
        if cell and name.casefold() != cell.casefold() and not whole.places[at][0].exported:
            column.cells[at] = name
            notices[f"The deck {quoted(cell)} is read as {quoted(name)}."] = None
    for first, second in combinations([*usual][:MAX_DECKS], 2):
        if _may_be_one(first, second):
            pair = f"{quoted(usual[first])} and {quoted(usual[second])}"
            notices[f"{pair} are two decks. If they are one, spell them alike."] = None
    return list(notices)[:5]


def _deck_key(name: str) -> str:
    return " ".join(plain(name).strip(".,;:。、 ").split()) or name


def _may_be_one(first: str, second: str) -> bool:
    # "Age 1" and "Age II" are meant to differ.
    marks = [re.findall(r"\d+|\b(?:[ivx]+|\w)\b", each) for each in (first, second)]
    return marks[0] == marks[1] and SequenceMatcher(None, first, second).ratio() >= 0.82
