"""What the numbers were tuned for, on a few fixed seeds."""

from statistics import mean

import pytest

from rules.bots import bot_named
from rules.bots.playouts import play_out
from rules.engine.rng import BOT_STREAM, seeded
from tests.rules.games.vines.positions import box, only, put, start, tile, variant


def played(bot, games):
    states = [start(variant(), seed) for seed in range(games)]
    for seed, state in enumerate(states):
        play_out(state, [bot_named(bot)], seeded(seed, 0, BOT_STREAM))
    return mean(state.score for state in states), mean(state.turns for state in states)


@pytest.mark.slow
def test_a_good_player_goes_on_for_40_to_80_tiles_and_doubles_a_random_score():
    score, tiles = played("mcts:200", 4)
    assert 40 <= tiles <= 80
    assert score >= 2 * played("random", 200)[0]


def test_the_estimate_values_room_to_grow():
    def after(turn):
        walls = {"obstacles": [box(1.9, 1, 1, 4)]}
        state = start(only(tile("Shoot"), sheets=walls, use_obstacles=True))
        put(state, 0, turn, holding=(0,))
        assert state.view(0)["ends"][0]["room"]
        return state.estimate(0)

    assert after(-20) > after(60) > 0
