"""Strategies and bots against each other, with rivals, in teams, and together."""

from collections import Counter

import pytest

from rules.bots.strategies.lists import read_list
from rules.problems import Refused
from rules.rulesets import preset
from simulations import local
from simulations.play.plans import make_plan
from simulations.reports import play_wording, standings
from simulations.studies import Options, make_study
from simulations.studies.tournament import TOGETHER, UNDECLARED, shared_seats
from tests.simulations.games.manors import game as manors
from tests.simulations.games.partners import game as partners

STRATEGIES = {
    "all": read_list("Take {highest}"),
    "none": read_list("Take {lowest}"),
    "twin": read_list("Take 1"),
    "idle": read_list("Take 1\n" * 30),
}
ENTRANTS = ["strategy:none", "random", "strategy:all"]


def held(ruleset, entrants=ENTRANTS, games=60):
    plan = make_plan([("v", ruleset)], None, games, strategies=STRATEGIES)
    return local.carry_out(make_study("tournament", plan, Options(entrants=entrants))).result


def of_sides(sides, declared=True):
    return preset(partners.GAME).changed({"sides": sides, "declared": declared})


@pytest.mark.parametrize(
    "sides", [[[0], [1]], [[0], [1], [2]], [[0, 2], [1, 3]], [[0], [1, 2, 3]], [[0, 3], [1], [2]]]
)
def test_each_has_each_seat_equally_often_and_teams_are_one_bots(sides):
    lineups = shared_seats("ab", sides)
    assert all(
        set(Counter(seat).values()) == {len(lineups) // 2} for seat in zip(*lineups, strict=True)
    )
    assert all(len({lineup[seat] for seat in side}) == 1 for lineup in lineups for side in sides)
    assert all(set(lineup) == {"a", "b"} for lineup in lineups)


@pytest.mark.parametrize("sides", [1, 2, 4])
def test_the_better_strategy_comes_first(sides):
    result = held(of_sides(sides, declared=sides < 4))
    assert [each["bot"] for each in result["standings"]] == ENTRANTS[::-1]
    assert result["headlines"][0].startswith("The strongest is all: it ")
    assert (result["alone"], result["share"]) == (sides == 1, True)
    pairs = standings.by_pair(result)
    assert pairs["strategy:all", "strategy:none"]["value"] == 1
    assert pairs["strategy:none", "strategy:all"]["verdict"] == "lower"
    assert [each["bot"] for each in result["play"]] == ["strategy:all", "strategy:none"]


def test_equals_are_not_told_apart():
    result = held(of_sides(2), ["strategy:all", "strategy:twin"])
    assert {(each["value"], each["verdict"]) for each in result["meetings"]} == {(0.5, "unclear")}
    assert result["headlines"][1] == "These games cannot tell it from twin."


def test_many_idle_lines_do_not_bury_the_answer():
    result = held(of_sides(2), ["strategy:idle", "random"], games=4)
    *first, rest = play_wording.remarks([], result)
    assert [each.partition(":")[0] for each in first] == [f"idle, line {n}" for n in (2, 3, 4)]
    assert rest.startswith("idle has 26 more such remarks, on lines 5, 6, ")
    assert len(result["play"][0]["remarks"]) == 29


def test_teams_that_are_not_declared_are_warned_of():
    assert UNDECLARED in held(of_sides(2, declared=False), games=8)["headlines"]
    assert held(of_sides(1, declared=False), games=8)["headlines"] == [TOGETHER]


def test_a_circle_is_named():
    wins = {"value": 0.9, "low": 0.8, "high": 1, "verdict": "higher"}
    losses = {"value": 0.1, "low": 0, "high": 0.2, "verdict": "lower"}
    meetings = [{"bot": a, "against": b} | wins for a, b in ("ab", "bc", "ca")]
    meetings += [{"bot": b, "against": a} | losses for a, b in ("ab", "bc", "ca")]
    result = {"alone": False, "share": True, "meetings": meetings}
    result["standings"] = standings.ranked("abc", meetings)
    assert standings.headlines(result)[-1].endswith("a beats b, which beats c, which beats a.")


@pytest.mark.slow
def test_a_python_games_own_strategies_play():
    result = held(preset(manors.GAME), ["random", "strategy:big-money"], games=16)
    assert result["standings"][0]["beats"] == ["random"]
    assert held(preset(manors.GAME), ["random", "strategy:dearest"], games=2)["play"][0]["moves"]


@pytest.mark.parametrize(
    ("entrants", "words"),
    [
        (["random"], "2 to 8 different"),
        (["random", "random"], "2 to 8 different"),
        (["random", "all"], 'Did you mean "strategy:all"'),
        (["random", "strategy:al"], 'Did you mean "strategy:all"'),
    ],
)
def test_bad_entrants_are_refused(entrants, words):
    with pytest.raises(Refused, match=words):
        held(of_sides(2), entrants)
