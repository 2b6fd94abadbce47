import csv
import io
import json
from pathlib import Path
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.fields import Row
from rules.games.shape_duel.settings import CHARACTERS
from rules.loading.registry import games
from rules.problems import Refused
from rules.sheets.sheet import Sheet, row_keys
from tests.rules.sheets.decks import CLEAN, ROWS, characters, quick, read


def rows_or_refusal(content):
    try:
        return read(content).rows
    except Refused as error:
        return error.problems if all(str(each).isprintable() for each in error.problems) else None


@quick(200)
@given(st.binary(max_size=60), st.sampled_from([b"", b"\xff\xfe", b"[{", CLEAN.encode()]))
def test_any_bytes_give_rows_or_a_refusal(content, start):
    assert rows_or_refusal(start + content)


_pieces = st.sampled_from([*'",;\n\t\r\x00\x1a-.e[]{}', "1e999", "Total", "qty", "٣"]) | st.text()


@quick(300)
@given(st.lists(st.tuples(st.integers(0, len(CLEAN)), st.integers(0, 5), _pieces), max_size=4))
def test_a_damaged_sheet_gives_rows_or_a_refusal(edits):
    text = CLEAN
    for place, cut, piece in edits:
        text = text[:place] + piece + text[place + cut :]
    assert rows_or_refusal(text)


_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)


@quick(200)
@given(st.sampled_from([*CHARACTERS.row.model_fields, "attributes"]), _json, st.booleans())
def test_any_json_in_a_cell_gives_rows_or_a_refusal(column, value, designers_shape):
    record = ROWS[0].model_dump() | {column: value}
    data = {"character_1": {"attributes": {}} | record} if designers_shape else [record]
    assert rows_or_refusal(json.dumps(data))


@quick(150)
@given(st.lists(characters(), min_size=1, max_size=3))
def test_rows_survive_csv_and_json_and_no_cell_is_a_formula(rows):
    text = CHARACTERS.write(rows)
    assert list(read(text).rows) == rows
    assert list(read(json.dumps([row.model_dump() for row in rows])).rows) == rows
    cells = [cell for line in csv.reader(io.StringIO(text)) for cell in line]
    assert not any(cell.startswith(tuple("=+-@\t\r")) for cell in cells)


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-x", "@me", "'=1", "'Tis", "a\nb", 'a,"b"'])
def test_awkward_names_come_back_unchanged(name):
    row = ROWS[0].model_copy(update={"name": name})
    assert read(CHARACTERS.write([row])).rows[0].name == name


def test_every_games_standard_sheets_come_back_unchanged():
    sheets = [sheet for game in games().values() for sheet in game.sheets]
    assert sheets
    for sheet in sheets:
        assert read(sheet.write(sheet.standard_rows), sheet=sheet).rows == sheet.standard_rows


class Tile(Row):
    side: Literal["A", "B"] = "A"
    level: Literal[1, 2] = 1
    steps: tuple[int, ...] = ()
    wild: bool = False


def test_other_kinds_of_column():
    sheet = Sheet("tiles", Tile, Path())
    rows = read("name,side,level,steps,wild\nX,b,2,−1 2,TRUE\n", sheet=sheet).rows
    assert rows == (Tile(name="X", side="B", level=2, steps=(-1, 2), wild=True),)
    assert sheet.write(rows).endswith("X,B,2,'-1 2,true\n")
    assert read(sheet.write(rows), sheet=sheet).rows == rows
    with pytest.raises(Refused, match="Choose from: 1, 2"):
        read("name,level\nX,3\n", sheet=sheet)


def test_a_sheet_of_one_column():
    rows = read("Name\nOak\nAsh\n", sheet=Sheet("tiles", Tile, Path())).rows
    assert [row.name for row in rows] == ["Oak", "Ash"]


def test_row_keys_are_distinct():
    assert row_keys(["a", "a (2)", "a", "a"]) == ["a", "a (2)", "a (3)", "a (4)"]
