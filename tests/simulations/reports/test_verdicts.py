"""What a report leads with."""

import pytest

from simulations.reports.verdicts import headlines
from tests.simulations.lottery import lottery, run
from tests.simulations.market import market, study


def test_a_comparison_leads_with_the_score_where_the_length_stays():
    (headline,) = headlines(*run(market(), market(apple=600), games=300))
    assert headline.startswith("Games of v1 score ")
    assert "no difference" not in headline


def test_a_games_own_metric_leads_where_nothing_else_changed():
    (headline,) = headlines(*run(market(), market(sold_out=0.5), games=300))
    assert headline.startswith("“Games that sold out” is ")


def test_a_large_change_leads_though_a_small_one_is_surer():
    (headline,) = headlines(*run(lottery(), lottery(extra_turns=1, head_start=0.6), games=300))
    assert headline.startswith("“Seat ")
    assert "; games are 1 turn longer" in headline
    assert headline.count("Seat") == 1


@pytest.mark.parametrize(("kind", "options"), [("sweep", {}), ("variations", {"sets": 4})])
def test_a_search_leads_with_what_changed_most(kind, options):
    result = study(kind, market(), 200, vary=["apple=0..900:300"], **options).result
    assert result["leading"] == result["changed"][0] == "score"
    assert result["headlines"][0].startswith("Score: lowest with ")
    assert "luck" not in result["headlines"][0]


def test_sweeps_of_equal_variants_raise_few_false_alarms_in_all():
    results = [
        study("sweep", lottery(), 25, seed=seed, vary=["burn=0..70:10"]).result
        for seed in range(60)
    ]
    # At a true 5%, over 8 of 60 happens once in 400.
    assert sum(bool(each["changed"]) for each in results) <= 8
    quiet = next(each for each in results if not each["changed"])
    assert quiet["headlines"][0].startswith("No figure clearly differs")


@pytest.mark.parametrize("players", [1, 3])
def test_a_ladder_given_strongest_first_still_shows_skill(players):
    found = study("ladder", market(apple=900), 120, players, rungs=["greedy", "random"])
    first, second = found.result["headlines"]
    assert first.startswith("Skill matters")
    assert second.endswith("random is weaker than greedy.")
