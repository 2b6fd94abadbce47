"""Reads a designer's files as a sheet of cards. `read_list` is what every upload goes through."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from rules.fields import MAX_OWN_COLUMNS
from rules.problems import Problem, Refused, printable, quoted, suggestion
from rules.sheets.columns import COLUMNS, STANDARD, Column, read_columns, read_tabs, write_columns
from rules.sheets.headers import own_key
from rules.sheets.lists import notices
from rules.sheets.lists.checking import checked_rows
from rules.sheets.lists.choosing import choose_tabs
from rules.sheets.lists.joining import give_keys, joined
from rules.sheets.lists.mending import mend
from rules.sheets.lists.roles import ROLES, SINGLE, Role
from rules.sheets.lists.settling import Settler, names_column
from rules.sheets.lists.sources import Source, sources_in
from rules.sheets.lists.tables import ListColumn, Room, Table, listed
from rules.sheets.records import MAX_ROWS, too_many_rows
from rules.sheets.sheet import Reading, Sheet
from rules.texts import TextSlot

MAX_FILES = 50


class HasSheets(Protocol):
    """A game, as far as reading its lists needs it."""

    @property
    def sheets(self) -> Sequence[Sheet]: ...
    @property
    def texts(self) -> Sequence[TextSlot]: ...


@dataclass(frozen=True)
class FoundColumn:
    # "" if the sheet has no use for the column.
    key: str
    heading: str
    role: Role
    # False if the role was guessed.
    chosen: bool
    samples: tuple[str, ...]
    # The roles that the designer may give it.
    roles: tuple[Role, ...]


@dataclass(frozen=True)
class FoundTab:
    name: str
    rows: int
    read: bool
    # Why it is left out.
    reason: str
    hidden: bool


@dataclass(frozen=True)
class ListReading(Reading):
    columns: tuple[FoundColumn, ...] = ()
    tabs: tuple[FoundTab, ...] = ()
    # The version's texts that change with these rows.
    texts: Mapping[str, str] = field(default_factory=dict)
    # The file of each row, beside its number in `numbers`.
    files: tuple[str, ...] = ()


class ListRefused(Refused):
    """Has what was found before the refusal, so that the designer can overrule a wrong guess."""

    columns: tuple[FoundColumn, ...] = ()
    tabs: tuple[FoundTab, ...] = ()


def is_card_list(game: HasSheets, sheet: Sheet) -> bool:
    return COLUMNS in game.texts and STANDARD.keys() <= sheet.row.model_fields.keys()


def checked_role(role: str) -> Role:
    spelt = {"colour": "color", "picture": "art", "image": "art", "notes": "note"}
    if (known := spelt.get(role.lower(), role.lower())) not in ROLES:
        raise Refused(f"There is no role {quoted(role)}. {suggestion(role, ROLES)}")
    return known


def read_list(
    game: HasSheets,
    sheet: Sheet,
    files: Sequence[tuple[str, bytes]],
    kept: str = "",
    roles: Mapping[str, str] | None = None,
    tabs: Mapping[str, bool] | None = None,
) -> ListReading:
    """Reads files, each a name and its content, as any sheet of a game. Raises Refused.

    `kept` is the version's text `columns`. `roles`, by heading, and `tabs`, by name, overrule it
    and the guesses. One that names nothing is passed over: see `check_choices`.
    """
    if len(files) > MAX_FILES:
        raise Refused(Problem(f"Over the limit of {MAX_FILES} files.", sheet=sheet.name))
    if not is_card_list(game, sheet):
        each = [(file, sheet.read(content, file)) for file, content in files]
        return ListReading(
            tuple(row for _, reading in each for row in reading.all_rows),
            [text for _, reading in each for text in reading.notices],
            tuple(number for _, reading in each for number in reading.numbers),
            files=tuple(file for file, reading in each for _ in reading.all_rows),
        )
    given = {heading: checked_role(role) for heading, role in (roles or {}).items() if heading}
    reader = _Reader(game, sheet, kept, given, tabs or {})
    try:
        return reader.read(files)
    except Refused as error:
        file = files[0][0] if len(files) == 1 else ""
        problems = (replace(it, file=it.file or file, sheet=sheet.name) for it in error.problems)
        refusal = ListRefused(*problems)
        refusal.columns, refusal.tabs = reader.columns, reader.found_tabs()
        raise refusal from None


def check_choices(
    readings: Sequence[ListReading], roles: Mapping[str, str], tabs: Mapping[str, bool]
) -> None:
    """Refuses a typed heading or tab that none of the lists has."""
    columns = [column for reading in readings for column in reading.columns]
    for name in roles:
        if not any(_is_called(column, name) for column in columns):
            have = listed((column.heading for column in columns), 40)
            hint = f"The columns are {have}." if have else "Only a list of cards has roles."
            raise Refused(f"No column with anything in it is headed {quoted(name)}. {hint}")
    known = [tab.name for reading in readings for tab in reading.tabs]
    for name in tabs:
        if _folded(name) not in map(_folded, known):
            hint = f"The tabs are {listed(known, 50)}." if known else "The list has no tabs."
            raise Refused(f"There is no tab {quoted(name)}. {hint}")


def _is_called(column: FoundColumn, name: str) -> bool:
    headings = (column.heading, column.key or column.heading)
    return any(names_column(each, name) or names_column(name, each) for each in headings)


def _folded(tab: str) -> str:
    return printable(tab).strip().casefold()[:100]


class _Reader:
    def __init__(
        self,
        game: HasSheets,
        sheet: Sheet,
        kept: str,
        roles: Mapping[str, Role],
        ticks: Mapping[str, bool],
    ) -> None:
        self.sheet, self.model, self.kept = sheet, sheet.row, kept
        self.beside = [each for each in game.sheets if each.name != sheet.name]
        self.settler = Settler(sheet.row, read_columns(kept).get(sheet.name, ()), roles)
        earlier = read_tabs(kept).get(sheet.name, {})
        self.ticks = {_folded(name): tick for name, tick in (*earlier.items(), *ticks.items())}
        self.sources: list[Source] = []
        self.room = Room()
        self.columns: tuple[FoundColumn, ...] = ()

    def found_tabs(self) -> tuple[FoundTab, ...]:
        return tuple(
            FoundTab(each.tab, each.rows, not each.reason, each.reason, each.hidden)
            for each in self.sources
            if each.tab
        )

    def read(self, files: Sequence[tuple[str, bytes]]) -> ListReading:
        tables = [table for file, content in files for table in self._tables(file, content)]
        if sum(len(table.numbers) for table in tables) > MAX_ROWS:
            raise too_many_rows()
        whole = joined([table for table in tables if table.numbers] or tables, self.model)
        said = give_keys(whole, self.model, self.settler.kept)
        self.columns = tuple(map(self._found, whole.columns))
        count = sum(each.key not in ("", *STANDARD) for each in self.columns)
        if self.settler.is_open and count > MAX_OWN_COLUMNS:
            raise Refused(
                f"It has {count} own columns, over the limit of {MAX_OWN_COLUMNS}. "
                "Delete some, or leave out a tab."
            )
        if not tables and not self.sheet.may_be_empty and not any(it.tab for it in self.sources):
            raise Refused("The file is empty.")
        said += mend(whole, self.model)
        try:
            rows, places = checked_rows(whole, tables, self.sheet)
        except Refused as error:
            why = [*notices.about_tabs(self.sources), *notices.about_rows(tables)]
            raise Refused(*error.problems, *([] if whole.places else why)) from None
        said = [
            *notices.about_columns(whole.columns, self.model, all(it.exported for it in tables)),
            *notices.about_decks(rows),
            *notices.about_tabs(self.sources),
            *said,
            *notices.about_rows(tables),
        ]
        return ListReading(
            rows,
            said,
            tuple(number for _, number in places),
            self.columns,
            self.found_tabs(),
            {COLUMNS.name: self._text()},
            tuple(table.file for table, _ in places),
            order=tuple(each.key for each in self.columns if each.key),
        )

    def _tables(self, file: str, content: bytes) -> Iterator[Table]:
        try:
            sources = sources_in(file, content, self.sheet, self.settler.knows, self.room)
            for source in sources:
                try:
                    for table in source.tables:
                        self.settler.settle(table)
                except Refused as error:
                    source.refusal = error
            self.sources += sources
            choose_tabs(sources, self.sheet, self.beside, self._ticks_of(sources))
            for source in (each for each in sources if not each.reason):
                if source.refusal:
                    raise source.refusal
                yield from source.tables
            if all(each.reason for each in sources) and not any(each.rows for each in sources):
                yield from sources[0].tables
        except Refused as error:
            raise Refused(*(replace(each, file=file) for each in error.problems)) from None

    def _ticks_of(self, sources: Sequence[Source]) -> dict[str, bool]:
        named = (each.tab for each in sources if each.tab and _folded(each.tab) in self.ticks)
        return {name: self.ticks[_folded(name)] for name in named}

    def _found(self, column: ListColumn) -> FoundColumn:
        roles = tuple(ROLES)
        if (column.title, column.heading) == ("", "Tab"):
            # It is made of the tabs' names, after the roles are settled.
            roles = ("deck",)
        elif not self.settler.is_open:
            declared = column.field not in ("", *STANDARD)
            usable = (*STANDARD.values(), "note")
            roles = tuple(r for r in ROLES if (r not in SINGLE if declared else r in usable))
        cells = [*dict.fromkeys(printable(cell[:80]) for cell in column.cells if cell)]
        role = column.role if column.field else "note"
        return FoundColumn(column.field, column.heading, role, column.chosen, (*cells[:3],), roles)

    def _text(self) -> str:
        # A column that is not used is kept only for the choice to leave it out.
        columns: dict[str, Column] = {}
        for each in (each for each in self.columns if each.key or each.chosen):
            key = each.key or own_key(each.heading, self.model, columns)
            columns[key] = Column(key, each.heading, each.role, each.chosen)
        names = {self.sheet.name, *(each.name for each in self.beside)}
        sheets = {**read_columns(self.kept), self.sheet.name: [*columns.values()]}
        ticks = {printable(tab)[:100]: tick for tab, tick in self._ticks_of(self.sources).items()}
        earlier = read_tabs(self.kept).get(self.sheet.name, {})
        # A file with no tabs says nothing about those of the workbook that may come next.
        tabs = {**read_tabs(self.kept), self.sheet.name: ticks if self.found_tabs() else earlier}
        return write_columns(
            {name: each for name, each in sheets.items() if name in names and each},
            {name: each for name, each in tabs.items() if name in names},
        )
