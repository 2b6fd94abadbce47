"""Rates are counted over fixed seeds. Their bounds allow three standard errors of the count."""

import pytest

from tests.statistics.lottery import codes, lottery, report


def rate(code, ruleset, runs, **options):
    return sum(code in codes(report(ruleset, seed=seed, **options)) for seed in range(runs)) / runs


@pytest.mark.parametrize(("players", "stalls"), [(2, 0), (4, 0), (4, 0.3)])
def test_a_fair_game_seldom_has_a_seat_advantage(players, stalls):
    assert rate("seat_advantage", lottery(stalls=stalls), 400, players=players, games=100) <= 0.083


def test_a_planted_advantage_is_found():
    planted = lottery(head_start=0.1)
    assert rate("seat_advantage", planted, 30, players=4, games=1000) >= 0.9
    (finding,) = report(planted, players=4, games=1000)["findings"]
    assert "seat 1 wins 3" in finding["message"]


def test_endless_games_are_reported_once_they_clearly_pass_one_percent():
    (finding,) = report(lottery(stalls=0.2), games=500)["findings"]
    assert finding["code"] == "endless_games"
    assert "after 1,000 turns" in finding["message"]
    assert rate("endless_games", lottery(stalls=0.005), 50, games=300) == 0


def test_a_game_that_nobody_ever_wins_favours_no_seat():
    assert codes(report(lottery(stalls=1), games=50)) == ["endless_games"]
