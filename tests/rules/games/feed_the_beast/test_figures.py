"""The designer's story, and how well the bots play."""

import json
import subprocess
import sys

import pytest

from rules.bots import bot_named
from rules.bots.playouts import play_out
from rules.engine.rng import BOT_STREAM, seeded
from tests.rules.games.feed_the_beast.positions import STANDARD


def test_the_drafts_retell_the_designers_story():
    drafts = [f"feed-the-beast:draft-{name}" for name in ("1", "2", "final")]
    options = ["--players", "4", "--games", "2000", "--seed", "1", "--workers", "1", "--json"]
    output = subprocess.check_output(
        [sys.executable, "-m", "playbench", "compare", *drafts, *options]
    )
    reports = json.loads(output)["variants"]
    endless = [any(each["code"] == "endless_games" for each in r["findings"]) for r in reports]
    assert endless == [True, False, False]
    first, second, final = (report["metrics"]["right_food_share"] for report in reports)
    assert first["high"] + 0.2 < final["low"] < final["high"] < second["low"]
    assert reports[2]["cut_off"]["high"] < 0.005


def wins_against_three_random_bots(name, seeds):
    setup, wins = STANDARD.prepare(4), 0
    for index in range(seeds):
        for own in range(4):
            state = setup.start(seeded(1, index), None)
            bots = [bot_named(name if seat == own else "random") for seat in range(4)]
            play_out(state, bots, seeded(1, index, BOT_STREAM))
            wins += own in state.outcome().winners
    return wins / (4 * seeds)


@pytest.mark.slow
def test_mcts_beats_random_bots_more_often_than_greedy_does():
    # They win about 93% and 86%; the standard error of the gap is under 3 points here.
    assert (
        wins_against_three_random_bots("mcts:200", 40)
        > wins_against_three_random_bots("greedy", 100)
        > 0.5
    )
