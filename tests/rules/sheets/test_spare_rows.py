"""A row with 0 copies is out of play, and is kept."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.loading.registry import game_named
from rules.problems import Refused
from rules.rulesets import from_data, preset
from rules.sheets.writing import FORMATS, sheet_file
from rules.versions.changes import row_changes
from rules.versions.variant_files import read_variant, write_variant
from simulations.studies.parameters import turned
from simulations.studies.tried_values import in_words
from tests.rules.sheets.decks import quick

DUEL = preset(game_named("shape-duel"))
(SHEET,) = DUEL.game.sheets
DECK = """name;edges;symmetry;age;reciprocal;copies;art
Resting;4;0,5;2;3;0;🐉
Orb;0;1,125;9;1;20;
Idea;many;0,5;;;0;
Cube;4;1;2;3;20;
"""
KEPT = DUEL.changed(sheets={"characters": SHEET.read(DECK.encode()).all_rows})


def names(rows):
    return [row.name for row in rows]


def test_the_game_sees_none_of_them_and_the_data_holds_them_in_place():
    assert names(KEPT.sheets["characters"]) == ["Orb", "Cube"]
    stored = KEPT.changed({"stack_size": 2}).to_data()["sheets"]["characters"]
    assert [row["name"] for row in stored] == ["Resting", "Orb", "Idea", "Cube"]
    assert stored[2] == {"name": "Idea", "edges": "many", "symmetry": "0.5", "copies": 0}


@pytest.mark.parametrize("kind", FORMATS)
def test_they_outlast_a_spreadsheet(kind):
    rows = KEPT.all_rows("characters")
    assert SHEET.read(sheet_file(SHEET, rows, kind)).all_rows == rows


def test_they_outlast_a_variant_file():
    assert read_variant(write_variant("Mine", KEPT).encode(), "mine.toml")[1] == KEPT


def test_a_study_that_takes_a_card_out_keeps_its_row():
    without = turned(KEPT, {"characters.copies": [0, 20]})
    assert names(without.sheets["characters"]) == ["Cube"]
    changes = row_changes(KEPT.to_data(), without.to_data())
    assert list(map(str, changes)) == ["Orb: copies 20 → 0"]
    assert in_words(KEPT.to_data(), {"characters.age": [9, 5]}) == ["Cube: age 2 → 5"]


def test_a_sheet_needs_a_row_in_play():
    with pytest.raises(Refused, match="Every row has 0 copies"):
        SHEET.read(DECK.replace(";20;", ";0;").encode())


_cells = st.one_of(st.text(max_size=6), st.floats(), st.none(), st.lists(st.integers(), max_size=2))


@quick(100)
@given(st.fixed_dictionaries(dict.fromkeys(["name", "edges", "bonus", "art"], _cells)))
def test_any_unfinished_row_is_stored_and_read_back_the_same(cells):
    data = KEPT.to_data()
    data["sheets"]["characters"].append(cells | {"copies": 0})
    stored = from_data(data).to_data()
    assert from_data(stored).to_data() == stored
    assert "\\x00" not in repr(stored)
