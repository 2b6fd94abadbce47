import math
import random
from contextlib import suppress
from itertools import combinations

import pytest
from shapely import MultiLineString, Point

from rules.games.vines.geometry import SINES
from rules.problems import Refused
from rules.state import SPECTATOR
from tests.games.vines.model import Model, curves, solid
from tests.games.vines.positions import (
    HOOK,
    any_variant,
    finished,
    move,
    only,
    positions,
    put,
    start,
    tile,
    variant,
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


@pytest.mark.parametrize("seed", range(16))
def test_the_legal_moves_are_those_of_the_slow_model(seed):
    ruleset, rng = any_variant(seed), random.Random(seed)
    for state in positions(start(ruleset, seed), seed):
        # Listing at every move leaves the ends' memories full, to go stale if they can.
        legal = state.legal_moves(0)
        if not state.offers and rng.random() * (state.turns + 1) < 2:
            view = state.view(0)
            model = Model(ruleset, view)
            assert set(legal) == model.placements(view["hand"])
            assert [end["room"] for end in view["ends"]] == [*map(model.has_room, view["ends"])]


@pytest.mark.parametrize("seed", range(6))
def test_the_families_spell_out_the_legal_moves(seed):
    ruleset = any_variant(seed)
    step = ruleset.settings.angle_step
    for state in positions(start(ruleset, seed), seed):
        spelt = []
        for listed in state.listed_moves(0):
            details = state.move_details(0, listed)
            turns = [turn for a, b in details.get("turns", ()) for turn in range(a, b + 1, step)]
            spelt += [details["straight"] + turn for turn in turns] or [listed]
        assert spelt == state.legal_moves(0)


def test_a_refused_turn_really_touches_what_it_names():
    ruleset, named = variant("rocky"), set()
    rows, width = ruleset.sheets["tiles"], ruleset.settings.stem_width
    solids = {row.name: solid(row) for row in ruleset.sheets["obstacles"]}
    for seed in range(4):
        for state in positions(start(ruleset, seed), seed):
            view = state.view(0)
            if view["offers"]:
                continue
            row, end = view["hand"][0], view["ends"][-1]
            grown = [each for each in view["placed"] if not each["capped"]]
            plant = MultiLineString(
                [line for each in grown for line in curves(rows[each["tile"]], each)]
            )
            for turn in range(-90, 91, 30):
                if not (reason := state.why_not(0, move(end["number"], row, turn))):
                    continue
                ghost = MultiLineString([*curves(rows[row], end, turn)])
                what = reason.removesuffix(".").split(": " if ":" in reason else " ")[-1]
                named.add(what)
                if what == "ground":
                    assert ghost.bounds[1] < width / 2 + 0.005
                elif what == "plant":
                    joint = Point(end["x"] / 1000, end["y"] / 1000).buffer(0.95 * width)
                    gaps = plant.distance(ghost - joint), ghost.distance(plant - joint)
                    assert min(gaps) < 0.95 * width - 0.001 or _grazes(plant, ghost, joint, width)
                else:
                    assert ghost.distance(solids[what]) < width / 2 + 0.005
    assert {"ground", "plant"} < named


def _grazes(plant, ghost, joint, width):
    """Away from the joint, where a tile's own start is not what makes the gap small."""
    return (plant - joint).distance(ghost - joint) < width + 0.005


def test_the_game_ends_exactly_when_the_sweep_says_so():
    endings = []
    for seed in range(0, 40, 2):
        ruleset = any_variant(seed).changed({"angle_step": 15, "turn_limit": 1000})
        state, rows = start(ruleset, seed), ruleset.sheets["tiles"]

        def stuck(state=state, ruleset=ruleset, rows=rows):
            view = state.view(0)
            finisher = any(rows[row].group == "finisher" for row in view["hand"])
            return not finisher and not any(map(Model(ruleset, view).has_room, view["ends"][::-1]))

        for _ in positions(state, seed):
            assert not stuck()
            assert state.legal_moves(0)
        view = state.view(0)
        if view["boxed_in"]:
            assert stuck()
            assert view["hand"] or view["stack"] or state.rewards_due
        else:
            assert (view["hand"], view["stack"]) == ([], 0)
        endings.append(view["boxed_in"])
    assert 3 <= sum(endings) <= len(endings) - 3


def test_no_sine_is_near_enough_to_a_tie_for_a_machine_to_round_it_otherwise():
    for degrees, sine in enumerate(SINES):
        assert abs(math.sin(math.radians(degrees)) * 16384 - sine) < 0.4999
