"""A card's strength as a figure: in sweeps, as a target, and in comparisons."""

import re
from dataclasses import replace

import pytest

from rules.problems import Refused
from simulations import local
from simulations.balance.card_plans import CardPlan
from simulations.play.metrics import read_targets
from simulations.play.named_cards import Card
from simulations.play.plans import make_plan
from simulations.play.totals import Totals
from simulations.studies import Options, make_study
from tests.simulations.studies.bazaar import CARDS, RULES, bazaar

BAZAAR = bazaar()
DEAR = bazaar(CARDS.replace("Dragon,2", "Dragon,6"))


def ask(kind, *rulesets, bot="greedy", games=120, **options):
    plan = make_plan([(f"v{n}", each) for n, each in enumerate(rulesets, 1)], 2, games, [bot])
    return local.carry_out(make_study(kind, replace(plan, watched=0), Options(**options)))


@pytest.mark.slow
def test_a_sweep_says_where_a_card_becomes_ordinary_and_where_nobody_takes_it():
    result = ask("sweep", BAZAAR, vary=["cards.Dragon.cost=2,3,6,7"]).result
    levels = [each["level"] for each in result["card"]["points"]]
    assert levels == ["strong", "strong", "ordinary", "unused"]
    assert result["headlines"][0].startswith("Dragon becomes ordinary at cost 6: its strength is ")
    assert "strong at 2 and 3; ordinary at 6; hardly ever taken at 7." in result["headlines"][1]
    assert (result["best"]["values"], result["best"]["verdict"]) == (
        {"cards.Dragon.cost": 6},
        "met",
    )
    taken = [each["figures"].get("cards.Dragon.taken") for each in result["trials"]]
    assert (taken[0]["value"] > 0.9, taken[3]) == (True, None)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("vary", "start", "changes"),
    [
        ("cards.Mouse.cost=1,2", "Mouse is ordinary at today's cost of 1", 0),
        ("cards.Dragon.cost=2,7", "Dragon stops being strong at cost 7, but there it is hardly", 1),
        ("cards.Dragon.cost=1,2", "Dragon is ordinary at no cost that was tried.", None),
    ],
)
def test_a_sweep_that_finds_no_better_value_says_so(vary, start, changes):
    result = ask("sweep", BAZAAR, games=60, vary=[vary]).result
    assert result["headlines"][0].startswith(start)
    assert (result["best"] and result["best"]["changes"]) == changes


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["sweep", "tune"])
def test_of_the_values_on_target_one_that_is_still_taken_wins(kind):
    asked = {"vary": ["cards.Dragon.cost=7,6,2"], "targets": ["cards.dragon.strength=0%..12%"]}
    best = ask(kind, BAZAAR, **asked).result["best"]
    assert (best["values"], best["verdict"]) == ({"cards.Dragon.cost": 6}, "met")
    assert best["targets"][0]["metric"] == "cards.Dragon.strength"


def test_a_plain_report_measures_the_card_of_a_target():
    [report] = ask("simulation", BAZAAR, games=40, targets=["cards.Dragon.strength=0..5%"]).reports
    assert report["targets"][0]["verdict"] == "missed"
    assert report["targets"][0]["value"] == report["metrics"]["cards.Dragon.strength"]["value"]
    assert report["findings"][0]["message"].startswith("Strength of Dragon: ")


@pytest.mark.slow
def test_a_game_for_one_is_judged_by_its_score():
    solo = bazaar(rules=RULES.replace("seats(2)", "seats(1)"))
    plan = make_plan([("solo", solo)], 1, 60, ["greedy"])
    study = make_study("sweep", plan, Options(vary=["cards.Dragon.cost=2,6"]))
    card = local.carry_out(study).result["card"]
    assert (card["share"], card["ordinary_at"]) == (False, 6)
    # Rolls of 2 to 6 gain 4, 3, 2, 1 and 1 over the next best card, in each of four turns.
    strength = card["points"][0]["strength"]
    assert strength["low"] < 4 * 11 / 6 < strength["high"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cards.Dragn.strength=0..0.1", 'Did you mean "Dragon"?'),
        ("cards.Dragon.cost=3", "Write cards.Dragon.strength or cards.Dragon.taken."),
        ("tiles.Dragon.strength=0..0.1", "as cards.Dragon.strength"),
        ("cards.Dragon.strength=0..5", "is a share"),
        ("cards.Dragon.taken=-5%..5%", "is a share"),
    ],
)
def test_a_wrong_target_is_refused(text, message):
    with pytest.raises(Refused, match=re.escape(message)):
        read_targets([text], BAZAAR.game, 2, [BAZAAR])


def test_a_strength_that_may_be_0_meets_a_target_from_0():
    [target] = read_targets(["cards.Dr. Owl.strength = 0% .. 5%"], BAZAAR.game, 2, [BAZAAR])
    ends = [(-0.02, 0.02), (-0.02, 0.06), (-0.09, -0.01)]
    verdicts = [target.verdict({"low": low, "high": high}) for low, high in ends]
    assert verdicts == ["met", "unclear", "missed"]


def test_any_split_of_the_seeds_gives_the_same_strengths():
    plan = make_plan([("a", BAZAAR), ("b", DEAR)], 2, 30)
    plan, parts = CardPlan.of(plan, [Card("cards", "Dragon")], sample=20), Totals()
    for first, count in ((17, 13), (0, 17)):
        parts.merge(Totals.from_data([*plan.play(first, count)][-1].to_data()))
    for variant, whole in enumerate(local.play(plan).variants):
        [found] = plan.strengths(variant, whole)
        assert (found["games"], [found]) == (20, plan.strengths(variant, parts.variants[variant]))


def test_a_comparison_leads_with_the_card_that_changed(trainings):
    found = ask("simulation", BAZAAR, DEAR, bot="learned")
    assert found.result["headlines"][0].startswith("Dragon (cost 2 → 6): its strength is ")
    [card] = found.result["changed_cards"][0]["cards"]
    assert card["before"]["strength"]["low"] > card["after"]["strength"]["high"]
    assert card["before"]["uses"]["low"] > card["after"]["uses"]["high"]


def test_added_and_removed_cards_lead_and_a_new_text_is_no_change():
    cards = CARDS.replace("Dragon", "Imp").replace("Gain 1.", "Squeak.").replace("Bear,5", "Bear,1")
    result = ask("simulation", BAZAAR, bazaar(cards), bot="random").result
    kinds = [(each["name"], each["kind"]) for each in result["changed_cards"][0]["cards"]]
    assert kinds == [("Imp", "added"), ("Dragon", "removed"), ("Bear", "changed")]
    assert result["headlines"][0].startswith(
        "Of 3 changed cards, this one moved most. Imp is added"
    )
    assert ask("simulation", BAZAAR, bazaar(CARDS.replace("Gain", "Get")), games=2).result == {}


def test_a_candidates_fault_does_not_end_a_search_on_the_command_line(trainings):
    faulty = bazaar(CARDS.replace("+= 6", "+= 12 // 2"))
    for bot in ("random", "learned"):
        asked = {"vary": ["cards.Dragon.effect#2=0,4"], "games": 30, "bot": bot}
        first, second = ask("sweep", faulty, **asked).result["trials"]
        assert ("column effect" in first["refused"], "figures" in second) == (True, True)


def test_a_card_that_nobody_can_choose_is_not_called_ordinary():
    result = ask("sweep", BAZAAR, bot="random", games=10, vary=["cards.Dragon.cost=7,8"]).result
    assert (result["best"], "card" in result) == (None, False)
    assert result["notes"] == [
        "The strength of Dragon cannot be measured, and counts as 0: no bot could choose it, and "
        "no seat saw it dealt."
    ]
