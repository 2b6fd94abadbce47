"""A workbook's tab as its designer sees it, put together from what its file stores."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.problems import Problem, Refused, quoted
from rules.sheets.cells import stored
from rules.sheets.grids import MAX_BYTES, MAX_COLUMNS, Lines
from rules.sheets.lists.tables import rows_in_words

MAX_LINES = 5000
# The longest text that fills every column that it is merged across, as a number does.
_MARK = 3


class Merge(NamedTuple):
    """Rows count from 1, as a spreadsheet shows them, and columns from 0. The ends are included."""

    top: int
    left: int
    bottom: int
    right: int


class Picture(NamedTuple):
    # 0 if the picture belongs to no cell.
    row: int
    column: int
    # Its path in the workbook's archive.
    part: str

    @property
    def name(self) -> str:
        return self.part.rpartition("/")[2]


@dataclass(frozen=True)
class Tab:
    name: str
    hidden: bool = False
    # Each row that is not empty, with its number, as `grid` gives them. All have one width.
    rows: Lines = field(default_factory=list)
    merges: list[Merge] = field(default_factory=list)
    # Their cells are in `rows` too.
    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()
    # Those whose file names are in `rows`.
    pictures: list[Picture] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    # Set if the tab is over a limit. It is not raised, because the caller may want another tab.
    refusal: Refused | None = None


class StoredTab:
    """Collects a tab's parts while its file is read, and refuses what is over a limit."""

    def __init__(self) -> None:
        self.cells: dict[int, dict[int, str]] = {}
        self.merges: list[Merge] = []
        self.hidden_rows: set[int] = set()
        self.hidden_columns: set[int] = set()
        self.pictures: list[Picture] = []
        self.size = 0

    def put(self, row: int, column: int, cell: str) -> None:
        if not cell:
            return
        if not 0 < row <= MAX_LINES:
            raise Refused(f"The tab has cells below the limit of row {MAX_LINES:,}.")
        if not 0 <= column < MAX_COLUMNS:
            raise Refused(Problem(f"Over the limit of {MAX_COLUMNS} columns.", row=row))
        self.count(len(cell))
        self.cells.setdefault(row, {})[column] = cell

    def count(self, characters: int) -> None:
        """Counts towards the tab's limit, as all that takes time or memory does."""
        self.size += characters
        if self.size > MAX_BYTES:
            raise Refused(f"The tab is over the limit of {MAX_BYTES:,} characters.")

    def _width(self) -> int:
        return max((max(row) + 1 for row in self.cells.values() if row), default=0)

    def seen(self, name: str, hidden: bool) -> Tab:
        self._spread_merges()
        placed = self._place_pictures()
        places = range(self._width())
        self.count(len(places) * len(self.cells) // 4)
        rows = [
            (number, [cells.get(place, "") for place in places])
            for number, cells in sorted(self.cells.items())
            if cells
        ]
        unseen = frozenset(self.hidden_rows & self.cells.keys())
        notices = []
        if unseen:
            notices.append(
                f"Hidden or filtered, and read like the others: {rows_in_words(unseen)} of "
                f"{quoted(name)}. To leave a row out, give it 0 copies."
            )
        if loose := len(self.pictures) - len(placed):
            count = f"{loose} pictures that have" if loose > 1 else "a picture that has"
            notices.append(f"Left out of {quoted(name)}: {count} no row to go to.")
        columns = frozenset(self.hidden_columns.intersection(places))
        return Tab(name, hidden, rows, self.merges, unseen, columns, placed, notices)

    def _spread_merges(self) -> None:
        """Repeats a merged value in each row that holds anything else.

        Across columns only a number or a mark is repeated: a title or a text would print twice.
        """
        numbers, width = sorted(self.cells), self._width()
        areas = []
        for merge in self.merges:
            rows = numbers[bisect_left(numbers, merge.top) : bisect_right(numbers, merge.bottom)]
            columns = range(merge.left, min(merge.right + 1, width))
            self.count(len(rows) * max(len(columns), 1))
            value = self.cells.get(merge.top, {}).get(merge.left, "")
            areas.append((merge, rows, columns, value))
            # A merge may cover cells that still hold something.
            for row in rows:
                for column in columns:
                    if (row, column) != (merge.top, merge.left):
                        self.cells[row].pop(column, None)
        self.cells = {row: cells for row, cells in self.cells.items() if cells}
        in_use = {column for cells in self.cells.values() for column in cells}
        alone = {row for row, cells in self.cells.items() if len(cells) == 1}
        for merge, rows, columns, value in areas:
            short = len(value) <= _MARK or stored(value) != value or value.isdigit()
            across = short and merge.top not in alone and merge.top != numbers[0]
            for row in filter(self.cells.__contains__, rows):
                for column in filter(in_use.__contains__, columns if across else columns[:1]):
                    self.put(row, column, value)

    def _place_pictures(self) -> list[Picture]:
        """Writes each picture's file name in its row.

        It goes in the picture's own column if that has only a heading, and else in a new one.
        """
        first, width = min(self.cells, default=0), self._width()
        tops = {
            row: merge.top
            for merge in (self.merges if self.pictures else ())
            for row in range(merge.top + 1, min(merge.bottom, merge.top + 20) + 1)
            if row not in self.cells
        }
        moved = (each._replace(row=tops.get(each.row, each.row)) for each in self.pictures)
        pictures = sorted(each for each in moved if each.row > first and each.row in self.cells)
        if not pictures:
            return []
        below = (cells for row, cells in self.cells.items() if row >= pictures[0].row)
        taken = {column for cells in below for column in cells}
        # Pictures that were dragged into place stray into the next column.
        [(usual, _)] = Counter(each.column for each in pictures).most_common(1)
        one_each = len({each.row for each in pictures}) == len(pictures)
        placed = []
        for picture in pictures:
            column = usual if one_each else picture.column
            column = width if column in taken or column > width else column
            if column < MAX_COLUMNS and column not in self.cells[picture.row]:
                self.put(picture.row, column, picture.name)
                placed.append(picture)
        return placed


# Fills in one tab from its file.
TabReader = Callable[[StoredTab], None]
