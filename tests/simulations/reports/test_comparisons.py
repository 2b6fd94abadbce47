"""Rates are counted over fixed seeds. Their bounds allow three standard errors of the count."""

import statistics

import pytest

from rules.loading.registry import game_named
from rules.rulesets import preset
from simulations import wording
from simulations.reports.verdicts import headlines
from tests.simulations.lottery import PLAY_METRICS, covers, lottery, run
from tests.toy_games import HIGH_CARD


def verdicts(differences):
    return {each["metric"]: each["verdict"] for each in differences if each["verdict"] != "unclear"}


def test_a_variant_against_itself_gives_no_verdict():
    duel = preset(game_named("shape-duel"))
    reports, differences = run(duel, duel, games=2000)
    assert {(each["value"], each["verdict"]) for each in differences} == {(0, "unclear")}
    assert headlines(reports, differences)[0].count("(0.") == 2


@pytest.mark.slow
def test_48_comparisons_of_equal_variants_raise_few_false_alarms_in_all():
    variants = [lottery(burn=7 * index) for index in range(5)]
    runs = [run(*variants, players=4, games=60, seed=seed)[1] for seed in range(200)]
    assert len(runs[0]) == 48
    assert sum(bool(verdicts(differences)) for differences in runs) / len(runs) <= 0.096


def test_more_comparisons_widen_each_interval():
    pair = [lottery(), lottery(burn=7)]
    few, many = (run(*each, games=200)[1][0] for each in (pair, pair + [lottery()] * 8))
    assert few["value"] == many["value"]
    assert many["low"] < few["low"] < few["high"] < many["high"]


def test_planted_differences_are_found_each_against_the_first():
    variants = lottery(extra_turns=5), lottery(burn=7), lottery(extra_turns=5, head_start=0.2)
    reports, differences = run(*variants, games=2000)
    shorter, uneven = ([each for each in differences if each["variant"] == n] for n in (1, 2))
    # The one decision of a lottery is spread over fewer turns.
    assert verdicts(shorter) == {"turns": "lower", "choices": "higher"}
    assert covers(shorter[0], -5)
    assert verdicts(uneven) == {"seat_wins.0": "higher", "seat_wins.1": "lower"}
    assert "turns shorter" in headlines(reports, differences)[0]


def test_pairing_by_seed_finds_what_the_variants_own_intervals_hide():
    reports, differences = run(lottery(), lottery(extra_turns=1), games=50)
    assert covers(reports[0]["metrics"]["turns"], reports[1]["metrics"]["turns"]["value"])
    assert verdicts(differences) == {"turns": "higher", "choices": "lower"}


def test_the_cut_off_share_stands_beside_a_change_of_length():
    reports, differences = run(lottery(), lottery(stalls=1), games=300)
    (headline,) = headlines(reports, differences)
    assert "turns longer" in headline
    assert headline.partition(" Also, ")[0].endswith(
        "those of v0. The share cut off is 100.0% (98.8 to 100.0), against 0.0% (0.0 to 1.2)."
    )


def test_two_games_are_compared_in_what_both_have():
    reports, differences = run(preset(HIGH_CARD), lottery(), games=50)
    names = [each["metric"] for each in differences]
    assert names == ["turns", "cut_off", "seat_wins.0", "seat_wins.1", *PLAY_METRICS]
    rows = dict(wording.comparison_rows(reports, differences))
    assert rows["Cards played"][1] == {"missing": "not measured"}


@pytest.mark.slow
def test_unclear_says_how_many_more_games_would_tell_and_they_do():
    """A difference of 3 turns in a spread of 27.6 is found four times in five with 1,100 games."""
    pair = lottery(), lottery(burn=7, extra_turns=3)
    firsts = [run(*pair, games=400, seed=seed)[1][0] for seed in range(40)]
    near = [e for e in firsts if e["verdict"] == "unclear" and abs(e["value"] - 3) < 0.5]
    games = 400 + int(statistics.median(each["more_games"] for each in near))
    told = [run(*pair, games=games, seed=seed)[1][0]["verdict"] for seed in range(100, 140)]
    assert 0.6 <= told.count("higher") / len(told) <= 0.98
    assert all(each["more_games"] is None for each in firsts if each["verdict"] != "unclear")
