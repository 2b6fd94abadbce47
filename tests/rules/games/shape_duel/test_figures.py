"""How long games last among four random players."""

from statistics import mean, median

import pytest

from rules.bots import RandomBot
from rules.bots.playouts import play_out
from rules.engine.rng import BOT_STREAM, seeded
from rules.games.shape_duel.game import GAME
from rules.rulesets import preset


def finished_games(name, count):
    setup, bots = preset(GAME, name).prepare(4), [RandomBot()] * 4
    for index in range(count):
        state = setup.start(seeded(1, index), None)
        play_out(state, bots, seeded(1, index, BOT_STREAM))
        yield state


def test_the_standard_game_takes_about_56_turns():
    # The standard error of the mean is about 0.2 turns.
    turns = [state.turns for state in finished_games("standard", 40_000)]
    assert mean(turns) == pytest.approx(56.5, abs=0.7)
    assert median(turns) == 44


def test_with_no_dice_about_23_percent_never_end():
    # The standard error is about 0.005.
    cut_off = [state.cut_off for state in finished_games("no-dice", 6000)]
    assert mean(cut_off) == pytest.approx(0.23, abs=0.02)
