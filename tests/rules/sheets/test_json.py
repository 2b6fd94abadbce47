import json

import pytest

from tests.rules.sheets.decks import ROWS, read, refusal

RECORDS = [row.model_dump(mode="json") for row in ROWS]
LIST = json.dumps(RECORDS)


def test_a_list_of_rows():
    assert read(LIST).rows == ROWS


def test_the_designers_shape_puts_age_before_symmetry():
    attributes = {"attribute_1": 7, "attribute_2": 31, "attribute_3": 0.5, "attribute_4": 2}
    data = {"character_1": {"attributes": attributes, "bonus": ["escape"]}}
    (row,) = read(json.dumps(data)).rows
    assert row.model_dump() == {
        "name": "Character 1",
        "edges": 7,
        "age": 31,
        "symmetry": 0.5,
        "reciprocal": 2,
        "bonus": ("escape",),
        "copies": 1,
    }


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('["attack"]', '[" ATTACK "]'),
        ('["attack"]', '"attack"'),
        ('"edges": 3', '"Edges": "3"'),
        ('"bonus": []', '"bonus": null'),
        ("Zo\\u00eb", "Zoe\\u0308\\t"),
    ],
)
def test_cells_are_as_lenient_as_in_csv(old, new):
    assert old in LIST
    assert read(LIST.replace(old, new)).rows == ROWS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (LIST.replace('"edges": 8', '"edges": true'), 'row 2, column edges: "true" is not a num'),
        (LIST.replace('"copies": 1', '"copies": false'), "row 1, column copies"),
        (LIST.replace('"edges": 8', '"edges": NaN'), "row 2, column edges"),
        (LIST.replace('"edges": 8', f'"edges": {"[" * 600}{"]" * 600}'), "row 2, column edges"),
        (LIST.replace("Wedge", "\\ud800"), "row 3, column name"),
        (LIST.replace("bonus", "bonuss"), 'Is "bonuss" meant'),
        (LIST.replace('"edges": 8', '"qty": 2, "edges": 8'), "row 2, column copies: This column"),
        ('{"character_1": {}, "character_1": {}}', '"character_1" is there more than once'),
        (f"{LIST[:-1]},\n]", "Not valid JSON at line"),
        (f"// my deck\n{LIST}", "Not valid JSON at line 1, column 1"),
        ("[" * 100_000, "nested too deeply"),
        ("[1, 2]", "Expected a list of rows"),
        ("[]", "no rows"),
    ],
    ids=lambda text: text[-30:],
)
def test_bad_json_names_file_and_cause(text, words):
    message = str(refusal(text, "deck.json"))
    assert message.startswith("deck.json")
    assert words in message
