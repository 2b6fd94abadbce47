"""Readers tell a seat what it may know and no more, and any valid game can be learned."""

import json
from pathlib import Path

import pytest
from threadpoolctl import threadpool_limits

from rules.bots.learning.training import Training, train
from rules.bots.playouts import next_move
from rules.bots.table import Briefing, bot_named
from rules.engine.rng import seeded
from rules.engine.state import NOBODY
from rules.games.workshop.game import GAME
from rules.loading.registry import games
from rules.rulesets import preset
from tests.rules.bots import odd_games as odd
from tests.rules.own_games.course.base import game_of
from tests.rules.own_games.course.readings import Guessing, Kept
from tests.rules.workshop.secrets.test_hidden_roles import ROLES
from tests.rules.workshop.showing.games import ruleset_of
from tests.tiers import slow_unless

VILLAGE = Path(__file__).parents[1] / "workshop/secrets/village.rules"
OWN = {
    "guessing": lambda: preset(game_of(Guessing, (2, 2))),
    "pausing": lambda: odd.ruleset_of(odd.Pausing),
    "sealed": lambda: odd.ruleset_of(odd.Sealed),
    "village": lambda: ruleset_of(VILLAGE.read_text(), ROLES),
}
STARTERS = [f"workshop:{name}" for name in GAME.presets]
BUILT_IN = ["shape-duel", "finger-food", "feed-the-beast", "theme-parque", "vines"]


def ruleset_named(name):
    if name in OWN:
        return OWN[name]()
    slug, _, starter = name.partition(":")
    return preset(games()[slug], starter or games()[slug].standard_preset)


def told(reader, state, seat, moves):
    meanings = [reader.meaning(state, seat, move) for move in moves]
    return reader.numbers(state, seat), [(e.action, e.text, e.cards, e.places) for e in meanings]


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=slow_unless(name in OWN)) for name in [*OWN, *STARTERS, *BUILT_IN]],
)
def test_a_reader_says_the_same_in_any_deal_that_looks_the_same_whatever_it_has_read(name):
    ruleset = ruleset_named(name)
    players, rng = ruleset.usual_players(), seeded(2)
    state, reader = (
        ruleset.prepare(players).start(seeded(1), None),
        Briefing(ruleset, players).reader,
    )
    for _ in range(30):
        for seat in state.to_move():
            deal = state.redeal(seat, rng)
            moves = [move for move in state.legal_moves(seat)[:20] if deal.allows(seat, move)]
            fresh = Briefing(ruleset, players).reader
            assert told(reader, state, seat, moves) == told(fresh, deal, seat, moves)
        if state.seat != NOBODY:
            state.apply(state.seat, state.random_move(state.seat, rng))


def test_a_guess_has_a_place_only_if_the_seat_sees_the_card():
    ruleset = ruleset_named("guessing")
    state, reader = ruleset.prepare(2).start(seeded(1), None), Briefing(ruleset, 2).reader
    places = [reader.meaning(state, 0, move).places[0] for move in state.legal_moves(0)]
    assert sorted(filter(None, places)) == ["field", "my hand", "my hand", "my hand"]


def test_attributes_are_read_from_the_seats_side_however_they_are_kept():
    ruleset = preset(game_of(Kept, (2, 2)))
    state = ruleset.prepare(2).start(seeded(1), None)
    numbers = Briefing(ruleset, 2).reader.numbers(state, 1)
    assert {name: each for name, each in numbers.items() if "hand" not in name} == {
        "turn": 1,
        "size of deck": 14,
        "my coins": 5,
        "their coins": 3,
        "my lives": 9,
        "their lives": 7,
        "size of my tableau": 2,
        f"{state.rules.cards()[0]} in my tableau": 2,
        "map 1 1": 4,
        "walls (1, 2)": 1,
    }


def trained(ruleset, players, resumed):
    training = Training(ruleset, players, effort=0.003)
    while not training.done:
        training.step()
        if resumed:
            training = Training.from_data(ruleset, json.loads(json.dumps(training.to_data())))
    return training.weights()


@pytest.mark.slow
@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    ("rules", "players"),
    [
        *[(odd.OverAtOnce, 2), (odd.Forced, 2), (odd.OneMove, 2), (odd.Nested, 2)],
        *[(odd.Labelled, 2), (odd.Unscored, 1), (odd.Unscored, 3), (odd.Infinite, 2)],
        *[(odd.InfiniteScore, 2), (odd.Dawdling, 2), (odd.Sealed, 3), (odd.Pausing, 2)],
        *[(odd.Wide, 2), (odd.Fork, 16)],
    ],
)
def test_an_odd_game_is_learned_alike_from_checkpoints_and_played_to_its_end(rules, players):
    ruleset = odd.ruleset_of(rules, players)
    weights = trained(ruleset, players, resumed=False)
    assert trained(ruleset, players, resumed=True) == weights
    json.dumps(weights.to_data(), allow_nan=False)
    for name in ["learned"] if rules is odd.Dawdling else ["learned", "guided:20"]:
        bots = [bot_named(name, Briefing(ruleset, players, weights))] * players
        state, rng = ruleset.prepare(players).start(seeded(1), None), seeded(2)
        for _ in range(1000):
            if state.seat != NOBODY:
                state.apply(state.seat, next_move(state, bots, rng))
        assert state.seat == NOBODY


@pytest.mark.slow
def test_the_weights_do_not_depend_on_the_threads_that_numpy_may_use():
    found = []
    for threads in (1, 2):
        with threadpool_limits(threads):
            found.append(train(ruleset_named("workshop:deck-builder"), 2, effort=0.05))
    assert found[0] == found[1]


@pytest.mark.parametrize("name", ["greedy", "mcts:50"])
def test_bots_go_by_an_estimate_that_is_infinite(name):
    class Sure(odd.Fork):
        def estimate(self, seat):
            return float("inf") if self.points[seat] else float("-inf")

    state = odd.ruleset_of(Sure).prepare(2).start(seeded(1), None)
    moves = {bot_named(name).choose(state, 0, seeded(seed)) for seed in range(8)}
    assert [state.label(0, move) for move in moves] == ["Take 1"]
