"""A table of a card list: the rows of a file or a tab that stand under one row of headings."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import groupby

from rules.problems import Problem, Refused, quoted
from rules.sheets.grids import Lines
from rules.sheets.lists.roles import Role

# In all the tabs and files of one upload, with the empty cells between the others.
MAX_CELLS = 250_000


class Room:
    """Counts an upload's cells before they are read."""

    def __init__(self) -> None:
        self._left = MAX_CELLS

    def take(self, rows: int, columns: int) -> None:
        if rows * columns > self._left:
            raise Refused(f"The list is over the limit of {MAX_CELLS:,} cells.")
        self._left -= rows * columns

    def take_lines(self, lines: Lines) -> None:
        self.take(len(lines), max((len(cells) for _, cells in lines), default=0))


@dataclass(eq=False)
class ListColumn:
    # As the file has it. "" if the column has none.
    title: str
    # One short line, which no other column of its table has.
    heading: str
    cells: list[str]
    hidden: bool = False
    # A role that the heading states, as in "Power [note]".
    stated: Role | None = None
    role: Role = "note"
    chosen: bool = False
    # The field of the sheet's rows that it fills, or "" for none.
    field: str = ""


@dataclass
class Table:
    columns: list[ListColumn]
    # Each row's number in its file or tab.
    numbers: list[int]
    headed: bool = True
    delimiter: str = ","
    file: str = ""
    tab: str = ""
    # The rows in which a cell is merged across columns.
    spanning: frozenset[int] = frozenset()
    # True for a file that Playbench wrote, whose rows and standard columns are not guessed at.
    exported: bool = False
    # The numbers of the rows that a notice is about, by the notice's words.
    remarks: dict[str, list[int]] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def remark(self, words: str, *numbers: int) -> None:
        if numbers:
            self.remarks.setdefault(words, []).extend(numbers)

    def with_role(self, *roles: Role) -> list[ListColumn]:
        return [column for column in self.columns if column.role in roles]

    def drop(self, places: Collection[int]) -> None:
        self.numbers = [each for place, each in enumerate(self.numbers) if place not in places]
        for column in self.columns:
            column.cells = [each for place, each in enumerate(column.cells) if place not in places]


def listed(names: Iterable[str], most: int = 12) -> str:
    found = list(map(quoted, dict.fromkeys(names)))
    return ", ".join(found[:most]) + (f" and {len(found) - most} more" if found[most:] else "")


def rows_in_words(numbers: Iterable[int]) -> str:
    """Words row numbers as "rows 2, 5 to 9"."""
    rows = sorted(set(numbers))
    groups = groupby(enumerate(rows), lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in run] for _, run in groups]
    words = [f"{run[0]} to {run[-1]}" if run[2:] else ", ".join(map(str, run)) for run in runs]
    return f"row{'s' * (len(rows) > 1)} {', '.join(words[:10])}{' and more' * (len(words) > 10)}"
