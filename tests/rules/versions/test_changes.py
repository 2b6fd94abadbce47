from hypothesis import given
from hypothesis import strategies as st

from rules.loading.registry import game_named
from rules.rulesets import preset
from rules.versions.changes import row_changes, setting_changes
from rules.versions.sequence_diff import edits
from tests.rules.sheets.decks import ROWS, quick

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


def test_every_change_to_a_long_text_is_shown_without_the_rest():
    old = "\n\n".join(f"Rule {n}: draw a card, and then pass the turn on." for n in range(100))
    new = old.replace("3: draw", "3: burn", 1).replace("50: draw a", "50: draw no") + " Or win."
    (change,) = setting_changes({"settings": {"rules": old}}, {"settings": {"rules": new}})
    assert [each in change.new for each in ("3: burn", "50: draw no", "Or win.")] == [True] * 3
    assert [each in change.old for each in ("3: draw", "50: draw a", "Rule 20")] == [1, 1, 0]
    assert len(str(change)) < 600


_items = st.lists(st.integers(0, 9), max_size=12)


@quick(200)
@given(_items, _items)
def test_the_edits_turn_the_old_into_the_new(old, new):
    result = list(old)
    for edit in reversed(edits(old, new)):
        result[edit.start : edit.end] = new[edit.new_start : edit.new_end]
    assert result == new
    assert edits(old, old) == []
