from collections import Counter

import pytest

from rules.engine.rng import seeded
from tests.rules.workshop.language.texts import DECK, TABLE, Played, rules

TEAMS = TABLE + "teams = teams_of(2)\nclass Team:\n    points = shown(0)\n"


def seats_asked(body, moves, players=3, **more):
    game, seats = Played(rules(body), players=players, **more), []
    while game.state.to_move() and len(seats) < moves:
        seats.append(game.state.seat)
        game.take(0)
    return seats, game.state


def test_turns_pass_over_a_player_who_is_out():
    body = 'for player in turns():\n    confirm(player, "Go")\n    players[1].out = True'
    assert seats_asked(body, 4)[0] == [0, 2, 0, 2]
    seats, state = seats_asked(body.replace("players[1]", "player"), 9)
    assert (seats, state.turns, state.outcome().draw) == ([0, 1, 2], 3, True)


def test_each_round_has_another_first_player():
    body = """
        for dealer in rounds(2):
            for player in turns(starting=dealer.next, laps=1):
                confirm(player, "Go")
    """
    seats, state = seats_asked(body, 9)
    assert (seats, state.turns) == ([1, 2, 0, 2, 0, 1], 6)


def test_a_reaction_is_no_turn_and_the_limit_cuts_a_game_off():
    body = 'for player in turns():\n    confirm(player, "Go")\n    confirm(player.next, "Let it")'
    seats, state = seats_asked(body, 9, turn_limit=2)
    assert (seats, state.turns, state.cut_off) == ([0, 1, 1, 2], 2, True)


def test_a_game_that_ends_on_its_last_turn_is_not_cut_off():
    body = 'for player in turns(laps=1):\n    confirm(player, "Go")\nfinish(players[2])'
    outcome = seats_asked(body, 9, turn_limit=3)[1].outcome()
    assert (outcome.winners, outcome.cut_off) == ([2], False)


def test_with_no_turns_of_its_own_a_game_still_reaches_the_limit():
    body = 'while True:\n    confirm(players[0], "A")\n    confirm(players[1], "B")'
    assert seats_asked(body, 9, turn_limit=3)[0] == [0, 1, 0]


@pytest.mark.parametrize(
    ("ending", "score", "winners", "draw"),
    [
        ("finish(players[1])", "", [1, 3], False),
        ("finish(teams[0])", "", [0, 2], False),
        ("finish([])", "", [], False),
        ("finish()", "", [], True),
        ("teams[1].points = 1", "def score(team):\n    return team.points\n", [1, 3], False),
        ("players[2].coins = 1", "def score(player):\n    return player.coins\n", [0, 2], False),
        ("finish(draw=True)", "def score(team):\n    return 1\n", [], True),
    ],
)
def test_a_team_wins_together(ending, score, winners, draw):
    outcome = Played(rules(ending, score, TEAMS), players=4).state.outcome()
    assert (outcome.winners, outcome.draw) == (winners, draw)


def test_declining_gives_none_and_passing_is_only_a_last_resort():
    body = """
        out = [choose(players[0], deck.where(rank=9), if_none="Pass")]
        out.append(choose(players[0], [deck.top], if_none="Pass"))
        out.append(choose(players[0], [deck.top], decline="No"))
    """
    game, counts = Played(rules(body)), []
    for _ in range(3):
        counts.append(len(game.options()))
        game.take(-1)
    assert (counts, game["out"]) == ([1, 1, 2], [None, "red 1", None])


def test_copies_in_a_hand_are_one_option_and_in_a_row_two():
    rows = [DECK[0] | {"copies": 4}]
    body = "deck.deal(players[0].hand, 2)\ndeck.deal(market, 2)\nchoose(players[0], {})"
    counts = [
        len(Played(rules(body.format(z)), rows).options()) for z in ("players[0].hand", "market")
    ]
    assert counts == [1, 2]


def test_options_that_say_the_same_and_do_not_are_both_offered():
    body = """
        with menu(players[0]):
            for number in range(30):
                if option("Guess"):
                    out = number
    """
    game = Played(rules(body))
    assert len(set(game.options())) == 30
    assert game.take(17)["out"] == 17


def test_a_move_keeps_its_number_whatever_else_the_rules_hold():
    body = 'deck.deal(market, 2)\nchoose(players[0], market, "Take {}")'
    other = "extra = shown('a')\ndef unused(a):\n    return a + 77\n"
    assert Played(rules(body)).options() == Played(rules(body, other)).options()


def test_a_pick_from_a_hidden_hand_is_random_and_its_number_tells_nothing():
    body = "deck.shuffle()\ndeck.deal(players[1].hand, 3)\n"
    body += "out = players[1].hand.index(choose(players[0], players[1].hand))"
    games = [Played(rules(body), seed=seed) for seed in range(60)]
    assert len({tuple(game.options()) for game in games}) == 1
    assert min(Counter(game.take(0)["out"] for game in games).values()) > 10
    assert {game["out"] for game in games} == {0, 1, 2}


@pytest.mark.parametrize(
    ("how_many", "picks", "counts", "chosen"),
    [
        ("2", (2, 0), [3, 2], [3, 2]),
        ("least=1, most=2", (0, -1), [3, 3], [1]),
        ("most=2", (-1,), [4], []),
        ("5", (0, 0, 0), [3, 2, 1], [1, 2, 3]),
        ("0", (0,), [1], []),
    ],
)
def test_several_are_picked_one_by_one(how_many, picks, counts, chosen):
    game, found = (
        Played(rules(f'out = choose_several(players[0], [1, 2, 3], "{{}}", {how_many})')),
        [],
    )
    for place in picks:
        found.append(len(game.options()))
        game.take(place)
    assert (found, game["out"], game.state.to_move()) == (counts, chosen, [])


def test_sealed_choices_come_in_any_order_and_act_only_once_all_are_in():
    body = """
        out = []
        for player in together():
            if player.seat == 1:
                continue
            picks = choose_several(player, range(player.seat, 9), "Take {}", 2)
            out += picks + [choose(player, [50])]
    """
    game = Played(rules(body), players=3)
    assert game.state.to_move() == [0, 2]
    game.take(0, seat=2).take(0, seat=0).take(0, seat=2)
    assert (game.state.to_move(), game["out"]) == ([0], [])
    assert game.take(0, 0, 0)["out"] == [0, 1, 50, 2, 3, 50]


def test_a_clone_plays_on_alone():
    game = Played(rules("out = [1]\nwhile True:\n    out.append(choose(players[0], [2, 3]))"))
    twin = game.state.clone()
    game.take(0, 0)
    first, game.state = game.state, twin
    assert game.take(1)["out"] == [1, 3]
    game.state = first
    assert game["out"] == [1, 2, 2]


def test_memory_does_not_grow_with_the_length_of_a_game():
    body = "for player in turns():\n    out = [choose(player, [n for n in range(50)])] * 20"
    state, rng = Played(rules(body)).state, seeded(1)
    while state.to_move():
        state.apply(state.seat, state.random_move(state.seat, rng))
        assert len(state.heap) < 2000
    assert state.turns == 1000


@pytest.mark.parametrize(
    ("course", "seats"),
    [
        ("turns(backwards=len(out) in (3, 4))", [0, 1, 2, 1, 0, 1, 2]),
        ("turns(laps=1, backwards=True)", [3, 2, 1, 0]),
        ("turns(players[1], 1, backwards=True)", [1, 0, 3, 2]),
        ("turns(order=[players[2], players[0], players[2]])", [2, 0, 2]),
        ("turns(order=players[:2], laps=2, backwards=True)", [1, 0, 1, 0]),
    ],
)
def test_turns_may_go_backwards_or_in_a_given_order(course, seats):
    body = f"""
        out = []
        for player in {course}:
            out.append(current_player)
            if len(out) == 7:
                break
    """
    assert Played(rules(body), players=4)["out"] == seats
