"""Each item, scored by hand. The entrance is at 0, 0 and 1, 0, and y grows to the south."""

import pytest

from rules.games.theme_parque.game import GAME
from rules.games.theme_parque.settings import ItemRow
from rules.rulesets import preset
from tests.rules.games.theme_parque.positions import park

RIDE, STALL = (0, 4), (-1, 1)
ONE_TREE = ("Tree | Tree", 1, 4, 0)
TWO_TREES = ("Tree | Tree", 1, 4, 1)


def ride(name, kind="common"):
    """A queue of three runs south from the entrance, to the attraction at RIDE."""
    return [(f"{kind} we | {kind} we", 0, 1, 1), (f"{kind} we | {name}", 0, 3, 1)]


def stall(name, kind="path"):
    """At STALL, beside a path at 0, 1, and across a corner from the entrance."""
    return [(f"{kind} ns | {name}", 0, 1, 2)]


def second_stall(name):
    """At 1, 3, on the same path as the first, and not near it."""
    return [("path we | path we", 0, 2, 1), (f"{name} | Tree", 1, 3, 0)]


SHORT_RIDE = [("common we | Wave swinger", 0, 1, 1)]
LONG_QUEUE = [("common we | common we", 0, 1, 1), ("common we | common we", 0, 3, 1)]
# A regular path that starts at a tree, with a queue of one from its other end.
ISLAND = [("Tree | path we", 0, 1, 1), ("common we | Playground", 0, 3, 1)]
STATION = [("common ns | Tree", 0, 1, 0), ("Station we | Track bend ws", 0, 2, 0)]
LOOP = [
    *STATION,
    ("Straight track we | Track bend nw", 0, 3, 0),
    ("Track bend en | Track bend wn", -1, 2, 1),
]

# The item, what is built, the cell to score, and its worth.
CASES = [
    ("Carousel", ride("Carousel"), RIDE, 1 * 3),
    ("Swinging ship", ride("Swinging ship"), RIDE, 2 * 3),
    ("Log flume", ride("Log flume"), RIDE, 0),
    ("Log flume", [*ride("Log flume"), ONE_TREE], RIDE, 3 * 3),
    ("Rollercoaster", [*ride("Rollercoaster"), ONE_TREE], RIDE, 0),
    ("Rollercoaster", [*ride("Rollercoaster"), TWO_TREES], RIDE, 4 * 3),
    ("Toilet", stall("Toilet"), STALL, 1),
    ("Toilet", stall("Toilet") + second_stall("Toilet"), STALL, 2),
    ("Toilet", stall("Toilet") + second_stall("Kiosk"), STALL, 1),
    ("Toilet", [*stall("Toilet"), ("Tree | Tree", 0, 2, 1), ("path ns | Toilet", 0, 4)], STALL, 1),
    ("Food stall", stall("Food stall"), STALL, 2),
    ("Food stall", [("Tree | Tree", 0, 1, 1), ("Food stall | Tree", 0, 3)], (0, 3), 0),
    ("Souvenirs", stall("Souvenirs") + second_stall("Souvenirs"), STALL, 3),
    ("Souvenirs", [*stall("Souvenirs"), ("Souvenirs | Tree", -1, 2, 1)], STALL, 0),
    ("Kiosk", stall("Kiosk"), STALL, 0),
    ("Kiosk", stall("Kiosk") + second_stall("Toilet"), STALL, 4),
    ("Tree", [*ride("Carousel"), TWO_TREES], RIDE, 3),
    ("Dump", [*ride("Swinging ship"), ("Dump | Dump", 1, 4, 0)], RIDE, 2 * 3 - 2),
    ("Dump", [*ride("Carousel"), ("Dump | Dump", 1, 4, 1)], RIDE, 3 - 2 - 2),
    ("Dump", [*ride("Rollercoaster"), ("Dump | Tree", 1, 4, 0)], RIDE, 0),
    ("Statue", [*ride("Swinging ship"), ("Statue | Tree", 1, 2, 0)], RIDE, 2 * 3 + 2),
    ("Statue", [*ride("Swinging ship"), ("Statue | Tree", 0, 5, 0)], RIDE, 2 * 3),
    ("Bulldozer", [*ride("Carousel"), ("Bulldozer | Tree", 0, 1, 1)], RIDE, 0),
    ("Ferris wheel", ride("Ferris wheel"), RIDE, 1 * 3),
    ("Slide", ride("Slide"), RIDE, 0),
    ("Slide", [*LONG_QUEUE, ("Slide | Tree", 0, 5)], (0, 5), 2 * 4),
    ("Tower", [*ride("Tower"), ("Tree | Toilet", -1, 1, 2)], RIDE, 3 * 3),
    ("Tower", [*ride("Tower"), ("Toilet | Tree", -1, 1, 2)], RIDE, 0),
    ("Bumper cars", ride("Bumper cars"), RIDE, 0),
    ("Bumper cars", ride("Bumper cars", "rare"), RIDE, 4 * 3),
    ("Drinks", stall("Drinks"), STALL, 0),
    ("Drinks", stall("Drinks", "rare"), STALL, 1),
    ("Balloons", stall("Balloons"), STALL, 2),
    ("Balloons", [*stall("Balloons"), ("Carousel | Tree", -1, 2, 1)], STALL, 0),
    ("Photo booth", [*ride("Tower"), ("Photo booth | path ns", 1, 4)], (1, 4), 0),
    ("Photo booth", [*ride("Carousel"), ("Photo booth | path ns", 1, 4)], (1, 4), 3 // 2),
    ("Photo booth", [*ride("Swinging ship"), ("Photo booth | path ns", 1, 4)], (1, 4), 6 // 2),
    ("Cash machine", stall("Cash machine") + second_stall("Kiosk"), STALL, 2),
    ("Flowers", [*stall("Food stall"), ("Flowers | Flowers", -1, 2, 1)], STALL, 2 + 2),
    ("Rocks", [*ride("Log flume"), ("Rocks | Tree", 1, 4)], RIDE, 3 * 3),
    ("Lantern", [*ride("Swinging ship"), ("Lantern | Tree", 1, 3)], RIDE, 2 * (1 + 2 + 2)),
    ("Lantern", [*ride("Slide"), ("Lantern | Tree", 1, 3)], RIDE, 0),
    ("Fountain", [*ride("Log flume"), ("Fountain | Tree", 1, 4)], RIDE, 3 * 3),
    ("Haunted house", ride("Haunted house"), RIDE, 1 * 3),
    ("Wave swinger", SHORT_RIDE, (0, 2), 2 * 1),
    ("Wave swinger", [LONG_QUEUE[0], ("Wave swinger | Tree", 0, 3)], (0, 3), 2 * 2),
    ("Wave swinger", ride("Wave swinger"), RIDE, 0),
    ("Playground", ride("Playground"), RIDE, 3 * 3),
    ("Playground", ISLAND, RIDE, 0),
    ("Steel coaster", [*ride("Steel coaster"), ("Tree | Tree", 1, 2, 1)], RIDE, 0),
    ("Steel coaster", [*ride("Steel coaster"), ("Tree | Tree", 1, 2, 1), ONE_TREE], RIDE, 4 * 3),
    ("Vending", stall("Vending"), STALL, 0),
    ("Vending", [*stall("Vending"), ("Vending | Vending", -1, 2, 2)], STALL, 2),
    ("Umbrellas", stall("Umbrellas"), STALL, 0),
    ("Umbrellas", [*stall("Umbrellas"), ("Haunted house | Tree", -1, 2, 1)], STALL, 1),
    ("First aid", stall("First aid"), STALL, 4),
    ("Office", [*ride("Log flume"), ("Office | Tree", 1, 4)], RIDE, 3 * 3),
    ("Bench", [*ride("Log flume"), ("Bench | Tree", 1, 4)], RIDE, 3 * 3),
    ("Bin", [*ride("Log flume"), ("Bin | Tree", 1, 4)], RIDE, 3 * 3),
    ("Station", LOOP, (0, 2), 6 * 1),
    ("Straight track", LOOP[:3], (0, 2), 4 // 2 * 1),
    ("Track bend", STATION, (0, 2), 2 // 2 * 1),
]


@pytest.mark.parametrize(("item", "placements", "cell", "points"), CASES)
def test_worked_case(item, placements, cell, points):
    assert any(item in placement[0] for placement in placements)
    assert park(*placements).worth(*cell)[0] == points


def test_every_item_has_a_worked_case():
    assert {case[0] for case in CASES} == {row.name for row in preset(GAME).sheets["items"]}


def test_by_the_designers_rule_only_a_loop_scores():
    assert park(*LOOP, open_track_percent=0).worth(0, 2) == (6, "6 for track × 1 in its queue")
    assert park(*LOOP[:3], open_track_percent=0).worth(0, 2) == (0, "Its track is no closed loop")


def test_the_worth_comes_with_its_reason():
    scene = park(*ride("Swinging ship"), ("Dump | Tree", 1, 4))
    assert scene.worth(*RIDE) == (4, "2 × 3 in its queue, -2 for decorations")
    adrift = park(("Tree | Tree", 0, 1, 1), ("common we | Carousel", 0, 3, 1))
    assert adrift.worth(*RIDE) == (0, "Its queue reaches no regular path")


def test_nearby_and_the_path_that_a_stall_needs_are_settings():
    by_a_queue = stall("Food stall", "common")
    assert park(*by_a_queue).worth(*STALL)[0] == 2
    assert park(*by_a_queue, nearby=4).worth(*STALL) == (0, "No regular path nearby")
    assert park(*by_a_queue, nearby=4, stall_needs="any_path").worth(*STALL)[0] == 2


def test_a_new_row_is_a_new_item():
    rows = [
        *preset(GAME).sheets["items"],
        ItemRow(name="Zip line", kind="attraction", value=5, effect="min_queue", amount=3),
        ItemRow(name="Floodlight", kind="decoration", effect="multiplies_queue", amount=3),
    ]
    scene = park(*ride("Zip line"), ("Floodlight | Tree", 1, 4), items=rows)
    assert scene.worth(*RIDE) == (5 * (1 + 1 + 3), "5 × 5 in its queue with lights")
    scene.claim(*RIDE)
    metrics = dict(zip(GAME.metrics, scene.state.metrics(), strict=True))
    assert [value for metric, value in metrics.items() if "other_items" in metric.name] == [25]
