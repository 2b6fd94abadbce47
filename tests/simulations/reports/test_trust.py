"""A report says how far its bots can be trusted, and which findings need weak play."""

import pytest

import playbench
from frontend.reports.report_files import report_file
from rules.loading.registry import game_named
from rules.rulesets import preset
from simulations import local
from simulations.play.plans import make_plan
from simulations.reports.advice import finding_text
from simulations.reports.build import reports
from simulations.reports.trust import checked
from simulations.studies.base import Conclusion
from tests.simulations.games.partners import game as partners
from tests.simulations.market import market, study


def test_unequal_seats_at_tic_tac_toe_need_weak_play():
    report = playbench.simulate("workshop:tic-tac-toe", games=300)
    [finding] = report["findings"]
    assert (report["trust"]["verdict"], report["trust"]["offer"]) == ("weak", "learned")
    assert finding["check"]["verdict"] == "weak_play"
    page = report_file("Noughts", Conclusion([report]), [])
    assert "are drawn" in page
    assert "--bots learned" in page


@pytest.mark.slow
def test_a_fault_of_the_rules_holds_for_stronger_play_however_the_run_is_split():
    [report] = study("simulation", market(sold_out=0.5), 300).reports
    assert [each["check"]["verdict"] for each in report["findings"]] == ["holds"]
    one, two = (playbench.simulate("workshop:tic-tac-toe", games=9000, workers=n) for n in (1, 2))
    assert (one["trust"], one["findings"]) == (two["trust"], two["findings"])


@pytest.mark.slow
def test_random_bots_are_far_from_good_play_in_a_deck_builder():
    trust = playbench.simulate("workshop:deck-builder", games=300)["trust"]
    assert (trust["verdict"], trust["offer"]) == ("weak", "learned")


@pytest.mark.slow
def test_a_rival_that_does_no_better_is_not_called_stronger_play():
    report = playbench.simulate("workshop:crazy-eights", games=1000)
    assert report["trust"]["stronger"]["verdict"] not in ("weak", "beatable")
    [finding] = report["findings"]
    assert "Stronger" not in finding_text(finding)


def test_a_target_for_a_team_mate_is_looked_at_again_by_its_team():
    teams = preset(partners.GAME).changed({"sides": 2, "declared": True})
    [report] = study("simulation", teams, 100, targets=["seat_wins.2=0%..1%"]).reports
    assert "“Seats 1 and 3 win” is " in report["findings"][0]["check"]["message"]


def test_a_small_run_and_a_game_without_choices_say_just_that():
    [small], [forced] = (study("simulation", market(on_offer=n), 30).reports for n in (6, 1))
    assert "too small to check" in small["trust"]["message"]
    assert forced["trust"]["verdict"] == "no_choices"


def test_a_game_whose_own_code_is_very_slow_is_not_checked():
    plan = make_plan([("Noughts", preset(game_named("workshop"), "tic-tac-toe"))], games=100)
    [report] = reports(plan, local.play(plan))
    slow = checked(plan, 0, report | {"seconds": report["moves"] / 100})
    assert (slow["trust"]["verdict"], slow["trust"]["stronger"]) == ("unchecked", None)
