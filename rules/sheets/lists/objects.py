"""Finds the cards in JSON of any common shape, and turns their values into text."""

from collections.abc import Iterator
from typing import Any, Self

from rules.fields import as_text
from rules.problems import Refused
from rules.sheets.grids import MAX_COLUMNS
from rules.sheets.lists.contents import is_sentence
from rules.sheets.lists.header_rows import MAX_TABLES, Known, table_of, tables_in
from rules.sheets.lists.headings import exact_meaning
from rules.sheets.lists.tables import Room, Table, listed
from rules.sheets.records import MAX_ROWS, too_many_rows

_DEEPEST = 6
_NAMES = ("name", "title")


class Value(str):
    """A cell as text, with the value that the JSON has, which a declared column takes."""

    value: Any

    def __new__(cls, value: Any) -> Self:
        cell = super().__new__(cls, _text(value, 0))
        cell.value = value
        return cell


def _text(value: Any, depth: int) -> str:
    if depth > _DEEPEST:
        raise Refused(f"A cell's lists and objects are over the limit of {_DEEPEST} levels.")
    if isinstance(value, dict):
        texts = {key: _text(each, depth + 1) for key, each in value.items() if each is not False}
        parts = [key if value[key] is True else f"{key}: {it}" for key, it in texts.items() if it]
    elif isinstance(value, list):
        parts = [text for each in value if (text := _text(each, depth + 1))]
    else:
        return as_text(value).strip()
    return ("\n" if any(map(is_sentence, parts)) else ", ").join(parts)


def _holds_cards(value: Any) -> bool:
    items = [*value.values()] if isinstance(value, dict) else value
    return isinstance(items, list) and bool(items) and all(isinstance(it, dict) for it in items)


def _of_records(records: list[dict[str, Any]]) -> Table:
    if len(records) > MAX_ROWS:
        raise too_many_rows()
    titles = list(dict.fromkeys(title for each in records for title in each))
    if len(titles) > MAX_COLUMNS:
        raise Refused(f"Over the limit of {MAX_COLUMNS} columns.")
    rows: list[list[str]] = [
        [Value(each[t]) if t in each else "" for t in titles] for each in records
    ]
    return table_of(titles, list(enumerate(rows, 1)))


def _lists(data: Any, name: str, known: Known, depth: int, spare: list[str]) -> Iterator[Table]:
    """Yields each list of cards, called after its key. Keys that hold none are added to `spare`."""
    found: list[Table] = []
    if depth > _DEEPEST or not data or not isinstance(data, dict | list):
        spare += [name] * bool(name)
    elif isinstance(data, list):
        if len(data) > MAX_ROWS + 1:
            raise too_many_rows()
        if _holds_cards(data) and all(_holds_cards(each.get("cards")) for each in data):
            for number, deck in enumerate(data, 1):
                names = (deck[key] for key in deck if exact_meaning(key) in (*_NAMES, "deck"))
                own = Value(next(names, f"Deck {number}"))
                yield from _lists(deck["cards"], own, known, depth + 1, spare)
        elif any(isinstance(each, dict) for each in data):
            found = [_of_records([it if isinstance(it, dict) else {"name": it} for it in data])]
        else:
            rows = [each if isinstance(each, list) else [each] for each in data]
            if any(len(row) > MAX_COLUMNS for row in rows):
                raise Refused(f"Over the limit of {MAX_COLUMNS} columns.")
            cells: list[list[str]] = [list(map(Value, row)) for row in rows]
            found = list(tables_in([it for it in enumerate(cells, 1) if any(it[1])], known))
    elif _holds_cards(data) and not any(map(_is_a_deck, data.values())):
        named = any(exact_meaning(key) in _NAMES for each in data.values() for key in each)
        records = [{"id" if named else "name": key} | each for key, each in data.items()]
        found = [_of_records(records)]
    elif _is_by_column(data):
        found = [
            _of_records(
                [dict(zip(data, row, strict=True)) for row in zip(*data.values(), strict=True)]
            )
        ]
    elif all(isinstance(each, list) for each in data.values()):
        for key, value in data.items():
            yield from _lists(value, key, known, depth + 1, spare)
    elif decks := [key for key, each in data.items() if _holds_cards(each) or _is_a_deck(each)]:
        spare += sorted(data.keys() - decks)
        for key in decks:
            inner = name if name and key == "cards" else key
            yield from _lists(data[key], inner, known, depth + 1, spare)
    elif any(exact_meaning(key) in _NAMES for key in data):
        found = [_of_records([data])]
    else:
        counts = all(type(value) is int for value in data.values())
        second = "count" if counts else "text"
        found = [_of_records([{"name": key, second: value} for key, value in data.items()])]
    for table in found:
        table.tab = str(name)
        yield table


def _is_a_deck(value: Any) -> bool:
    """Says whether an object holds cards, and is not a card itself."""
    if not isinstance(value, dict):
        return False
    if _holds_cards(value.get("cards")):
        return True
    inner = [each for each in value.values() if _holds_cards(each) or isinstance(each, dict)]
    columns = sum(bool(exact_meaning(key)) for key in value)
    return len(inner) == len(value) > 2 * columns


def _is_by_column(data: dict[str, Any]) -> bool:
    """Says whether each key has a column's cells, as in Squib."""
    lists = [each for each in data.values() if isinstance(each, list) and not _holds_cards(each)]
    even = len(lists) == len(data) and len(set(map(len, lists))) == 1
    return even and any(exact_meaning(key) in (*_NAMES, "text", "description") for key in data)


def json_tables(data: Any, known: Known, room: Room) -> list[Table]:
    spare: list[str] = []
    tables = []
    for table in _lists(data, "", known, 0, spare):
        room.take(len(table.numbers), len(table.columns))
        tables.append(table)
        if len(tables) > MAX_TABLES:
            raise Refused(f"Over the limit of {MAX_TABLES} lists in one file.")
    if not tables and data != []:
        raise Refused("Expected a list of rows, each with its columns by name.")
    if spare:
        tables[0].notices.append(f"These keys hold no cards, and are left out: {listed(spare)}.")
    return tables
