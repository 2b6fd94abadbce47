"""Placing, paying, and a worked example of each machine that acts."""

from rules.engine.rng import seeded
from rules.engine.state import NOBODY, REFEREE, SPECTATOR
from tests.rules.games.finger_food.positions import STANDARD, Kitchen


def test_adjacency_rules():
    own, both = (Kitchen({}, adjacency=rule).put("A1", "C3") for rule in ("own_apart", "all_apart"))
    assert own.refusal(1, "B1") == (
        "Your own fingers may not share a side, and you have one on Plain (A1)."
    )
    assert own.refusal(1, "B2") == own.refusal(1, "C2") == both.refusal(1, "B2") == ""
    assert "No two fingers" in both.refusal(1, "C2")
    assert Kitchen({}).put("A1").refusal(1, "B1") == ""


def test_other_refusals_name_their_cause():
    kitchen = Kitchen({"Egg": "B2", "Milk": "C1"}, bans={"Egg": [1]}, prices={"Milk": 4}, reach=2)
    kitchen.put("A1", "B1")
    assert kitchen.refusal(1, "B1") == "Ben has a finger there already."
    assert kitchen.refusal(1, "F6") == "A tutorial takes no finger."
    assert kitchen.refusal(0, "A3") == "That finger is already on the board."
    assert kitchen.refusal(1, "B2") == "Egg forbids the index finger. Pick another finger."
    assert kitchen.refusal(1, "C1") == "Milk costs 4, and the money under your fingers is 0."
    assert "reach is 2" in kitchen.refusal(1, "D1")
    assert kitchen.refusal(2, "B2") == kitchen.refusal(1, "C3") == ""


def test_each_hand_has_a_reach_of_its_own():
    kitchen = Kitchen({}, fingers=10, reach=1).put("A1")
    assert (bool(kitchen.refusal(1, "E5")), kitchen.refusal(5, "E5")) == (True, "")


def test_a_player_with_no_move_passes_and_a_round_of_passes_ends_the_game():
    kitchen = Kitchen({}, adjacency="own_apart", reach=1).put("A1", "")
    kitchen.play(1, "B2").play(10, "E1")
    assert (kitchen.state.seat, kitchen.events[-1]["kind"]) == (1, "pass")
    kitchen.play(11, "F2")
    assert kitchen.state.outcome().winners == [0, 1]
    assert kitchen.state.metrics()[3:] == [3, 6]


def test_the_player_chooses_what_to_pay_with_and_gets_those_fingers_back():
    kitchen = Kitchen({"Egg": "F1", 1: "A1", 2: "B1", 3: "C1"}, prices={"Egg": 4}).put("A1 B1 C1")
    assert kitchen.play(3, "F1").asked == ("pay", 0, [0, 1, 2])
    assert kitchen.refusal(3) == "That finger is not on money."
    assert kitchen.play(2).view["asking"]["owed"] == 1
    assert kitchen.play(1).asked[:2] == ("place", 1)
    assert (kitchen.places(0), kitchen.refusal(10, "C1")) == ("A1 F1", "")


def test_a_priced_machine_acts_once_it_is_paid_for():
    kitchen = Kitchen({"Blender": "F1", 3: "A1"}, prices={"Blender": 3}).put("A1", "A3")
    assert kitchen.play(1, "F1").play(0).asked == ("move", 1, [10])


def test_a_price_tag_lowers_prices():
    kitchen = Kitchen({"Price tag": "A1", "Egg": "C1", "Milk": "E1"}, prices={"Egg": 2, "Milk": 3})
    assert "Milk costs 1" in kitchen.put("A1").refusal(1, "E1")
    assert kitchen.play(1, "C1").asked[:2] == ("place", 1)


def test_a_moved_finger_keeps_the_rules_and_sets_off_nothing():
    layout = {"Spoon": "A1", "Blender": "E5", "Egg": "C1", "Milk": "E1 A5", 2: "C5 E3"}
    kitchen = Kitchen(layout, prices={"Milk": 9}, bans={"Egg": [0]}, adjacency="own_apart")
    assert kitchen.put("C3 A5 C5", "F2").play(3, "A1").asked == ("move", 0, [0])
    assert "forbids the thumb" in kitchen.refusal(0, "C1")
    assert "share a side" in kitchen.refusal(0, "A2")
    assert "another square" in kitchen.refusal(0, "C3")
    for piece, place in [(0, "E1"), (0, "E3"), (1, "D2"), (2, "D2")]:
        assert "money or a priced square" in kitchen.refusal(piece, place)
    assert kitchen.refusal(0, "C2") == ""
    assert kitchen.play(0, "E5").asked[:2] == ("place", 1)
    assert kitchen.state.hands.machines_used == [1, 0]


def test_a_blender_has_the_chosen_rival_choose():
    kitchen = Kitchen({"Blender": "A1"}, players=4).put("", "A3", "C3 E3", "").play(0, "A1")
    assert kitchen.asked == ("pick_rival", 0, [1, 2])
    assert kitchen.pick(2).asked == ("move", 2, [20, 21])
    assert (kitchen.play(21, "E5").asked[:2], kitchen.state.turns) == (("place", 1), 1)
    assert kitchen.points(0) == [4]


def test_a_dinner_bell_moves_each_rival_off_an_ingredient():
    kitchen = Kitchen({"Dinner bell": "A1", "Knife": "A3"}, players=3).put("F1", "A3 C3", "E3")
    assert kitchen.play(1, "A1").asked == ("move", 1, [11])
    assert kitchen.play(11, "C5").asked == ("move", 2, [20])
    assert kitchen.play(20, "C3").points(0) == [1, 4]


def test_a_dishwasher_moves_all_your_machine_fingers_onto_ingredients():
    kitchen = Kitchen({"Dishwasher": "A1", "Knife": "A3 A5"}).put("A3 C3").play(2, "A1")
    assert kitchen.asked == ("move", 0, [0, 2])
    assert kitchen.refusal(0, "A5") == "Dishwasher moves fingers only onto ingredients."
    assert kitchen.play(2, "E1").play(0, "E3").points() == [1, 1, 1]


def test_a_frying_pan_trades_squares_and_the_rival_chooses_theirs():
    kitchen = Kitchen({"Frying pan": "A1", "Knife": "A5", "Chocolate": "C3"}).put("", "C3 E3 A5")
    assert kitchen.play(0, "A1").asked == ("offer", 0, [0])
    assert kitchen.play(0).asked == ("answer", 1, [10, 11])
    assert (kitchen.play(10).places(0), kitchen.places(1)) == ("C3", "A1 E3 A5")
    assert (kitchen.points(0), kitchen.points(1)) == ([8], [2, 1, 3])


def test_chopsticks_pick_the_finger_and_its_owner_the_square_unless_gloved():
    kitchen = Kitchen({"Chopsticks": "A1", "Oven glove": "A5"}, players=3).put("", "A3 C3", "A5 C5")
    assert kitchen.play(0, "A1").asked == ("pick_finger", 0, [10, 11])
    assert kitchen.refusal(21) == "A machine keeps Cy's fingers from being moved."
    assert kitchen.play(11).asked == ("move", 1, [11])
    assert (kitchen.points(0), kitchen.points(2)) == ([4], [4, 1])


def test_a_mixer_moves_all_its_neighbours_and_a_broom_the_rivals_in_line():
    mixer = Kitchen({"Mixer": "C3"}).put("C2 A3", "B3 D3 C6").play(2, "C3")
    assert mixer.asked == ("move", 0, [0])
    assert mixer.play(0, "A1").play(11, "F1").asked == ("move", 1, [10])
    broom = Kitchen({"Broom": "C3"}).put("C2", "B3 D4 C6").play(1, "C3")
    assert broom.asked == ("move", 1, [10, 12])
    assert mixer.points()[2] == broom.points()[1] == 4


def test_a_machine_with_nothing_to_move_does_nothing():
    for name in ("Spoon", "Blender", "Dinner bell", "Frying pan", "Chopsticks", "Mixer", "Broom"):
        assert Kitchen({name: "A1"}).play(0, "A1").asked[:2] == ("place", 1)


def test_a_timer_gives_another_turn():
    kitchen = Kitchen({"Timer": "A1"}).play(0, "A1")
    assert (kitchen.state.seat, kitchen.play(1, "C1").state.seat, kitchen.points()) == (
        0,
        1,
        [4, 1],
    )


def test_a_stew_pot_has_room_for_three():
    kitchen = Kitchen({"Stew pot": "A1"}, adjacency="all_apart")
    kitchen.play(0, "A1").play(10, "A1").play(1, "A1")
    assert kitchen.refusal(11, "A1") == "Stew pot is full: it has room for 3 fingers."


def test_a_knife_neither_minds_its_neighbours_nor_bars_them():
    kitchen = Kitchen({"Knife": "B1"}, adjacency="all_apart").play(0, "A1").play(10, "B1")
    assert (kitchen.refusal(1, "C1"), bool(kitchen.refusal(1, "A2"))) == ("", True)


def test_bots_compare_one_finger_of_each_kind():
    state = Kitchen({"Egg": "A1"}, bans={"Egg": [0, 3]}, fingers=10).state
    assert {move // 1000 for move in state.distinct_moves(0)} == {0, 1}
    assert {move // 1000 for move in state.legal_moves(0)} == set(range(10))


def test_hidden_scores_show_at_the_end():
    state, rng = (
        STANDARD.changed({"show_scores": False}).prepare(2).start(seeded(1), None),
        seeded(2),
    )
    while state.seat != NOBODY:
        assert state.view(0)["scores"] is state.view(SPECTATOR)["scores"] is None
        assert state.view(REFEREE)["scores"]
        state.apply(state.seat, state.random_move(state.seat, rng))
    assert [len(score["fingers"]) for score in state.view(0)["scores"]] == [10, 10]


def test_a_fresh_board_can_be_pinned_by_its_seed():
    def board(ruleset, players, seed):
        return ruleset.prepare(players).start(seeded(seed), None).view(SPECTATOR)["board"]

    fresh = board(STANDARD, 2, 1)
    assert fresh["cells"] != board(STANDARD, 2, 2)["cells"]
    assert board(STANDARD.changed({"layout_seed": fresh["seed"]}), 5, 3) == fresh
