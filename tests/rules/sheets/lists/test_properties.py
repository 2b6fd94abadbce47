"""What holds for any list, and for any text `columns`."""

import csv
import io
import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.games.free_table.settings import CARDS, FreeCard
from rules.problems import Refused
from rules.sheets.columns import COLUMNS, ROLES, columns_in, read_columns, with_order
from rules.sheets.writing import sheet_file
from tests.rules.sheets.lists.uploads import read

seeded = settings(max_examples=60, derandomize=True, deadline=None, database=None)
HEADINGS = [
    *("Name", "name", "Title", "Card", "#", "Qty", "Count", "copies", "Text", "Effect", "Deck"),
    *("deck", "color", "Icon", "@art", "Back", "Notes", "ID", "Mana Cost", "", "=sum", "İ" * 45),
    *("name_2", "a / b", "a [note]", "枚数", '"q"', "model_dump"),
]
CELLS = [
    *("", "", "Moth", "Ant", "Total", "0", "1", "2", "x3", "2-3", "x", "-", "=1", "'=1", "red"),
    *("Gold", "🐜", "m.png", "bug_01", "Draw a card, then rest.", 'a\n"b"', "#REF!", "\x07", "‹a›"),
    *("z" * 90, "Night.", "Night", "\\n"),
]


@st.composite
def lists(draw):
    headings = draw(st.lists(st.sampled_from(HEADINGS), min_size=1, max_size=7))
    row = st.lists(st.sampled_from(CELLS), min_size=len(headings), max_size=len(headings))
    output = io.StringIO()
    csv.writer(output).writerows([headings, *draw(st.lists(row, min_size=1, max_size=5))])
    chosen = st.dictionaries(st.sampled_from(headings), st.sampled_from([*ROLES]), max_size=1)
    return output.getvalue(), draw(chosen)


def filled(reading):
    found = columns_in(reading.texts["columns"], CARDS, reading.all_rows)
    used = {key for row in reading.all_rows for key, cell in row if cell} - {"name", "copies"}
    return [(column.key, column.role) for column in found if column.key in used]


@seeded
@given(lists(), st.sampled_from(["csv", "csv", "tsv", "ods"]))
def test_a_list_is_stored_posted_and_exported_unchanged(case, kind):
    try:
        first = read(case[0], roles=case[1])
    except Refused as error:
        if re.search("no rows|Every row has 0 copies|The file is empty", str(error)):
            return
        raise
    rows, text = first.all_rows, first.texts["columns"]
    assert COLUMNS.checked(text) == text
    assert CARDS.from_records([row.model_dump(mode="json") for row in rows]).all_rows == rows
    grid = CARDS.write(rows, order=first.order)
    assert CARDS.read(grid.encode()).all_rows == rows
    for again in (read(sheet_file(CARDS, rows, kind, text)), read(grid, text)):
        assert again.all_rows == rows
        assert filled(again) == filled(first)
    assert read(case[0], text).all_rows == rows


@seeded
@given(
    st.recursive(
        st.none() | st.booleans() | st.integers(-2, 200) | st.sampled_from(CELLS),
        lambda inner: (
            st.lists(inner, max_size=3)
            | st.dictionaries(st.sampled_from(["cards", *HEADINGS]), inner, max_size=3)
        ),
        max_leaves=12,
    ).map(json.dumps)
    | st.text('Name,;\t|"\n 1x.[#', max_size=30)
)
def test_any_file_is_read_or_refused(text):
    with suppress(Refused):
        assert read(text).rows


def test_stored_rows_get_roles_but_keep_their_fields():
    rows = [FreeCard(name="Moth", id="m_1", notes="Too good", title="Grey", amount="3", hp="2")]
    assert [(each.heading, each.role) for each in columns_in("", CARDS, rows)] == [
        *(("Name", "name"), ("Copies", "copies"), ("Amount", "number"), ("HP", "number")),
        *(("ID", "note"), ("Notes", "note"), ("Title", "label")),
    ]
    assert read(sheet_file(CARDS, rows, "json")).rows == tuple(rows)


def test_posted_rows_keep_the_order_of_their_new_columns():
    posted = CARDS.from_records([{"name": "Moth", "cost": 1, "attack": 2}])
    text = with_order("", CARDS, [], posted)
    assert [each.key for each in read_columns(text)["cards"]] == ["name", "cost", "attack"]
    assert with_order("", CARDS, posted.rows, posted) == ""


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("format = 1\n[columns", "text columns: This is not valid TOML"),
        ("format = 1\n\nx y\n", "line 3: This is not valid TOML"),
        ("format = 2", "format = 1"),
        ("format = 1\ncolumn = 1", 'no part "column"'),
        ("format = 1\ncolumns = 1", r"\[columns.cards\]"),
        ("format = 1\n[columns.cards]\na = 1", '"a" must be like'),
        ('format = 1\n[columns.cards]\na = {role = "nte"}', 'Did you mean "note"'),
        ('format = 1\n[columns.cards]\na = {role = "note", heading = ""}', "1 to 80 characters"),
        ("format = 1\n[tabs.cards]\na = 1", "true or false"),
    ],
    ids=range(9),
)
def test_a_bad_text_is_refused(text, words):
    with pytest.raises(Refused, match=words):
        COLUMNS.checked(text)
