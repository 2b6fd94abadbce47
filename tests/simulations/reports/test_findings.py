"""Rates are counted over fixed seeds. Their bounds allow three standard errors of the count."""

import pytest

from rules.engine.rng import seeded
from simulations.downloads.replays import moves_of
from simulations.play.plans import MAX_GAMES, make_plan
from tests.simulations.lottery import codes, lottery, report
from tests.simulations.market import market, study


@pytest.fixture(autouse=True)
def no_check_of_the_bots(monkeypatch):
    """It would take most of these tests' time, and has its own."""
    monkeypatch.setattr("simulations.reports.trust.LEAST_GAMES", MAX_GAMES)


def rate(code, ruleset, runs, **options):
    return sum(code in codes(report(ruleset, seed=seed, **options)) for seed in range(runs)) / runs


@pytest.mark.slow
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


def shown(code, ruleset, **options):
    """A finding's message, and the end of the game that it links to."""
    [found] = study("simulation", ruleset, 600, **options).reports
    [finding] = [each for each in found["findings"] if each["code"] == code]
    plan, game = make_plan([("v", ruleset)]), finding["example"]["game"]
    state = ruleset.prepare(2).start(seeded(1, game), None)
    for move in moves_of(plan, 0, game, 0):
        state.apply(state.seat, move)
    return finding["message"], state


def test_a_sound_game_seldom_has_any_finding():
    found = [codes(report(market(), games=100, seed=seed)) for seed in range(60)]
    assert sum(map(bool, found)) <= 8
    assert {code for each in found for code in each} <= {"seat_advantage"}


def test_a_component_that_goes_with_winning_is_named_with_a_game_that_it_won():
    message, state = shown("goes_with_winning", market(apple=500))
    assert message.startswith("Apple goes with winning. Seats that use Apple win")
    assert state.taken[state.winners()[0]] == 0


def test_a_component_that_nobody_uses():
    message, state = shown("unused_component", market(figs=False))
    assert message.startswith("No seat ever used the good Figs, though it showed up in 600 games.")
    assert "no verdict" in message
    assert 5 not in state.taken
    assert "into play: Eggs and Figs." in shown("unused_component", market(on_offer=4))[0]
    assert "unused_component" not in codes(report(market(figs=False), games=30))


def test_too_few_real_choices():
    assert "100.0% (99.3 to 100.0) of moves" in shown("few_choices", market(on_offer=1))[0]


def test_a_supply_that_runs_out():
    message, state = shown("supply_runs_out", market(sold_out=0.05))
    assert "Games that sold out" in message
    assert state.sold_out


def test_an_endless_game_is_the_one_linked():
    assert shown("endless_games", lottery(stalls=0.05))[1].cut_off


def test_a_target_is_missed_only_where_the_whole_interval_is():
    message, state = shown("off_target", market(), targets=["score=600..700"])
    assert "below your target of 600 to 700" in message
    assert sum(state.points) < 100
    targets = ["score=400..600", "seat_wins.0=0..50%", "comebacks=90%"]
    [found] = study("simulation", market(), 600, targets=targets).reports
    assert [each["verdict"] for each in found["targets"]] == ["met", "unclear", "missed"]
