"""Rows that keep columns of the designer's own."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.fields import Copies, OpenRow
from rules.problems import Refused
from rules.sheets.sheet import Sheet


class Thing(OpenRow):
    copies: Copies = 1


THINGS = Sheet("things", Thing, Path())


def read(text):
    return THINGS.read(text.encode())


def test_own_columns_are_kept_as_text_and_named_in_a_notice():
    reading = read("My deck;;;\nName;Mana Cost;Qty;Type\nImp;007;2;\nOgre;1,5;1;Brute\n")
    assert [row.model_dump() for row in reading.rows] == [
        {"name": "Imp", "copies": 2, "mana_cost": "007"},
        {"name": "Ogre", "copies": 1, "mana_cost": "1,5", "type": "Brute"},
    ]
    assert reading.notices == ["These are kept as columns of your own: mana_cost, type."]
    assert THINGS.lines(reading.rows)[0] == ["name", "copies", "mana_cost", "type"]


def test_a_code_fence_is_no_row():
    assert [row.name for row in read("```csv\nname,cost\nImp,1\n```\n").rows] == ["Imp"]


def test_numbers_from_json_become_text():
    [row] = read('[{"name": "Imp", "Cost": 3, "rare": true, "note": null}]').rows
    assert row.model_extra == {"cost": "3", "rare": "true"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("name," + ",".join(f"c{n}" for n in range(191)) + "\nImp\n", "191 own .* limit of 190"),
        (f"name,{'x' * 41}\nImp,1\n", "40 characters"),
        (f"name,lore\nImp,{'x' * 1001}\n", "row 2, column lore: .* limit of 1000"),
        ("name,Cost,cost\nImp,1,2\n", "column cost: This column is there more than once"),
        ("nmae,copies\nImp,1\n", 'Is "nmae" meant to be it'),
        ('[{"name": "Imp", "cost": [1]}]', "column cost: .* is not text"),
    ],
    ids=range(6),
)
def test_bad_own_columns_are_refused(text, words):
    with pytest.raises(Refused, match=words):
        read(text)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.lists(
        st.dictionaries(
            st.sampled_from(["cost", "größe", "model_dump", "a.b"]), st.text("a1=-, \n\"'é")
        ),
        min_size=1,
        max_size=3,
    )
)
def test_own_columns_survive_a_file_and_a_version(cells):
    rows = tuple(Thing(name="Imp", **each) for each in cells)
    assert read(THINGS.write(rows)).rows == rows
    assert THINGS.from_records([row.model_dump(mode="json") for row in rows]).rows == rows
