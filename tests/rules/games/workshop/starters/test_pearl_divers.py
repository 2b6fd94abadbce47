from rules.games.workshop.game import GAME
from rules.rulesets import preset
from tests.rules.games.workshop.starters.table import Table, tables


def loaded(face, **settings):
    ruleset = preset(GAME, "push-your-luck")
    rules = ruleset.texts["rules"].replace("left.roll()", f"for die in left: die.value = {face}")
    return Table(ruleset.changed(settings, texts={"rules": rules}))


def dice(table):
    return [die["value"] for die in table.part("Cup")["dice"] if die["value"]]


def take(table, count):
    """Picks pearls one by one. The last that there is ends the choice by itself."""
    for _ in range(count):
        table.play("Take pearl")
    return table.play("Take these") if "Take these" in table.moves() else table


def test_a_pearl_is_worth_its_depth_and_a_diver_with_no_dice_comes_up():
    table = take(loaded('"pearl"').play("Dive"), 1)
    take(table.play("Dive deeper"), 2)
    assert (table.value("Haul"), len(dice(table))) == (1 + 2 * 2, 3)
    take(table.play("Dive deeper"), 3)
    assert (table.each("Points"), table.seat) == ([5 + 3 * 3, 0], 1)


def test_a_roll_with_no_pearl_loses_the_haul():
    table = take(loaded('"pearl" if depth == 1 else "water"').play("Dive"), 4).play("Dive deeper")
    assert (table.each("Points"), table.value("Haul"), table.seat) == ([0, 0], 0, 1)


def test_sharks_leave_the_dive_and_the_last_round_is_played_out():
    for table in tables("push-your-luck", goal=15):
        while not table.over:
            if "Dive deeper" in table.moves():
                assert set(dice(table)) in ({"water"}, {"pearl"}, {"water", "pearl"})
            if "Dive" in table.moves() and table.seat == 0:
                assert max(table.each("Points")) < 15
            seat, haul, before = table.seat, table.value("Haul"), table.each("Points")
            if table.play_any() == "Come up":
                assert table.value("Points", seat) == before[seat] + haul
        assert (seat, max(table.each("Points")) >= 15) == (table.seats[-1], True)
        assert table.state.winners() == table.best(table.each("Points"))
