"""Rates are counted over fixed seeds. Their bounds allow three standard errors of the count."""

import json
import math
from collections import Counter

import numpy as np
import pytest
from scipy.stats import binom

from rules.loading.registry import game_named
from rules.rulesets import preset
from simulations import wording
from simulations.play.tallies import Moments
from simulations.reports import estimates, verdicts
from tests.simulations.lottery import (
    MEAN_TURNS,
    MEDIAN_TURNS,
    PLAY_METRICS,
    RARE,
    covers,
    lottery,
    report,
    run,
)
from tests.toy_games import SEALED_BID


@pytest.fixture(scope="module")
def many_reports():
    ruleset = lottery(head_start=0.2)
    return [report(ruleset, players=4, games=150, seed=seed) for seed in range(600)]


@pytest.mark.parametrize(
    ("name", "truth", "most"),
    [
        ("turns", MEAN_TURNS, 0.977),
        ("third", 1 / 3, 0.977),
        # Intervals on counts are exact, and so err on the wide side.
        ("seat_wins.0", 0.4, 0.99),
        ("seat_wins.3", 0.2, 0.99),
        ("median_turns", MEDIAN_TURNS, 0.995),
        ("rare", RARE, 0.999),
    ],
)
def test_intervals_cover_the_truth_95_times_in_100(many_reports, name, truth, most):
    hits = [
        covers(estimate, truth)
        for each in many_reports
        for found, _, _, estimate in wording.figures(each)
        if found == name
    ]
    assert len(hits) == 600
    assert 0.923 <= np.mean(hits) <= most


@pytest.mark.parametrize("games", [1, 5, 30, 300])
@pytest.mark.parametrize("truth", [0.003, 0.1, 0.5])
def test_a_shares_exact_coverage(games, truth):
    found = (estimates.share(Moments.of(1.0 * (np.arange(games) < k))) for k in range(games + 1))
    hits = [wins for wins, estimate in enumerate(found) if covers(estimate, truth)]
    assert binom.pmf(hits, games, truth).sum() >= 0.95


def long_tail_coverage(interval, games):
    samples = np.random.default_rng(1).lognormal(3, 1, (2000, games)).round(1)
    return np.mean([covers(interval(Moments.of(each)), math.exp(3.5)) for each in samples])


def test_a_long_tail_of_lengths_is_allowed_for():
    assert 0.935 <= long_tail_coverage(estimates.skewed_mean, 100) <= 0.975


def test_under_100_games_it_is_only_nearer_the_mark_than_t_and_the_report_says_so():
    plain = long_tail_coverage(estimates.mean, 30)
    assert long_tail_coverage(estimates.skewed_mean, 30) > plain + 0.03
    assert "too narrow" in report(lottery(), games=99)["notes"][-1]
    assert "too narrow" not in report(lottery(), games=100)["notes"][-1]


def test_the_medians_interval_is_the_narrowest_that_covers():
    for seeds in range(6, 80):
        estimate = estimates.median(Counter(range(1, seeds + 1)), seeds)
        low = estimate["low"]
        assert estimate["high"] == seeds + 1 - low
        assert binom.cdf(low - 1, seeds, 0.5) <= 0.025 < binom.cdf(low, seeds, 0.5)


def test_no_stall_in_300_games_still_allows_one_percent():
    found = report(lottery(), games=300)
    assert found["cut_off"] == {"value": 0, "low": 0, "high": pytest.approx(0.0122, abs=1e-4)}
    assert "0.0% (0.0 to 1.2) are cut off" in verdicts.headline(found)


def test_a_few_games_that_agree_are_no_certainty():
    assert estimates.mean(Moments.of(np.array([6.0, 6.0])))["low"] is None
    assert estimates.mean(Moments.of(np.full(20, 6.0))) == {"value": 6, "low": 6, "high": 6}


@pytest.mark.parametrize("games", [1, 2, 3])
def test_tiny_runs_are_sane(games):
    duel = game_named("shape-duel")
    reports, differences = run(preset(duel), preset(duel, "no-dice"), games=games)
    json.dumps([reports, differences], allow_nan=False)
    assert {each["verdict"] for each in differences} == {"unclear"}
    for each in reports:
        assert "next to nothing" in each["notes"][-1]
        for _, _, share, estimate in wording.figures(each):
            if share or estimate["low"] is not None:
                assert estimate["low"] < estimate["high"]
                assert covers(estimate, estimate["value"])
    assert "no clear amount" in verdicts.headlines(reports, differences)[0]
    assert all(cells[0]["value"] for _, cells in wording.comparison_rows(reports, differences)[:3])


def test_cut_off_games_count_at_the_limit_and_win_nothing():
    found = report(lottery(stalls=0.5, turn_limit=500), games=2000)
    cut_off = found["cut_off"]["value"]
    assert covers(found["cut_off"], 0.5)
    assert covers(found["metrics"]["turns"], (500 + MEAN_TURNS) / 2)
    assert found["lengths"][-1] == [500, round(2000 * cut_off)]
    assert sum(seat["value"] for seat in found["seat_wins"]) == pytest.approx(1 - cut_off)
    assert "limit of 500" in found["notes"][0]


def test_a_shared_win_is_split_and_only_a_game_that_scores_has_a_score():
    found = report(preset(SEALED_BID).changed({"rounds": 1}), players=3, games=30)
    assert [seat["value"] for seat in found["seat_wins"]] == [1 / 3] * 3
    assert (found["moves"], found["metrics"]["score"]["value"]) == (90, 1)
    assert report(lottery(), games=30)["metrics"].keys() == {
        "turns",
        "rare",
        "third",
        *PLAY_METRICS,
    }


@pytest.mark.parametrize(
    ("estimate", "share", "text"),
    [
        ((56.512, 55.81, 57.2), False, "56.5 (55.8 to 57.2)"),
        ((1234.5, 1200.1, 1269.9), False, "1,234 (1,200 to 1,270)"),
        ((0.2412, 0.2381, 0.2443), True, "24.1% (23.8 to 24.4)"),
        ((0, 0, -math.log(0.025) / 1e8), True, "0.000000% (0.000000 to 0.000004)"),
        ((3.0, None, None), False, "3 (too few games for an interval)"),
    ],
)
def test_a_figure_has_the_digits_that_its_interval_warrants(estimate, share, text):
    assert wording.figure(dict(zip(("value", "low", "high"), estimate, strict=True)), share) == text


def test_a_differences_interval_is_never_rounded_onto_zero():
    difference = {"value": -0.075, "low": -0.144, "high": -0.003}
    assert wording.figure(difference, True, True) == "-7.5 points (-14.4 to -0.3)"
