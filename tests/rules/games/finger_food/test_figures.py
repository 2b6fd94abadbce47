"""What a report adds up to, and how well the bots play."""

import pytest

from simulations import local
from simulations.play.plans import make_plan
from simulations.reports import build
from tests.rules.games.finger_food.positions import STANDARD


def report(ruleset, games, bots):
    plan = make_plan([("food", ruleset)], 2, games, bots)
    return build.reports(plan, local.play(plan))[0]


def test_points_and_picks_by_type_add_up_to_the_game():
    found = report(STANDARD, 1, ["random"])
    types = [each for each in found["components"] if each["points"]]
    assert sum(each["uses"]["value"] for each in types) == 20
    points = sum(each["uses"]["value"] * each["points"]["value"] for each in types)
    assert points == pytest.approx(2 * found["metrics"]["score"]["value"], abs=1e-3)


def test_search_beats_random_play():
    assert report(STANDARD, 30, ["mcts:200", "random"])["bot_wins"]["mcts:200"]["value"] >= 0.8
