"""Search with a guide, and that no bot reads what its seat cannot see."""

import pytest

from rules.bots.learning.training import train
from rules.bots.learning.weights import Weights
from rules.bots.playouts import play_out
from rules.bots.table import BOTS, Briefing, bot_named
from rules.engine.rng import seeded
from rules.engine.state import NOBODY
from rules.games.workshop.game import GAME
from rules.loading.registry import game_named
from rules.rulesets import preset
from tests.rules.games.workshop.written import written
from tests.rules.own_games.course import bluffs, sides
from tests.rules.own_games.course.base import game_of
from tests.tiers import slow_unless

# A coin now, or a mine that pays for the rest of the game. Only the coin shows within a round.
MINES = """\
players = seats(2)
class Player:
    coins = shown(0)
    mines = shown(0)
def play():
    for player in turns(laps=10):
        with menu(player):
            if option("Take a coin"):
                player.coins += 1
            if option("Dig a mine"):
                player.mines += 1
    for player in players:
        player.coins += 3 * player.mines
    finish()
def score(player):
    return player.coins
"""
WITH_SECRETS = {
    "duel": lambda: preset(GAME, "duel"),
    "draft": lambda: preset(GAME, "draft"),
    "feed-the-beast": lambda: preset(game_named("feed-the-beast")),
    "masks": lambda: preset(game_of(bluffs.Masks)),
}


def winners(ruleset, weights, names, seed):
    briefing = Briefing(ruleset, len(names), weights)
    state = ruleset.prepare(len(names)).start(seeded(seed), None)
    play_out(state, [bot_named(name, briefing) for name in names], seeded(seed, 1))
    return state.winners()


@pytest.mark.parametrize("rival", ["mcts:40", "learned"])
def test_it_sees_what_pays_late_even_with_a_guide_that_knows_nothing(rival):
    mines = written(MINES)
    assert all(winners(mines, Weights(), ["guided:40", rival], seed) == [0] for seed in range(3))


def test_it_leaves_its_guide_only_for_a_reason():
    idle = written(MINES.replace("3 * player.mines", "player.mines"))
    briefing = Briefing(idle, 2, train(written(MINES), 2, effort=0.05))
    state, bot = idle.prepare(2).start(seeded(1), None), bot_named("guided:40", briefing)
    chosen = {state.label(0, bot.choose(state, 0, seeded(seed))) for seed in range(8)}
    assert chosen == {"Dig a mine"}


def test_it_plays_for_its_team():
    gifts = preset(game_of(sides.Gifts, (4, 4), teams=2))
    assert winners(gifts, Weights(), ["guided:60", "random"] * 2, 1) == [0, 2]


@pytest.mark.parametrize(
    "game", [pytest.param(name, marks=slow_unless(name == "duel")) for name in WITH_SECRETS]
)
def test_no_bots_choice_depends_on_what_its_seat_cannot_see(game):
    """The twin has other secrets, and its bot was not told of the other seats' moves."""
    ruleset = WITH_SECRETS[game]()
    players = ruleset.usual_players()
    briefing = Briefing(ruleset, players, train(ruleset, players, effort=0.005))
    names = [kind.with_budget(6) for kind in BOTS.values()]
    pairs = [(bot_named(name, briefing), bot_named(name, briefing)) for name in names]
    state, rng, differed = ruleset.prepare(players).start(seeded(3), None), seeded(4), 0
    while state.seat != NOBODY and differed < 12:
        seat = state.seat
        if seat == 0 and len(state.legal_moves(seat)) > 1:
            twin = state.redeal(seat, rng)
            differed += twin.snapshot() != state.snapshot()
            for name, (told, untold) in zip(names, pairs, strict=True):
                real = told.choose(state, seat, rng.clone())
                assert real == untold.choose(twin, seat, rng.clone()), name
        move = state.random_move(seat, rng)
        for pair in pairs:
            for bot in pair[: 1 if seat else 2]:
                bot.note(state, seat, move)
        state.apply(seat, move)
    assert differed > 1
