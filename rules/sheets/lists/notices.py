"""Says how a list was read, in few sentences."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.fields import Row, kind_of
from rules.problems import quoted
from rules.sheets.headers import own_column
from rules.sheets.lists.roles import Role
from rules.sheets.lists.sources import Source
from rules.sheets.lists.tables import ListColumn, Table, listed, rows_in_words
from rules.sheets.records import KEPT_AS_OWN

MAX_REMARKS = 12
_READ_AS: dict[Role, tuple[str, str]] = {
    "name": ("the name", "the name"),
    "copies": ("the number of copies", "the number of copies"),
    "deck": ("the deck", "the deck"),
    "text": ("the text", "text"),
    "art": ("the picture", "pictures"),
    "back": ("the back", "the back"),
    "color": ("the colour", "the colour"),
    "number": ("a number", "numbers"),
    "label": ("a label", "labels"),
    "tick": ("a tick", "ticks"),
}


def _headings(columns: Sequence[ListColumn]) -> str:
    return listed(column.heading for column in columns)


def about_columns(columns: Sequence[ListColumn], model: type[Row], exported: bool) -> Iterator[str]:
    def is_a_guess(column: ListColumn) -> bool:
        declared = (
            column.field in model.model_fields and own_column(column.title) == column.field.lower()
        )
        return bool(column.field) and not (column.chosen or declared or column.heading == "Tab")

    guesses = []
    if exported and (own_keys := [c.field for c in columns if c.field not in model.model_fields]):
        yield f"{KEPT_AS_OWN}: {', '.join(own_keys)}."
    for role, (one, many) in () if exported else _READ_AS.items():
        if own := [each for each in columns if each.role == role and is_a_guess(each)]:
            guesses.append(f"{_headings(own)} {f'are {many}' if own[1:] else f'is {one}'}")
    if guesses:
        yield f"Guessed from the headings and cells: {'; '.join(guesses)}."
    # A written game's rules code is not printed either, as its designer knows.
    notes = [each for each in columns if each.role == "note" and each.field]
    if notes := [each for each in notes if not kind_of(model, each.field).verbatim]:
        yield f"These columns are private notes, which no player sees: {_headings(notes)}."
    if unused := [each for each in columns if not each.field]:
        backs = [each for each in unused if each.role == "back"]
        hint = f" To print {_headings(backs)} on the backs, declare it." if backs else ""
        yield f"These columns are not used: {_headings(unused)}.{hint}"


def about_tabs(sources: Sequence[Source]) -> Iterator[str]:
    left = [each for each in sources if each.reason and each.tab]
    # A workbook that Playbench wrote has a tab for each sheet, even for an empty one.
    if left := [each for each in left if each.rows or not each.reason.startswith("the sheet ")]:
        named = ", ".join(f"{quoted(each.tab)} ({each.reason})" for each in left)
        yield f"These tabs are left out: {named}."


def about_decks(rows: Sequence[Row]) -> Iterator[str]:
    sizes: Counter[str] = Counter()
    names: dict[str, str] = {}
    for row in rows:
        deck = getattr(row, "deck", "") or ""
        sizes[names.setdefault(deck.casefold(), deck)] += getattr(row, "copies", 1)
    if len(sizes := +sizes) > 1:
        decks = (f"{quoted(name) if name else 'no deck'} ({size})" for name, size in sizes.items())
        yield f"There are {sizes.total()} cards in {len(sizes)} decks: {', '.join(decks)}."


def about_rows(tables: Sequence[Table]) -> Iterator[str]:
    several = len({(table.file, table.tab) for table in tables}) > 1
    places: dict[str, list[str]] = {}
    for table in tables:
        yield from table.notices
        where = f" of {quoted(table.tab or table.file[-40:])}" if several else ""
        if not table.headed:
            yield f"No row{where} looks like headings, so the first is read as a card."
        for words, numbers in table.remarks.items():
            places.setdefault(words, []).append(rows_in_words(numbers) + where)
    # What was left out is always said. There are few kinds of it.
    ordered = sorted(places, key=lambda words: not words.startswith("Left out"))
    for words in ordered[:MAX_REMARKS]:
        yield f"{words}: {'; '.join(places[words])}."
    if more := ordered[MAX_REMARKS:]:
        yield f"And {len(more)} more remarks like these."
