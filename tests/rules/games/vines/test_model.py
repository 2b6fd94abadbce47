"""The engine, which indexes the plant and remembers, against the slow model."""

import random

import pytest
from shapely import MultiLineString, Point

from tests.rules.games.vines.model import Model, curves, solid
from tests.rules.games.vines.positions import (
    any_variant,
    move,
    positions,
    start,
    variant,
)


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


def test_the_game_ends_exactly_when_no_tile_fits():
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


def _grazes(plant, ghost, joint, width):
    """Away from the joint, where a tile's own start is not what makes the gap small."""
    return (plant - joint).distance(ghost - joint) < width + 0.005
