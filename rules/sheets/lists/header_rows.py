"""Finds a list's delimiter and its row of headings, if it has one, and cuts it into tables."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, pairwise, zip_longest
from statistics import median
from typing import cast

from rules.fields import tidy_text
from rules.problems import Problem, Refused, printable, quoted
from rules.sheets.cells import unescape
from rules.sheets.columns import MAX_HEADING
from rules.sheets.grids import DELIMITERS, MAX_COLUMNS, Lines, grid, trimmed
from rules.sheets.headers import SEARCHED_ROWS, own_column
from rules.sheets.lists.contents import Contents, is_nothing, is_number, is_picture, is_sentence
from rules.sheets.lists.headings import exact_meaning, meaning, word_set
from rules.sheets.lists.roles import ROLES, Role
from rules.sheets.lists.tables import ListColumn, Table
from rules.sheets.records import too_many_rows
from rules.sheets.tabs import MAX_LINES

# Says whether a cell is a heading for certain: the sheet declares it, or the designer named it.
Known = Callable[[str], bool]
MAX_TABLES = 50
_SAMPLE = 60
_STRONG = ("name", "title", "card", "text", "description", "flavor", "copies", "deck", "art")
# What the first column of a list of words is often called.
_THINGS = word_set(
    """word words term item items event events spell spells character characters creature creatures
    monster monsters unit units location locations role roles topic topics action actions"""
)
_DIGIT = re.compile(r"\d")
_STATED = re.compile(rf"(.+) \[({'|'.join(ROLES)})\]")


def _or_stated(known: Known) -> Known:
    return lambda cell: known(cell) or bool(_STATED.fullmatch(cell[:200]))


def _is_data(cell: str) -> bool:
    return len(cell) > 200 or is_number(cell) or is_picture(cell) or is_sentence(cell)


def _strong(cells: Iterable[str], known: Known) -> list[str]:
    short = (cell for cell in dict.fromkeys(cells) if 0 < len(cell) <= 200)
    return [c for c in short if known(c) or (exact_meaning(c) in _STRONG and not _is_data(c))]


def _weight(cells: Sequence[str], known: Known) -> int:
    """Says how much a row looks like headings. One that is all but sure counts 3."""
    strong, others = _strong(cells, known), [cell for cell in dict.fromkeys(cells) if cell]
    data = [cell for cell in others if cell not in strong and _is_data(cell)]
    weak = [cell for cell in others if cell not in (*strong, *data) and meaning(cell)]
    sure = any(known(cell) or exact_meaning(cell) == "name" for cell in strong)
    return max(3 * len(strong) + min(len(weak), 5) - 2 * min(len(data), 3), 3 * sure)


def text_lines(text: str, known: Known) -> tuple[Lines, str]:
    """Splits a text file by the delimiter that gives the best headings, else the evenest rows."""
    scores, failures, known = {}, [], _or_stated(known)
    for delimiter in DELIMITERS:
        rows: list[list[str]] = []
        try:
            rows.extend(cells for _, cells in islice(grid(text, delimiter), _SAMPLE))
        except Refused as error:
            failures += [error] * (delimiter in text)
        weight = max((_weight(cells, known) for cells in rows[:SEARCHED_ROWS]), default=0)
        width, count = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
        even = count / len(rows) if width > 1 and count > 0.6 * len(rows) else 0
        # A comma is also a decimal mark, and common in a sentence.
        scores[delimiter] = (weight * (weight >= 3), even, bool(even) == (delimiter != ","))
    delimiter = max(scores, key=scores.__getitem__)
    if not any(scores[delimiter][:2]) and failures:
        raise failures[0]
    lines = list(islice(grid(text, delimiter), MAX_LINES + 1))
    if len(lines) > MAX_LINES:
        raise too_many_rows()
    if delimiter == "," and "\t" not in text and _is_one_column(text, lines, scores[","], known):
        lines = list(grid(text, "\t"))
    lines = [(number, list(map(unescape, cells))) for number, cells in lines]
    # A list that was pasted from a chat stands between two lines of ```.
    return [line for line in lines if not re.fullmatch(r"```\w*", "".join(line[1])[:20])], delimiter


def _is_one_column(text: str, lines: Lines, score: tuple[int, float, bool], known: Known) -> bool:
    """Says whether the commas are those of sentences, each of which is a card."""
    if all(len(cells) == 1 for _, cells in lines):
        return False
    if score[0]:
        return len(max((c for _, c in lines[:SEARCHED_ROWS]), key=lambda c: _weight(c, known))) == 1
    return not score[1] and not re.search(r",[^\s\d]", text)


def _is_spelt_apart(cells: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    """Says whether only this row is in capitals or lower case, or counts: Clue 1, Clue 2."""

    def counts(row: Sequence[str]) -> bool:
        return any(a.endswith("1") and b == f"{a[:-1]}2" for a, b in pairwise(row))

    def joins_words(row: Sequence[str]) -> bool:
        return any("_" in cell.strip("_") for cell in row)

    tests = (counts, joins_words, lambda r: "".join(r).isupper(), lambda r: "".join(r).islower())
    return len(cells) > 1 and any(test(cells) and not any(map(test, rows)) for test in tests)


def _stands_out(cells: Sequence[str], below: Lines) -> bool:
    """Says whether a row of words that we do not know is unlike the rows below it."""
    if any(_is_data(cell) or cell.endswith((".", "!")) for cell in cells):
        return False
    if below and _is_spelt_apart(cells, [row for _, row in below[:_SAMPLE]]):
        return True
    for place, cell in enumerate(cells):
        column = Contents(row[place] for _, row in below[:_SAMPLE] if place < len(row))
        if cell and column.cells and cell not in column.cells:
            # A first card would seldom be the only one of its kind.
            repeats = len(column.cells) > 3 and min(Counter(column.cells).values()) > 1
            repeats = repeats or (len(column.cells) > 5 and column.variety < 0.4)
            named = exact_meaning(cell) in ("label", "color", "id", "notes", "private", "back")
            named = named or (place == 0 and cell.casefold() in _THINGS)
            figures = column.share(_DIGIT.search) >= 0.9 and not _DIGIT.search(cell)
            if column.share(_is_data) >= 0.7 or figures or column.ticks or repeats or named:
                return True
    return False


def may_be_headings(lines: Lines) -> bool:
    """Says whether the first row is several short words, which no row below it repeats."""
    first, below = trimmed(lines[0][1]), [row for _, row in lines[1:_SAMPLE]]
    words = len(set(first)) == len(first) > 1 and all(first) and not any(map(_is_data, first))
    return words and bool(below) and all(set(first).isdisjoint(row) for row in below)


def _header_place(lines: Lines, known: Known) -> int | None:
    counts = [sum(map(bool, cells)) for _, cells in lines[:_SAMPLE]]
    usual = median(counts)
    wide = [count >= min(usual, max(2, 0.6 * usual)) for count in counts]
    first = wide.index(True)
    weights = {}
    for place, (number, cells) in enumerate(lines[:SEARCHED_ROWS]):
        # A card may be of the type "Rule", or be called "Copy".
        below = (line for line in lines[place + 1 : _SAMPLE] if line[1] != cells)
        others = [line[1] for line in below if not _starts_a_table(line, known)]
        own = [
            "" if not known(cell) and any(row[at : at + 1] == [cell] for row in others) else cell
            for at, cell in enumerate(cells)
        ]
        weight, strong = _weight(own, known), _strong(own, known)
        sure = any(known(cell) or exact_meaning(cell) == "name" for cell in strong)
        after_gap = place in (1, 2) and lines[place - 1][0] < number - 1
        if weight >= 3 and (
            sure or place == first or (wide[place] and (after_gap or weight > 4 + place - first))
        ):
            weights[place] = weight
        # Headings further down start another table.
        if sure and weight > 3 and others and any(map(_is_data, others[0])):
            break
        # So do those under a full row of headings at the top, which is no title.
        if place == 0 and place in weights and len(cells) == counts[0] >= max(3, usual):
            follow = (_starts_a_table(line, known) for line in lines[1:SEARCHED_ROWS])
            if not next(follow, False) and any(follow):
                break
    if weights:
        return max(weights, key=weights.__getitem__)
    return first if _stands_out(lines[first][1], lines[first + 1 :]) else None


def _spread(groups: Sequence[str], width: int) -> list[str]:
    """Repeats each group's heading above the columns that follow it."""
    spread = [""]
    for place in range(width):
        spread.append(groups[place] if place < len(groups) and groups[place] else spread[-1])
    return spread[1:]


def _is_second_tier(titles: Sequence[str], cells: Sequence[str]) -> bool:
    """Says whether a row names the columns of a group, as Wood and Stone do under Cost."""
    pairs = list(zip_longest(titles, cells, fillvalue=""))
    names = [(top, low) for top, low in pairs if exact_meaning(top) in ("name", "title", "card")]
    own = [(top, low) for top, low in pairs if low not in ("", top)]
    return (
        len(own) > 1
        and any(not top for top, _ in own)
        and not any(_is_data(low) for _, low in own)
        and all(low in ("", top) for top, low in names or pairs[:1])
    )


def _titles(lines: Lines, place: int) -> tuple[list[str], range]:
    """Returns the headings, with their groups where they repeat, and the rows that they take."""
    titles, groups, taken = lines[place][1], [], range(place, place + 1)
    if place + 1 < len(lines) and _is_second_tier(titles, lines[place + 1][1]):
        groups, taken = titles, range(place, place + 2)
        titles = [low or top for top, low in zip_longest(titles, lines[place + 1][1], fillvalue="")]
    elif place and lines[place - 1][0] == lines[place][0] - 1:
        above = lines[place - 1][1]
        if any(above[1:]) and not any(map(_is_data, above)):
            groups, taken = above, range(place - 1, place + 1)
            titles = [low or top for top, low in zip_longest(above, titles, fillvalue="")]
    counts = Counter(title.casefold() for title in titles)
    return [
        f"{group} {title}" if title and counts[title.casefold()] > 1 and group != title else title
        for group, title in zip(_spread(groups, len(titles)), titles, strict=True)
    ], taken


def _turned(lines: Lines, known: Known) -> Lines:
    """Turns a list that has a card in each column into one that has a card in each row."""
    side = [cells[0] for _, cells in lines]
    if len(lines) > MAX_COLUMNS or exact_meaning(side[0]) not in ("name", "title", "card"):
        return lines
    if _weight(lines[0][1], known) > 3 or len(_strong(side, known)) < 2 or not all(side):
        return lines
    if len(lines[0][1]) < 3 or sum(bool(exact_meaning(cell)) for cell in side) < 0.7 * len(side):
        return lines
    turned = zip_longest(*(cells for _, cells in lines), fillvalue="")
    return [(number, list(cells)) for number, cells in enumerate(turned, 1) if any(cells)]


def _side_by_side(lines: Lines, place: int) -> list[Lines]:
    """Cuts the lines at each empty column that another column of names follows."""
    header = lines[place][1]
    named = [at for at, it in enumerate(header) if exact_meaning(it) in ("name", "title", "card")]
    cuts = [0]
    for before, after in pairwise(named):
        gaps = (at for at in range(before, after) if not header[at])
        cuts += [at for at in gaps if not any(any(row[at : at + 1]) for _, row in lines)][-1:]
    parts = ([(n, row[start:end]) for n, row in lines] for start, end in pairwise([*cuts, None]))
    return [[line for line in part if any(line[1])] for part in parts] if cuts[1:] else [lines]


def tables_in(lines: Lines, known: Known, delimiter: str = "") -> Iterator[Table]:
    """Yields a table for each row of headings. `delimiter` is "" for a workbook or JSON."""
    known = _or_stated(known)
    lines = _turned(lines, known) if lines else lines
    for _ in range(MAX_TABLES):
        if not lines:
            return
        if (place := _header_place(lines, known)) is None:
            yield table_of([], lines, delimiter)
            return
        if len(parts := _side_by_side(lines, place)) > 1:
            for part in parts:
                yield from tables_in(part, known)
            return
        titles, taken = _titles(lines, place)
        header, below = trimmed(lines[place][1]), lines[taken.stop :]
        below = [line for line in below if trimmed(line[1]) != header]
        end = next(
            (at for at, line in enumerate(below) if _starts_a_table(line, known)), len(below)
        )
        table = table_of([title.strip() for title in titles], below[:end], delimiter)
        above = (number for number, _ in lines[: taken.start])
        table.remark("Left out, above the headings", *above)
        yield table
        lines = below[end:]
    raise Refused(f"Over the limit of {MAX_TABLES} rows of headings.")


def _starts_a_table(line: tuple[int, list[str]], known: Known) -> bool:
    cells = [cell for cell in line[1] if cell]
    says = {meaning(cell) for cell in cells[:3] if len(cell) < 30}
    if not says & {"name", "title", "some name"} or any(map(_is_data, cells)):
        return False
    if says & {"name", "title"}:
        return len(_strong(cells, known)) > 1
    # "Spell name" may also be what a card is called.
    return bool(_strong(cells, known)) and sum(bool(meaning(cell)) for cell in cells) > 2


def _letters(place: int) -> str:
    return (_letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def _rejoined(cells: list[str], titles: Sequence[str]) -> list[str]:
    """Puts together a text that was typed with commas and no quotation marks, if that is plain."""
    texts = (at for at, title in enumerate(titles) if meaning(title) in ("text", "description"))
    start = next(texts, len(titles))
    end = start + len(cells) - len(titles) + 1
    pieces = cells[start:end]
    if not pieces[1:] or any(is_nothing(each) or each.endswith(".") for each in pieces[:-1]):
        return cells
    if is_number(pieces[-1]) or not pieces[-1]:
        return cells
    return [*cells[:start], ", ".join(pieces), *cells[end:]]


def table_of(titles: Sequence[str], lines: Lines, delimiter: str = "") -> Table:
    """Makes a table. Its columns are in the file's order, and none is left out."""
    table = Table([], [number for number, _ in lines], bool(titles), delimiter or ",")
    rows = [cells for _, cells in lines]
    for place, (number, cells) in enumerate(lines if titles and delimiter else ()):
        if len(filled := trimmed(cells)) > len(titles):
            message = (
                f"This row has {len(filled)} cells under {len(trimmed([*titles]))} column names. "
                f"Put quotation marks around a cell that holds {quoted(delimiter)}."
            )
            table.problems.append(Problem(message, row=number))
            if delimiter == "," and (joined := _rejoined(filled, titles)) is not filled:
                rows[place] = joined
                table.remark("A text with commas has no quotation marks, and is joined", number)
    taken: set[tuple[str, bool]] = set()
    for place, (title, *column) in enumerate(zip_longest(titles, *rows, fillvalue="")):
        stated = _STATED.fullmatch(title)
        title = stated[1] if stated else title
        words = " ".join(printable(tidy_text(title[:500])).split()).lstrip("@")
        heading = base = tidy_text(words[: MAX_HEADING - 4]) or f"Column {_letters(place)}"
        count = 1
        while (own_column(heading), bool(stated)) in taken:
            heading = f"{base} {(count := count + 1)}"
        taken.add((own_column(heading), bool(stated)))
        role = cast(Role, stated[2]) if stated else None
        table.columns.append(ListColumn(title, heading, column, stated=role))
    return table
