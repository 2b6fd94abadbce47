"""Splits TSV text into cells, which keep the quotation marks that their designer typed.

No standard says when TSV is quoted. Google Sheets never quotes a download, a copy from any
spreadsheet quotes a cell of several lines, Excel's files also quote one with a comma or a quotation
mark, and some programs quote every text. frontend/static/editor/cells.js reads a copy the same way.
"""

import re
from collections.abc import Iterator
from itertools import chain

_QUOTED = re.compile(r' *"(?:[^"]|"")*+" *(?=[\t\n])')
_BARE = re.compile(r"[^\t\n]*")
# A cell as it stands in the text, and whether it has the form of a quoted one.
_Piece = tuple[str, bool]


def tabbed_lines(text: str) -> Iterator[list[str]]:
    if '"' not in text:
        return (line.split("\t") for line in text.split("\n"))
    lines = list(_pieces(f"{text}\n"))
    heads = next((line for line in lines if sum(bool(cell) for cell, _ in line) > 1), lines[0])
    every = all(quoted for cell, quoted in heads if cell)
    # Excel would have quoted exactly the cells that need it.
    excel = all(quoted == _needs_quotes(cell, quoted) for cell, quoted in chain(*lines))

    def read(cell: str, quoted: bool) -> str:
        inner = cell.strip(" ")[1:-1]
        if quoted and (every or excel or re.search('["\t\n]', inner)):
            return inner.replace('""', '"')
        return cell

    return ([read(*piece) for piece in line] for line in lines)


def _needs_quotes(cell: str, quoted: bool) -> bool:
    return bool(re.search('[,"\t\n]', cell.strip(" ")[1:-1] if quoted else cell))


def _pieces(text: str) -> Iterator[list[_Piece]]:
    raw = text.split("\n")
    tabs = [line.count("\t") for line in raw]
    # The tabs of the first line that is surely a whole row, or 0.
    closed = (line for line in raw if not any(cell.count('"') % 2 for cell in line.split("\t")))
    width = next(filter(None, (line.count("\t") for line in closed)), 0)
    line: list[_Piece] = []
    at = number = 0
    while at < len(text):
        match = _QUOTED.match(text, at)
        if match:
            # An opening mark may pair with one in another cell. Then the lines are whole rows.
            whole = [tabs[each] == width for each in (number, number + match[0].count("\n"))]
            if "\t" in match[0]:
                match = None if any(whole) or not width else match
            elif "\n" in match[0] and width and all(whole):
                match = None
        cell = (match or _BARE.match(text, at) or [""])[0]
        line.append((cell, match is not None))
        at += len(cell) + 1
        number += cell.count("\n")
        if text[at - 1] == "\n":
            yield line
            line, number = [], number + 1
