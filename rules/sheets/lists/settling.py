"""Settles what each column of a table is for: as the designer chose, and else by a guess."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from pydantic import TypeAdapter, ValidationError

from rules.fields import OpenRow, Row, columns_of, tidy_text
from rules.problems import Refused
from rules.sheets.columns import EITHER, STANDARD, Column, heading_for, printed_name, role_of_key
from rules.sheets.headers import field_for, missing_columns, own_column, own_key, repeated_columns
from rules.sheets.lists.contents import Contents, is_nothing
from rules.sheets.lists.fillers import leave_out_other_rows
from rules.sheets.lists.headings import is_any_text, is_backdrop, meaning, words_of
from rules.sheets.lists.roles import SINGLE, Role, guess_roles, role_alone
from rules.sheets.lists.tables import ListColumn, Table, listed

_SYMBOLS = {"set", "rarity"}


def same_heading(first: str, second: str) -> bool:
    return own_column(first) == own_column(second)


def names_column(name: str, heading: str) -> bool:
    return any(same_heading(each, heading) for each in (name, *name.split(EITHER)))


def misfits(model: type[Row], field: str, cells: Iterable[str]) -> list[str]:
    """Lists the cells that hold something which a field does not take."""
    adapter, found = TypeAdapter(model.model_fields[field].rebuild_annotation()), []
    for cell in dict.fromkeys(tidy_text(cell) for cell in cells if not is_nothing(cell)):
        try:
            adapter.validate_python(cell)
        except ValidationError:
            found.append(cell)
    return found


@dataclass(frozen=True)
class Settler:
    model: type[Row]
    # The columns of the last upload, and the roles that the designer gives now, by heading.
    kept: Sequence[Column]
    roles: Mapping[str, Role]

    @property
    def is_open(self) -> bool:
        """True if the sheet keeps any column. One that declares its columns is checked strictly."""
        return issubclass(self.model, OpenRow)

    @cached_property
    def _named(self) -> set[str]:
        names = [*self.roles, *(each.heading for each in self.kept if each.chosen)]
        return {own_column(part) for name in names for part in (name, *name.split(EITHER))} - {""}

    def knows(self, cell: str) -> bool:
        """Says whether a cell is a heading for certain."""
        field = field_for(cell, self.model) if 0 < len(cell) <= 200 else ""
        if field in self.model.model_fields and (field == "name" or not self.is_open):
            return True
        return 0 < len(cell) <= 200 and own_column(cell) in self._named

    def settle(self, table: Table) -> None:
        """Gives every column its role and field, and leaves out the rows that are no cards."""
        plain = {column.title: column for column in table.columns if not column.stated}
        table.exported = (
            self.is_open
            and STANDARD.keys() - {"art"} <= plain.keys()
            and all(map(str.isdecimal, plain["copies"].cells))
        )
        if table.exported:
            self._restore_headings(table)
        elif not self.is_open and STANDARD.keys() - {"art"} <= plain.keys():
            # The grid of a sheet that declares its columns is headed by their keys too.
            for kept in (each for each in self.kept if each.key in plain):
                plain[kept.key].heading = kept.heading
        contents = self._cast(table)
        if not table.exported:
            count = len(table.numbers)
            leave_out_other_rows(table)
            if len(table.numbers) < count:
                contents = self._cast(table)
        self._steady(table, contents)
        self._fill_fields(table, contents)
        if self.is_open:
            table.problems.clear()
        else:
            self._check_declared(table)

    def _restore_headings(self, table: Table) -> None:
        kept = {column.key: column.heading for column in self.kept}
        for column in table.columns:
            if column.stated and column.title in STANDARD:
                continue
            if column.title in kept or (column.title and column.title == own_column(column.title)):
                column.heading = kept.get(column.title) or heading_for(column.heading)

    def _kept_for(self, table: Table, column: ListColumn) -> Column | None:
        keyed = table.exported and not (column.stated and column.title in STANDARD)
        by_key = (each for each in self.kept if keyed and each.key == column.title)
        by_heading = (each for each in self.kept if names_column(each.heading, column.heading))
        if table.exported and self._own_field(table, column):
            return next(by_key, None)
        return next(by_key, None) or next(by_heading, None)

    def _own_field(self, table: Table, column: ListColumn) -> str:
        """Returns the field that a column fills because of its heading alone, or ""."""
        if self.is_open:
            mine = table.exported and column.title in STANDARD and not column.stated
            return column.title if mine else ""
        return field_for(column.title, self.model)

    def _chosen(self, table: Table) -> dict[ListColumn, Role]:
        """Returns the designer's choices. Today's come first, and then those that were kept."""
        chosen: dict[ListColumn, Role] = {}
        used = [column for column in table.columns if any(column.cells) or not table.exported]
        for name, role in self.roles.items():
            exact = [column for column in used if column.heading == name]
            alike = (c for c in used if names_column(name, c.heading) or c.title == name)
            chosen |= dict.fromkeys((exact or [*alike])[:1], role)
        for role in SINGLE:
            if len(both := [column.heading for column in chosen if chosen[column] == role]) > 1:
                raise Refused(f"Only one column can have the role {role}, not {listed(both)}.")
        for column in used:
            kept = self._kept_for(table, column)
            earlier = column.stated or (kept.role if kept and kept.chosen else None)
            if earlier and not (earlier in SINGLE and earlier in chosen.values()):
                chosen.setdefault(column, earlier)
        return chosen

    def _cast(self, table: Table) -> dict[ListColumn, Contents]:
        chosen = self._chosen(table)
        contents = [Contents(column.cells) for column in table.columns]
        given: list[Role | None] = []
        for column, cells in zip(table.columns, contents, strict=True):
            field = self._own_field(table, column)
            role = role_of_key(self.model, field, cells.cells) if field else None
            if field in STANDARD and (
                chosen.get(column, role) != role
                or (role in SINGLE and column not in chosen and role in chosen.values())
            ):
                if field == "name":
                    column.cells = list(map(printed_name, column.cells))
                elif field == "copies" and table.exported and set(column.cells) == {"1"}:
                    # An export adds this column to a list that has none.
                    column.cells = [""] * len(column.cells)
                    cells = contents[len(given)] = Contents(column.cells)
                field, role = "", role_alone(column.heading, cells)
            elif field and field not in STANDARD and chosen.get(column) in SINGLE:
                raise Refused(
                    f"The game declares the column {field}, so it cannot be the {chosen[column]}."
                )
            column.field, column.chosen = field, column in chosen
            given.append(chosen.get(column) or role or self._unguessed(table, column, cells))
        titles = [column.title for column in table.columns]
        for column, role in zip(table.columns, guess_roles(titles, contents, given), strict=True):
            column.role = role
        for column, cells, role in zip(table.columns, contents, given, strict=True):
            # Without a heading, a number means something only if no column has one.
            if not (role or column.title) and column.role == "number":
                counts_rows = cells.running and column is table.columns[0] and len(cells.cells) > 2
                if table.headed or (counts_rows and table.with_role("name", "text", "art")):
                    column.role = "note"
        return dict(zip(table.columns, contents, strict=True))

    def _unguessed(self, table: Table, column: ListColumn, cells: Contents) -> Role | None:
        if table.exported:
            kept = self._kept_for(table, column)
            if kept and kept.role not in ("name", "copies", "deck"):
                return (
                    None if kept.role in SINGLE and kept.role in self.roles.values() else kept.role
                )
            return role_of_key(self.model, own_key(column.heading, self.model), cells.cells)
        # An emptied column keeps its role, and so its place on the cards.
        kept = None if cells.cells else self._kept_for(table, column)
        if kept and kept.role not in SINGLE:
            return kept.role
        # A designer hides a helper column, but also one that is finished.
        needed = ("name", "title", "copies", "deck", "text", "art", "back", "color")
        if column.hidden and meaning(column.title) not in needed:
            return "note"
        # Beside the headings, people jot things down.
        if table.headed and not column.title and cells.filled < 0.6 and not cells.pictures:
            return "note"
        return None

    def _steady(self, table: Table, contents: Mapping[ListColumn, Contents]) -> None:
        """Keeps a label a label, and a text a text, so that one new cell moves no column."""
        for column in table.with_role("label", "text"):
            free = not (column.chosen or column.field or meaning(column.title))
            kept = self._kept_for(table, column) if free and column.title else None
            if kept and kept.role in ("label", "text") and contents[column].longest <= 60:
                column.role = kept.role

    def _just_chosen(self, column: ListColumn) -> bool:
        return any(names_column(name, column.heading) for name in self.roles)

    def _fill_fields(self, table: Table, contents: Mapping[ListColumn, Contents]) -> None:
        """Picks the column for each standard field that no heading has filled."""

        def rank(column: ListColumn, field: str) -> tuple[object, ...]:
            kept, cells = self._kept_for(table, column), contents[column]
            says = meaning(column.title)
            return (
                self._just_chosen(column),
                bool(kept and kept.key == field),
                own_column(column.title) == field,
                not (is_backdrop(column.title) or _SYMBOLS.intersection(words_of(column.title))),
                not any(digit in column.title for digit in "23456789"),
                field == "text" and is_any_text(column.title) and cells.filled > 0.1,
                cells.pictures if field == "art" else cells.sentences,
                cells.filled > 0.3,
                says == field,
                says == "description",
            )

        for field, role in STANDARD.items():
            free = [c for c in table.with_role(role) if not c.field and contents[c].cells]
            if table.exported and field not in ("name", "copies", "deck"):
                # Its own columns stay so, unless the designer has just given one a field's role.
                free = [c for c in free if self._just_chosen(c)]
            if field == "text":
                free = [c for c in free if c.chosen or meaning(c.title) != "flavor"]
                # The field `text` prints with no heading, which "By day" and "By night" need.
                if self.is_open and free[1:] and not any(is_any_text(c.title) for c in free):
                    continue
            elif field == "icon":
                free = [c for c in free if own_column(c.title) != "art"]
                free = [
                    c for c in free if contents[c].emoji and not misfits(self.model, field, c.cells)
                ]
            held = [column for column in table.columns if column.field == field]
            if free and (not held or not any(held[0].cells)):
                for column in held:
                    column.field = ""
                max(free, key=lambda column: rank(column, field)).field = field

    def _check_declared(self, table: Table) -> None:
        """Refuses a table that lacks a column of the sheet's, or has one twice."""
        declared = self.model.model_fields.keys() - STANDARD.keys()
        if declared and not any(self._own_field(table, each) for each in table.columns):
            names = ", ".join(columns_of(self.model))
            raise Refused(f"No row names the columns, which are: {names}.")
        fields = [column.field for column in table.columns]
        titles = [column.field or column.title for column in table.columns]
        # A standard column is guessed where it is missing, so only the game's own can be misspelt.
        missing = missing_columns([*filter(None, titles), *STANDARD], self.model)
        if problems := repeated_columns(fields, 0) + missing:
            raise Refused(*problems)
