"""Teams, co-operative games and draws: in results, in bots' play and in reports."""

import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from frontend.reports import charts, playtest_figures
from rules.bots import bot_named
from rules.bots.playouts import play_out
from rules.engine.rng import seeded
from rules.loading.registry import game_named
from rules.rulesets import preset
from rules.tabletop.course.teams import teams_of
from rules.viewing import events_for, result_of
from simulations import local, wording
from simulations.play.plans import make_plan
from simulations.reports import build, verdicts
from simulations.studies.base import Options
from simulations.studies.ladder import Ladder
from tables.models import Table
from tests.rules.own_games.course import sides
from tests.rules.own_games.course.base import game_of, started
from tests.rules.own_games.folders import rewrite

SEARCHING = ["greedy", "mcts:60"]


def played(rules, bots, seed=1, **more):
    state = started(rules, len(bots), seed, **more)
    play_out(state, [bot_named(name) for name in bots], seeded(seed, 1))
    return result_of(state)


def plan_of(rules, players, bots=("random",), games=200, **more):
    ruleset = preset(game_of(rules, (players, players), **more))
    return make_plan([("mine", ruleset)], players, games, bots)


def report_of(*arguments, **more):
    plan = plan_of(*arguments, **more)
    *_, totals = plan.play(0, plan.seeds)
    return build.reports(plan, totals)[0]


def labels(report):
    return [label for _, label, _, _ in wording.figures(report)]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.integers(0, 3), min_size=2, max_size=5), st.integers(0, 99))
def test_the_teams_with_the_best_mean_score_win_whole(colors, seed):
    teams = [[seat for seat, each in enumerate(colors) if each == color] for color in {*colors}]
    result = played(sides.Gifts, ["random"] * len(colors), seed, teams=teams)
    means = [sum(result["scores"][seat] for seat in team) / len(team) for team in teams]
    best = [team for team, mean in zip(teams, means, strict=True) if mean == max(means)]
    assert result["winners"] == sorted(seat for team in best for seat in team)
    assert result.get("teams") == (sorted(teams) if len(teams) < len(colors) else None)


@pytest.mark.parametrize(
    ("rule", "teams"),
    [
        (2, [[0, 2], [1, 3]]),
        (1, [[0, 1, 2, 3]]),
        (4, []),
        ([(3, 1)], [[0], [1, 3], [2]]),
        (lambda settings, players: [range(1, players)], [[0], [1, 2, 3]]),
    ],
)
def test_teams_are_a_number_or_lists_or_a_function(rule, teams):
    assert teams_of(rule, None, 4) == teams


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ({"teams": 0}, "number of teams from 1"),
        ({"teams": True}, "number of teams from 1"),
        ({"teams": [0, 1]}, "lists of seats"),
        ({"teams": [[0, 2]]}, "seat 2, but the seats are 0 to 1"),
        ({"teams": [[0, 1], [1]]}, "seat 1 twice"),
        ({"draws": True, "metrics": {"draws": "Cards drawn"}}, "rename your own"),
        ({}, "needs draws=True"),
    ],
)
def test_a_wrong_declaration_is_named(more, words):
    with pytest.raises((TypeError, ValueError), match=words):
        played(sides.offering("draw"), ["random"] * 2, **more)


def test_a_game_whose_teams_are_a_lambda_can_be_sent_to_another_process(starter):
    rewrite(starter / "game.py", "state=Draft,", "state=Draft, teams=lambda _, players: 2,")
    copy = pickle.loads(pickle.dumps(preset(game_named("sea-loot"))))
    assert copy.game.teams(copy, 3) == [[0, 2], [1]]


def test_a_winners_team_wins_and_the_log_names_the_teams():
    assert played(sides.offering("lose"), ["random"] * 4, teams=2)["winners"] == [1, 3]
    started(sides.Gifts, 4, events=(events := []), teams=2)
    assert events_for(events, 0, "ABCD")[0]["text"] == "The teams: A and C, against B and D."


def test_a_tie_of_all_is_a_draw_only_in_a_game_that_has_draws():
    shared, drawn = (played(sides.Gifts, ["random"] * 2, draws=each) for each in (False, True))
    assert shared == {"winners": [0, 1], "cut_off": False, "scores": [4, 4], "turns": 8}
    assert drawn == shared | {"winners": [], "draw": True}


@pytest.mark.parametrize("bot", SEARCHING)
@pytest.mark.parametrize("teams", [None, 2])
def test_a_bot_prefers_a_win_to_a_draw_to_no_winner_to_a_loss(bot, teams):
    endings = [([0, 2] if teams else [0], None), ([], True), ([], None)]
    for best, ending in enumerate(endings):
        rules = sides.offering(*sides.Ends.OFFERED[best:])
        for seed in range(4):
            result = played(rules, [bot] * 4, seed, teams=teams, draws=True)
            assert (result["winners"], result.get("draw")) == ending


def test_a_bot_gives_its_points_to_its_team():
    assert played(sides.Gifts, ["greedy"] * 4, teams=2)["scores"] == [2, 2, 2, 2]
    results = [played(sides.Gifts, ["mcts:60", "random"] * 2, seed, teams=2) for seed in range(4)]
    assert all(0 in result["winners"] for result in results)


@pytest.mark.parametrize("teams", [None, 1])
@pytest.mark.parametrize("rules", [sides.Harvest, sides.HarvestForScore])
def test_bots_take_every_common_point_even_if_no_team_is_declared(rules, teams):
    assert played(rules, ["mcts:60"] * 3, teams=teams)["winners"] == [0, 1, 2]
    for seed in range(3):
        assert played(rules, ["greedy"] * 3, seed, teams=teams)["scores"] == [8, 8, 8]


def test_a_tie_in_a_contest_is_no_common_goal():
    state = started(sides.Gifts)
    for points in state.rules.points:
        points.value = 3
    assert state.lead(0) == 0


def test_a_cooperative_report_has_one_win_rate_and_no_contest():
    report = report_of(sides.Harvest, 3, games=600, teams=1)
    won = report["seat_wins"][0]
    assert won["low"] < 37 / 256 < won["high"]
    assert report["seat_wins"] == [won] * 3
    assert [label for label in labels(report) if " win" in label.lower()] == ["The players win"]
    assert not {"ties", "winning_margin", "lead_changes", "comebacks"} & report["metrics"].keys()
    assert "seat_advantage" not in [finding["code"] for finding in report["findings"]]
    assert verdicts.headline(report).startswith("The players win 1")
    assert [bar["label"] for bar in charts.seat_wins_chart([report])] == [
        "The players",
        "Shared losses",
    ]


def test_a_team_report_counts_teams():
    report = report_of(sides.offering("win", "win", "lose"), 4, games=400, teams=2)
    first, second, *_ = wins = [each["value"] for each in report["seat_wins"]]
    assert (wins, first + second) == ([first, second] * 2, pytest.approx(1))
    assert report["metrics"]["ties"]["value"] == 0
    assert {"Seats 1 and 3 win", "Seats 2 and 4 win"} < set(labels(report))
    [message] = [each["message"] for each in report["findings"] if each["code"] == "seat_advantage"]
    assert message.startswith("The teams are not equal: seats 1 and 3 win ")
    assert report["seat_wins"][0]["low"] < 2 / 3 < report["seat_wins"][0]["high"]


def test_fair_teams_raise_no_finding_and_bots_are_rated_by_their_seats():
    report = report_of(sides.Gifts, 4, bots=("greedy", "random"), games=40, teams=2)
    assert "seat_advantage" not in str(report["findings"])
    wins = [report["bot_wins"][bot]["value"] for bot in ("greedy", "random")]
    assert (wins[0] > 0.8, sum(wins)) == (True, pytest.approx(1))


def test_a_draw_is_reported_as_neither_a_win_nor_a_shared_one():
    report = report_of(sides.offering("win", "draw", "lose"), 2, games=300, draws=True)
    draws = report["metrics"]["draws"]
    assert draws["low"] < 1 / 3 < draws["high"]
    assert sum(each["value"] for each in report["seat_wins"]) == pytest.approx(1 - draws["value"])
    assert report["metrics"]["ties"]["value"] == 0


def test_a_cooperative_ladder_gives_each_bot_all_the_seats():
    ladder = Ladder(
        plan_of(sides.Harvest, 3, games=30, teams=1), Options(rungs=["random", "greedy"])
    )
    runs = ladder.stage([])
    for run in runs:
        work = ladder.work(run)
        assert (work.lineups, work.seeds) == (((run["bot"],) * 3,), run["seeds"])
        run["result"] = ladder.result(work, local.play(work, 1))
    assert ladder.conclusion(runs).result["headlines"][0].startswith("Skill matters: greedy")


@pytest.mark.parametrize(
    ("more", "text"),
    [
        ({"draw": True}, "Drawn"),
        ({"teams": [[0, 1]]}, "Lost together"),
        ({"teams": [[0, 1]], "winners": [0, 1]}, "Won together"),
        ({"teams": [[0, 1]], "cut_off": True}, "Cut off"),
    ],
)
def test_a_list_of_tables_words_the_result(more, text):
    result = {"winners": [], "cut_off": False, "scores": None, "turns": 3} | more
    assert Table(size=2, result=result).result_text() == text


def test_peoples_games_are_counted_by_team():
    results = [
        played(sides.offering(how), ["random"] * 4, teams=2) for how in ("win", "win", "lose")
    ]
    rows = playtest_figures.game_rows([Table(size=4, result=each) for each in results], 4, (), None)
    wins = {row["label"]: row["people"]["figure"][0] for row in rows if "win" in row["label"]}
    assert wins == {"Seats 1 and 3 win": "67%", "Seats 2 and 4 win": "33%"}


def test_a_released_game_that_uses_the_new_words_as_its_own_plays_as_it_did():
    """The move and the digest are those of release 58a2cdc."""
    state = started(sides.OwnNames)
    assert state.legal_moves(0) == [209582506902703, 181272972461677]
    play_out(state, [bot_named("random")] * 2, seeded(1, 1))
    assert state.digest() == "1c4ede4c317922a31a356245"
