import math
import random
from contextlib import suppress
from itertools import combinations

import pytest
from shapely import MultiLineString, Point

from rules.engine.state import SPECTATOR
from rules.games.vines.geometry import SINES, heading_of
from rules.problems import Refused
from tests.rules.games.vines.model import curves, solid
from tests.rules.games.vines.positions import (
    HOOK,
    any_variant,
    finished,
    move,
    only,
    put,
    start,
    tile,
)


def assert_untangled(ruleset, state):
    """By the true curves: stems keep their distance, and meet only where one grows from another."""
    rows, width = ruleset.sheets["tiles"], ruleset.settings.stem_width
    grown = [each for each in state.view(SPECTATOR)["placed"] if not each["capped"]]
    tiles = [
        (
            Point(each["x"] / 1000, each["y"] / 1000),
            MultiLineString([*curves(rows[each["tile"]], each)]),
        )
        for each in grown
    ]
    obstacles = [
        solid(row) for row in ruleset.sheets["obstacles"] if ruleset.settings.use_obstacles
    ]
    for _, stems in tiles:
        assert all(stem.is_simple for stem in stems.geoms)
        assert stems.bounds[1] > 0.4 * width
        assert all(stems.distance(each) > 0.4 * width for each in obstacles)
    for (_, older), (joint, newer) in combinations(tiles, 2):
        if older.distance(newer) < 0.9 * width:
            assert min(joint.distance(Point(stem.coords[-1])) for stem in older.geoms) < 0.003
            assert not older.intersects(newer.difference(joint.buffer(0.01)))
            assert older.distance(newer.difference(joint.buffer(1.5 * width))) > 0.9 * width


@pytest.mark.parametrize("seed", range(30))
def test_no_two_stems_of_a_finished_plant_cross(seed):
    ruleset = any_variant(seed)
    assert_untangled(ruleset, finished(ruleset, seed))


def test_no_stems_cross_with_any_curve_that_a_sheet_accepts():
    rng, played = random.Random(1), 0
    for seed in range(400):
        numbers = [0, rng.uniform(0.1, 0.8), *(rng.uniform(-0.9, 1.1) for _ in range(4))]
        row = tile("Odd", stems=tuple(round(each, 2) for each in numbers))
        with suppress(Refused):
            ruleset = only(row, tile("Hook", stems=HOOK), deals=10)
            assert_untangled(ruleset, finished(ruleset, seed))
            played += 1
    assert played >= 40


def test_a_vine_cannot_curl_back_through_itself():
    """Three right angles make a square, whose last side would cross the vine's own stem."""
    ruleset = only(tile("Shoot"))
    state = start(ruleset)
    for turn in (0, 0, 0, 90, 90):
        put(state, 0, turn)
    end = state.view(0)["ends"][0]
    assert state.why_not(0, move(end["number"], 0, 90)) == "It would touch the plant."
    assert move(end["number"], 0, 90) not in state.legal_moves(0)
    put(state, 0, 45)
    assert_untangled(ruleset, state)


def test_a_tile_cannot_curl_back_onto_the_tile_that_it_grows_from():
    state = start(only(tile("Shoot"), tile("Curl", stems=(0, 0.6, 0.7, 0.6, 0.7, 0)), deals=9))
    for _ in range(2):
        put(state, 0)
    state.hand = [state.terms.tiles[1]]
    assert state.why_not(0, move(2, 1, 90)) == "It would touch the plant."
    assert state.why_not(0, move(2, 1, 60)) == ""


def test_no_sine_is_near_enough_to_a_tie_for_a_machine_to_round_it_otherwise():
    for degrees, sine in enumerate(SINES):
        assert abs(math.sin(math.radians(degrees)) * 16384 - sine) < 0.4999


def test_a_heading_is_the_nearest_of_all_360():
    rng = random.Random(1)
    steps = [(x, y) for x in range(-4, 5) for y in range(-4, 5)]
    for x, y in steps + [(rng.randint(-900, 900), rng.randint(-900, 900)) for _ in range(300)]:
        sines = [(SINES[each], SINES[(each + 90) % 360]) for each in range(360)]
        ahead = [(abs(x * c - y * s), at) for at, (s, c) in enumerate(sines) if x * s + y * c > 0]
        assert heading_of(x, y) == min(ahead, default=(0, 0))[1]
