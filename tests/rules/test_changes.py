from rules.changes import row_changes, setting_changes
from rules.registry import game_named
from rules.rulesets import preset
from tests.sheets.decks import ROWS

DUEL = preset(game_named("shape-duel")).changed({"siblings": 4})
ZOE, GROESSE, WEDGE = ROWS


def data(*rows, **settings):
    return DUEL.changed(settings, {"characters": rows}).to_data()


def test_settings():
    changes = setting_changes(data(*ROWS), data(*ROWS, attack_on=[], ties="nobody"))
    assert list(map(str, changes)) == ["attack_on 1 6 → none", "ties defender → nobody"]


def test_rows_are_matched_by_name_not_place():
    assert row_changes(data(*ROWS), data(*reversed(ROWS))) == []
    older = WEDGE.model_copy(update={"age": 0, "symmetry": 1.5})
    changes = row_changes(data(ZOE, WEDGE), data(older, GROESSE))
    assert list(map(str, changes)) == [
        "Wedge: age 9 → 0, symmetry 1 → 1.5",
        "Größe: added",
        "Zoë: removed",
    ]


def test_a_change_points_at_the_face_of_its_row_where_names_repeat():
    twins = DUEL.changed(sheets={"characters": [ZOE, ZOE.model_copy(update={"edges": 4})]})
    (change,) = row_changes(data(ZOE, ZOE), twins.to_data())
    assert change.face == "characters/Zoë (2)"
    assert change.face in [face.key for face in twins.game.faces(twins)]
