"""Placing, claiming and the course of a game, case by case."""

import json

import pytest

from rules.engine.rng import seeded
from rules.engine.state import REFEREE, SPECTATOR
from rules.games.theme_parque import moves
from rules.games.theme_parque.game import GAME
from rules.rulesets import preset
from rules.viewing import position_for
from tests.rules.games.theme_parque.positions import Scene, build_move, cell_move, park

QUEUE = ("common we | common we", 0, 1, 1)
RIDE = ("common we | Carousel", 0, 1, 1)
LAWN = ("Tree | Tree", 0, 1, 1)
FORK = ("common wes | Carousel", 0, 1, 1)
TRACK = [LAWN, ("Straight track we | Station we", 0, 3, 0)]
STALLS = [("path ns | Toilet", 0, 1, 2), ("Kiosk | Food stall", -1, 2, 1)]


@pytest.mark.parametrize(
    ("built", "tried", "words"),
    [
        ([], ("Tree | Tree", 5, 5), "must touch the park"),
        ([], ("Tree | Tree", -1, 0), "two free cells"),
        ([], ("path we | Tree", 0, 1), "both sides must be open or both closed"),
        ([QUEUE], ("rare ns | Tree", 0, 3), "never join"),
        ([], ("Carousel | Tree", 0, 1, 1), "may not open onto an attraction"),
        ([], ("Toilet | Tree", 0, 1, 1), "onto a stall"),
        ([QUEUE], ("Toilet | Tree", 0, 3), "onto a stall"),
        ([QUEUE], ("path ns | Tree", 0, 3), "one link to a regular path"),
        ([], ("common ne | common nw", 0, 1), "one link to a regular path"),
        ([FORK], ("Carousel | Tree", -1, 1, 2), "one link to an attraction"),
        ([RIDE], ("rare ns | Tree", 0, 3), "only one queue"),
        ([QUEUE], ("Carousel | rare we", 0, 3), "only one queue"),
        (TRACK, ("Tree | Tree", 2, 3), "continued by track"),
        (TRACK, ("common we | Tree", 0, 4, 1), "may open onto a track"),
        (TRACK, ("path we | Tree", 1, 4, 1), "may not open onto an attraction"),
        ([("Office | Tree", 0, 1, 1)], ("Toilet | Tree", 1, 2), "keeps attractions and stalls"),
        ([], ("Bulldozer | Tree", 0, 0), "entrance may not"),
        ([LAWN], ("Bulldozer | Tree", 0, 1), "exactly one whole domino"),
        ([LAWN], ("Bulldozer | Toilet", 0, 2, 3), "onto a stall"),
        ([("common we | Haunted house", 0, 1, 1)], ("Bulldozer | Tree", 0, 1, 1), "with a pawn"),
        ([LAWN], ("Rocks | Tree", 0, 3), "limits a turn to 1"),
    ],
)
def test_a_refusal_names_the_rule(built, tried, words):
    assert words in park(*built, more=[tried[0]]).refusal(*tried)


def test_a_claimed_queue_grows_only_if_the_setting_allows():
    for grows, refusal in ((True, ""), (False, "The queue of a claimed attraction may not grow.")):
        scene = park(FORK, more=["common we | Tree"], grow_after_claim=grows).claim(0, 2)
        assert scene.refusal("common we | Tree", -1, 1, 2) == refusal


def test_a_tunnel_joins_two_queues_until_one_end_is_bulldozed():
    ends = [("common we | common w", 0, 1, 1), ("common e | Carousel", 1, 3, 0)]
    scene = park(ends[0], ("Tree | Tree", 0, 3, 1), ends[1], more=["Bulldozer | Tree"])
    assert scene.view()["step"] == "tunnel"
    assert "only to another dead end" in scene.why_not(cell_move(moves.TUNNEL, 0, 1))
    assert scene.link(0, 2).worth(2, 3)[0] == 3
    scene.build("Bulldozer | Tree", 0, 1, 1)
    assert (scene.worth(2, 3)[0], scene.view()["tunnels"]) == (0, [])


@pytest.mark.parametrize(("tunnels", "step"), [("any", "tunnel"), ("in_line", "claim")])
def test_in_line_tunnels_do_not_reach_across(tunnels, step):
    built = [("common w | Carousel", 0, 1, 1), ("Tree | common e", 1, 2)]
    assert park(*built, tunnels=tunnels).view()["step"] == step


def test_a_tunnel_may_not_give_a_queue_two_links():
    scene = park(("common w | Tree", 0, 1, 1), ("common w | Carousel", 1, 1, 1))
    assert scene.view()["step"] == "claim"


def test_two_players_share_a_ferris_wheel_and_a_third_may_not():
    scene = park(("common we | Ferris wheel", 0, 1, 1), ("Toilet | Tree", 1, 2), players=3)
    scene.claim(0, 2).claim(0, 2)
    assert scene.view()["points"] == [1, 1, 0]
    assert scene.reach("claim").why_not(cell_move(moves.CLAIM, 0, 2)) == "That is claimed already."


def test_a_haunted_house_takes_the_turns_claim():
    scene = park(STALLS[0], ("Haunted house | Tree", -1, 2, 1))
    assert (scene.view()["pawns"], scene.view()["step"]) == ([[-1, 2, 0]], "draw")


def test_rocks_end_the_building():
    assert park(("Rocks | Tree", 0, 1, 1)).view()["step"] == "draw"


def test_a_fountain_forces_one_claim_and_allows_two():
    scene = park(*STALLS, ("Fountain | Tree", 1, 1)).reach("claim")
    assert "makes you claim" in scene.why_not(moves.PASS)
    assert scene.claim(-1, 1).why_not(moves.PASS) == ""
    assert "claimed that already" in scene.why_not(cell_move(moves.CLAIM, -1, 1))
    assert scene.claim(-1, 2).view()["step"] == "draw"


def test_a_bench_draws_past_a_full_hand():
    scene = park(("Bench | Tree", 0, 1, 1)).reach("draw").reach("build")
    assert scene.view()["hand_sizes"] == [6, 4]


def test_a_bin_sends_a_pawn_home():
    scene = park(*STALLS, more=["Bin | Tree"]).claim(-1, 1).build("Bin | Tree", -2, 1, 2)
    assert "First pick a pawn" in scene.why_not(moves.PASS)
    view = scene.play(cell_move(moves.EVICT, -1, 1, seat=0)).view()
    assert (view["pawns"], view["supply"]) == ([], [3, 3])


def seats_to_the_end(scene, turns):
    seats = {}
    while scene.view()["step"] and len(seats) <= turns:
        seats[scene.state.turns] = scene.state.seat
        scene.idle()
    return list(seats.values())[:turns]


def test_the_last_pawn_holder_takes_one_more_turn():
    scene = park(*STALLS, pawns=1).claim(-1, 1)
    assert (scene.view()["last_turn"], seats_to_the_end(scene, 9)) == (True, [1])
    assert scene.state.outcome().winners == [0]


@pytest.mark.parametrize(
    ("out_of_pawns", "seats"), [("play_on", [1, 0, 1, 0, 1, 1]), ("eliminated", [1] * 6)]
)
def test_a_player_out_of_pawns(out_of_pawns, seats):
    scene = park(*STALLS, pawns=1, ending="all_pawns", out_of_pawns=out_of_pawns).claim(-1, 1)
    assert seats_to_the_end(scene, 6) == seats


@pytest.mark.parametrize(("players", "placements"), [(4, 2), (5, 1)])
def test_five_players_build_one_domino_a_turn(players, placements):
    assert Scene(players=players).view()["left"] == placements


def test_the_game_ends_when_nobody_can_move():
    scene = Scene("Toilet | Kiosk", "Toilet | Kiosk", hand_size=1)
    for number, player in enumerate(scene.state.people):
        player.hand[0] = scene.aside[number]
    assert scene.why_not(build_move(0, 0, 1))
    scene.play(moves.PASS).play(moves.PASS)
    names = [metric.name for metric in GAME.metrics]
    metrics = dict(zip(names, scene.state.metrics(), strict=True))
    assert (metrics["ended_by_standstill"], metrics["turns_without_placement"]) == (1, 2)
    assert scene.state.outcome().winners == [0, 1]


def test_nobody_is_sent_another_hand_or_the_deck():
    """Swapping whole hands and the deck changes nothing, even for dominoes drawn in the open."""
    state, bots = preset(GAME, "all-expansions").prepare(3).start(seeded(3), None), seeded(4)
    while state.to_move():
        for viewer in (SPECTATOR, 0, 1, 2):
            twin = state.clone()
            for seat, player in enumerate(twin.people):
                if seat != viewer:
                    size = len(player.hand)
                    player.hand, twin.deck = twin.deck[:size], twin.deck[size:] + player.hand
            shown = [json.dumps(position_for(each, viewer, "abc")) for each in (state, twin)]
            assert shown[0] == shown[1]
            assert twin.view(REFEREE) != state.view(REFEREE)
        state.apply(state.seat, state.random_move(state.seat, bots))
