import math

import pytest

from rules.engine.state import NOBODY
from rules.games.vines.settings import ObjectRow, RewardRow
from rules.games.vines.suns import Sun
from tests.rules.games.vines.positions import (
    FORK,
    GAME,
    any_variant,
    box,
    finished,
    metrics,
    move,
    only,
    positions,
    put,
    start,
    tile,
    told,
    variant,
)

KNOT = tile("Knot", "separator")
TIP = tile("Tip", "finisher", "fruit")


@pytest.mark.parametrize(
    ("objects", "points"),
    [
        ("", 0),
        ("fruit fruit tendril", 12),
        ("leaf leaf leaf leaf", 10),
        ("bud", 0),
        ("leaf aphid leaf fruit", 5),
        ("wasp fruit fruit leaf", 6),
        ("wasp wasp fruit tendril", 2),
        ("aphid leaf leaf bird wasp fruit", 8),
        ("fruit big_melon wasp", 5),
    ],
)
def test_a_segment_scores_when_it_closes(objects, points):
    melon = ObjectRow(name="Big melon", effect="fruit", points=9)
    rows = [tile(name, objects=name) for name in objects.split()]
    sheets = {"objects": [*variant().sheets["objects"], melon]}
    state = start(only(*rows, KNOT, sheets=sheets, deals=20))
    for row in range(len(rows)):
        put(state, row)
    assert (state.score, state.view(0)["ends"][0]["points"]) == (0, points)
    put(state, len(rows))
    assert (state.score, state.view(0)["ends"][0]["points"]) == (points, 0)


def test_a_branch_scores_with_its_own_objects_and_starts_two_fresh_segments():
    state = start(only(tile("Leaf", objects="leaf"), tile("Fork", "branch", "leaf", FORK), TIP))
    put(state, 0)
    put(state, 1)
    assert (state.score, len(state.garden.ends)) == (3, 2)
    put(state, 0, end=2)
    put(state, 2)
    assert (state.score, [end.number for end in state.garden.ends]) == (9, [3])


def cramped():
    """A fork whose left end is up against a ceiling."""
    rows = tile("Shoot"), tile("Fork", "branch", stems=FORK), TIP
    walls = [box(-1, 2.6, 1.6, 1), box(-1.3, 2, 1.2, 1.4)]
    state = start(only(*rows, sheets={"obstacles": walls}, use_obstacles=True, max_turn=30))
    put(state, 0)
    put(state, 1)
    assert [end["room"] for end in state.view(0)["ends"]] == [False, True]
    return state


def test_a_finisher_caps_only_an_end_with_no_room():
    state = cramped()
    state.hand = state.terms.tiles.copy()
    assert state.why_not(0, move(3, 2, None)) == "That end still has room, so it cannot be capped."
    assert state.why_not(0, move(2, 0, None)) == "Only a finisher can cap an end."
    assert state.why_not(0, move(2, 2)) == "It would touch an obstacle: Wall."
    put(state, 2, None, end=2)
    assert (state.score, state.view(0)["placed"][-1]["capped"]) == (5, True)


@pytest.mark.parametrize(("holding", "over"), [((0,), True), ((1,), False)])
def test_a_finisher_in_hand_keeps_a_boxed_in_game_going(holding, over):
    lid = {"obstacles": [box(0, 1.8, 6, 1)]}
    state = start(only(tile("Shoot"), TIP, sheets=lid, use_obstacles=True, max_turn=45))
    put(state, 0, holding=holding)
    assert (state.seat == NOBODY, state.boxed_in, state.stack) == (over, over, 15)
    if not over:
        assert state.legal_moves(0) == [move(1, 1, None)]


def test_a_tile_that_fits_nowhere_is_discarded_once_no_other_can_be_placed():
    rows = (
        tile("Long", stems=(0, 0.6, 0, 1.2, 0, 1.8)),
        tile("Short", stems=(0, 0.2, 0, 0.4, 0, 0.5)),
    )
    lid = {"obstacles": [box(0, 2.8, 6, 1)]}
    state = start(only(*rows, sheets=lid, use_obstacles=True, max_turn=0))
    put(state, 1, holding=(0, 1))
    assert (state.view(0)["hand"], told(state, "discard")) == ([0, 1], [])
    state.apply(0, move(1, 1))
    assert told(state, "discard")[0] == {"tiles": [0]}


def test_turns_are_limited_and_stepped():
    state = start(only(tile("Shoot"), angle_step=25, max_turn=60))
    assert state.legal_moves(0) == [move(0, 0, turn) for turn in (-50, -25, 0, 25, 50)]
    assert state.why_not(0, move(0, 0, 60)) == "A tile turns up to 50° either way, in steps of 25°."


@pytest.mark.parametrize(("x", "blooms"), [(540, True), (560, False)])
def test_a_bud_blooms_in_the_sun_and_that_spot_moves(x, blooms):
    state = start(only(tile("Bud", "separator", "bud"), suns=2))
    state.suns = [Sun(9000, 9000, 5), Sun(x, 660, 5)]
    put(state, 0, holding=(0,))
    places = [(sun.x, sun.y) for sun in state.suns]
    assert (state.score, places[0], places[1] != (x, 660)) == (10 * blooms, (9000, 9000), blooms)


def test_a_spot_stays_for_its_lifetime():
    state = start(only(tile("Shoot"), suns=1, sun_lifetime=2, deal_size=1))
    seen = []
    for _ in range(6):
        seen.append(state.view(0)["suns"][0])
        put(state, 0)
    assert [sun["deals"] for sun in seen] == [2, 1] * 3
    assert [seen[deal]["x"] == seen[deal + 1]["x"] for deal in range(5)] == [True, False] * 2 + [
        True
    ]


@pytest.mark.parametrize("spawn", ["near_ends", "bounding_box"])
def test_new_spots_appear_where_the_setting_says(spawn):
    ruleset, spots, spaced = variant(sun_spawn=spawn, sun_lifetime=1), 0, 0
    for seed in range(20):
        for state in positions(start(ruleset, seed), seed):
            view, garden = state.view(0), state.garden
            if len(view["hand"]) < 3:
                continue
            suns = [(sun["x"], sun["y"]) for sun in view["suns"]]
            for x, y in suns:
                spots += 1
                spaced += sum(math.dist((x, y), other) < 1500 for other in suns) == 1
                if spawn == "near_ends":
                    ends = [(end["x"], end["y"]) for end in view["ends"] if end["room"]]
                    assert min(math.dist((x, y), end) for end in ends) <= 2500
                else:
                    assert garden.left - 2000 <= x <= garden.right + 2000
                    assert 0 <= y <= garden.top + 2000
    assert spaced > 0.8 * spots > 200


@pytest.mark.parametrize(
    ("kind", "tiles", "suns"), [("suns", 0, 2), ("specials", 2, 0), ("tiles", 2, 0)]
)
def test_each_threshold_grants_deals_and_a_reward(kind, tiles, suns):
    rows = tile("Fruit", "separator", "fruit fruit"), tile("Perch", "special", "bird")
    sheets = {"rewards": [RewardRow(name="Gift", kind=kind, amount=2)]}
    settings = {"thresholds": [5, 10, 11], "reward_kinds": [kind], "special_chance": [0]}
    state = start(only(*rows, sheets=sheets, **settings))
    put(state, 0, holding=(0,))
    for _ in range(2):
        assert (state.decision(0), state.legal_moves(0), state.turns) == ("Pick a reward", [0], 0)
        state.apply(0, 0)
    view = state.view(0)
    assert (view["level"], view["stack"], len(view["suns"])) == (2, 27 + 2 * tiles, 2 * suns)
    assert view["waiting"] == ([1] * 4 if kind == "specials" else [])
    assert (state.decision(0), state.turns, metrics(state)[f"chose_{kind}"]) == (
        "Place a tile",
        1,
        2,
    )


@pytest.mark.parametrize("seed", range(20))
def test_tiles_and_points_add_up(seed):
    ruleset = any_variant(seed)
    settings, state = ruleset.settings, finished(ruleset, seed)
    found, gifts = (
        metrics(state),
        [ruleset.sheets["rewards"][each["row"]] for each in told(state, "reward")],
    )
    earned = (settings.deals + state.level * settings.deals_per_level) * settings.deal_size
    earned += sum(gift.amount for gift in gifts if gift.kind != "suns")
    assert (
        earned == found["tiles_placed"] + found["tiles_discarded"] + len(state.hand) + state.stack
    )
    sources = sum(found[f"{source}_points"] for source in ("fruit", "tendril", "leaf", "flower"))
    assert state.score == sources == sum(each["points"] for each in told(state, "score"))
    assert found["level"] == sum(state.score >= each for each in settings.thresholds)
    assert found["segments_closed"] == len(told(state, "score"))
    assert found["boxed_in"] + found["out_of_tiles"] + state.cut_off == 1


def test_the_rulebook_and_the_cards_have_the_variants_numbers():
    objects = [
        row.model_copy(update={"points": 7}) if row.name == "Fruit" else row
        for row in variant().sheets["objects"]
    ]
    ruleset = variant(sheets={"objects": objects}, deal_size=4, angle_step=20, thresholds=[33, 77])
    text = " ".join(line for section in GAME.rulebook(ruleset) for line in section.paragraphs)
    for words in (
        "deals of 4 tiles",
        "80° either way",
        "33, 77",
        "Fruit: 7 points",
        "Kate Killick",
    ):
        assert words in text
    card = next(face for face in GAME.faces(ruleset) if face.key == "objects/Fruit")
    assert card.shapes[-1].text.startswith("7 points")
