"""New rules keep the settings and cells that they can, and say what they drop."""

import pytest

from rules.carrying import carrying_notices
from rules.problems import Refused
from rules.versions.changes import sheet_changes
from tests.rules.games.workshop.written import declaring

OLD = """
    goal = setting(5, 1, 9)
    size = setting(3, 1, 9)
    class Tile(Card):
        cost: int = 1
        rank: str
    bag = pile(tiles)
"""


@pytest.fixture(scope="module")
def old():
    return declaring(
        OLD, {"goal": 7}, tiles="name,cost,rank,copies\nImp,2,8,1\nOgre,,King,1\nElf,x,,0"
    )


def after(old, *swaps):
    rules = old.texts["rules"]
    for was, now in swaps:
        rules = rules.replace(was, now)
    new = old.changed(texts={"rules": rules})
    return new, carrying_notices(old, new)


def test_what_was_chosen_stays_and_what_was_not_follows_its_default(old):
    new, notices = after(old, ("(5,", "(4,"), ("(3,", "(2,"), ("= 1\n", "= 6\n    rare: bool\n"))
    assert (new.settings.goal, new.settings.size, notices) == (7, 2, [])
    assert [(row.cost, row.rare) for row in new.sheets["tiles"]] == [(2, None), (None, None)]
    assert new.all_rows("tiles")[2].cost == "x"


def test_a_renamed_setting_column_or_sheet_keeps_its_values(old):
    new, notices = after(old, ("goal", "target"), ("cost", "price"))
    assert (new.settings.target, new.sheets["tiles"][0].price) == (7, 2)
    assert ["is now target" in notices[0], "is now price" in notices[1]] == [True, True]
    new, notices = after(old, ("Tile", "Room"), ("tiles", "rooms"))
    assert (len(new.all_rows("rooms")), notices) == (3, ["The sheet tiles is now rooms."])


def test_all_that_is_dropped_is_named(old):
    new, notices = after(old, ("goal = setting(5, 1, 9)", ""), ("cost: int = 1", "speed: float"))
    assert notices == [
        'The new rules have no setting goal, so its value "7" is dropped.',
        "The new rules have no column cost in tiles, so it is dropped, with 2 filled cells.",
    ]
    assert [row.speed for row in new.sheets["tiles"]] == [None, None]
    assert sheet_changes(old.to_data(), new.to_data()) == (
        ["The column cost of tiles is gone.", "The column speed of tiles is new."],
        [],
    )
    new, notices = after(old, ("Tile(Card)", "Card"), ("tiles", "cards"), ("rank", "suit"))
    assert notices == ["The new rules have no sheet tiles, so it is dropped, with 3 rows."]
    assert "The sheet tiles is gone, with 3 rows." in sheet_changes(old.to_data(), new.to_data())[0]


def test_a_value_of_another_type_is_read_anew_or_refused_at_its_place(old):
    new, _ = after(old, ("cost: int = 1", "cost: list[float]"), ("(5, 1, 9)", '("5")'))
    assert ([row.cost for row in new.sheets["tiles"]], new.settings.goal) == ([(2.0,), ()], "7")
    with pytest.raises(Refused, match='row 3, column rank: "King" is not a whole number'):
        after(old, ("rank: str", "rank: int"))
    with pytest.raises(Refused, match='setting goal: "7" is over the limit of 6'):
        after(old, ("(5, 1, 9)", "(5, 1, 6)"))
