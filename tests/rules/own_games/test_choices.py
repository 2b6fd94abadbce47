"""A choice in the middle of an effect: `yield self.choose(...)`."""

import pytest

from playbench import action
from rules.bots import bot_named
from rules.checks import check_game
from rules.engine.rng import seeded
from rules.engine.state import NOBODY, SPECTATOR
from rules.viewing import bot_move, events_for, position_for
from tests.rules.own_games.course import guesses
from tests.rules.own_games.course.base import Dealt, game_of, started
from tests.rules.own_games.course.raid import Raid

NAMES = ["Ann", "Bo", "Cy"]


def by_label(state):
    return {move["label"]: move for move in position_for(state, state.seat, NAMES)["moves"]}


def play(state, *labels):
    for label in labels:
        state.apply(state.seat, by_label(state)[label]["id"])


def random_moves(state, seed):
    rng = seeded(seed, 1)
    while state.seat != NOBODY:
        seats = state.to_move()
        seat = seats[rng.below(len(seats))]
        yield seat, state.random_move(seat, rng)


def test_a_helper_asks_each_rival_in_turn_and_its_answer_comes_back():
    state = started(Raid, players=3)
    play(state, "No", "No", "No", f"Raid with {state.rules.hands[0][0]}")
    gain = 0
    for seat in (1, 2):
        assert (state.to_move(), state.view(seat)["prompt"]) == ([seat], "Block?")
        assert "prompt" not in state.view(0)
        play(state, "Pass")
        card = state.rules.hands[seat][-1]
        assert by_label(state)[f"Discard {card}"]["taps"] == [f"card-{card._number}"]
        play(state, f"Discard {card}")
        gain += card.rank + state.rules.luck.value
    assert (state.to_move(), state.turns, state.rules.points[0].value) == ([1], 1, gain)


def test_cards_that_an_effect_holds_are_laid_out_for_the_chooser_alone():
    state = started(Raid)
    play(state, "No", "No", "Scout")
    *table, row = state.view(0)["tabletop"]
    assert [[card["piece"]] for card in row["cards"]] == [
        m["taps"] for m in by_label(state).values()
    ]
    assert len(row["cards"]) == 3
    for viewer in (1, SPECTATOR):
        assert len(state.view(viewer)["tabletop"]) == len(table)
        assert not any(f"'{card['piece']}'" in str(state.view(viewer)) for card in row["cards"])


@pytest.mark.parametrize("seed", range(12))
def test_a_game_played_in_clones_is_the_same_and_logs_each_line_once(seed):
    """A table makes each move in a clone, and an undo gives the game a new generator."""
    logs = [], []
    live, copy = (started(Raid, 2 + seed % 2, seed, log) for log in logs)
    for made, (seat, move) in enumerate(random_moves(live, seed)):
        before, digest, copy = copy, copy.digest(), copy.clone()
        copy.events = logs[1]
        for state in (live, copy):
            state.rng = seeded(made) if made % 3 == 0 else state.rng
            state.apply(seat, move)
        assert (copy.digest(), before.digest()) == (live.digest(), digest)
        assert all(copy.view(each) == live.view(each) for each in range(live.players))
        assert live.pause or live.seat == NOBODY or len(live.pieces()) == 20
    assert logs[0] == logs[1]


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 30))]
)
def test_a_paused_game_dealt_anew_looks_the_same_and_plays_to_its_end(seed):
    state, rng, changed = started(Raid, 2 + seed % 2, seed), seeded(seed, 2), 0
    for step in random_moves(state, seed):
        for viewer in [*range(state.players), SPECTATOR] if state.pause else ():
            digest, twin = state.digest(), state.redeal(viewer, rng)
            assert position_for(twin, viewer, NAMES) == position_for(state, viewer, NAMES)
            assert state.digest() == digest
            changed += twin.snapshot() != state.snapshot()
            for later in random_moves(twin, seed + 1):
                twin.apply(*later)
        state.apply(*step)
    assert changed > 10


def right_guesses(rules, games):
    right, greedy = 0, bot_named("greedy")
    for seed in range(games):
        state, rng = started(rules, seed=seed), seeded(seed, 1)
        while state.seat != NOBODY:
            seat = state.seat
            move = bot_move(greedy, state, seat, rng) if seat else state.random_move(seat, rng)
            state.apply(seat, move)
        right += state.winners() == [1]
    return right


@pytest.mark.parametrize("rules", guesses.SECRET)
def test_a_secret_in_a_variable_is_dealt_anew(rules):
    for seed in range(2):
        state, rng = started(rules, seed=seed), seeded(seed, 1)
        while not (state.pause and state.seat == 1):
            state.apply(state.seat, state.random_move(state.seat, rng))
        wins, guess = 0, state.legal_moves(1)[0]
        for _ in range(30):
            twin = state.redeal(1, rng)
            twin.apply(1, guess)
            wins += twin.winners() == [1]
        assert 5 < wins < 25


@pytest.mark.slow
@pytest.mark.parametrize("rules", guesses.SECRET)
def test_a_bot_guesses_a_secret_no_better_than_chance(rules):
    assert 70 < right_guesses(rules, 200) < 130


@pytest.mark.parametrize("rules", guesses.OPEN)
def test_a_bot_uses_what_the_effect_has_shown_it(rules):
    assert right_guesses(rules, 8) == 8


@pytest.mark.slow
def test_a_game_full_of_choices_passes_every_check():
    results = check_game(game_of(Raid))
    assert [result.failure for result in results if result.failure] == []


def with_action(go):
    def helper(self):
        yield self.choose(0, [1, 2])

    return type(
        "Slip", (Dealt,), {"go": action("Go")(go), "helper": helper, "__module__": Dealt.__module__}
    )


def never_yields(self, seat):
    self.choose(seat, [1, 2])


def yields_one_of_two(self, seat):
    yield self.choose(seat, [1, 2])
    self.choose(seat, [1, 2])


def yields_a_helper(self, seat):
    yield self.helper()


def returns_a_helper(self, seat):
    return self.helper()


def yields_a_list(self, seat):
    yield [1, 2]


def offers_a_set(self, seat):
    yield self.choose(seat, {"a", "b"})


def asks_nobody(self, seat):
    yield self.choose(5, [1, 2])


def never_stops(self, seat):
    while True:
        yield self.choose(seat, [1, 2])


def never_offers(self, seat):
    while True:
        yield self.choose(seat, [])


@pytest.mark.parametrize(
    ("go", "words"),
    [
        (never_yields, "must be yielded"),
        (yields_one_of_two, "must be yielded"),
        (yields_a_helper, "`yield from` before helper"),
        (returns_a_helper, "not `return`, before helper"),
        (yields_a_list, "may yield only"),
        (offers_a_set, "in an order"),
        (asks_nobody, "no seat 5"),
        (never_stops, "100 choices, which is the limit"),
        (never_offers, "has no options"),
    ],
)
def test_a_slip_is_named(go, words):
    state = started(with_action(go))

    def play_on():
        for step in random_moves(state, 1):
            state.apply(*step)

    with pytest.raises((TypeError, ValueError), match=words):
        play_on()


def test_a_helper_that_is_called_without_yield_from_is_found():
    def go(self, seat):
        self.helper()

    [result] = check_game(game_of(with_action(go)), checks=["yields"])
    assert "go() calls helper() without `yield from` (test_choices.py, line" in result.failure


def test_no_options_give_none_and_the_games_end_ends_the_effect():
    def go(self, seat):
        self.say(f"Got {(yield self.choose(seat, []))}.")
        self.finish([1])
        yield self.choose(seat, [1, 2])
        self.say("Too late.")

    state = started(with_action(go), events=(events := []))
    play(state, "Go")
    assert (state.to_move(), state.winners()) == ([], [1])
    assert [event["text"] for event in events_for(events, 0, NAMES)] == ["Got None."]
