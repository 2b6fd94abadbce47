import pytest

from rules.loading.registry import game_named
from rules.rulesets import preset
from simulations import local
from simulations.play.plans import make_plan
from simulations.reports import build


def report(games, **settings):
    ruleset = preset(game_named("shape-duel")).changed(settings)
    plan = make_plan([("duel", ruleset)], 4, games)
    return build.reports(plan, local.play(plan))[0]


def test_the_figures_follow_from_the_deal():
    """Twelve of 27 cards are dealt, three to each of four seats, and one seat wins."""
    found = report(3000)
    cards, won = found["components"], 1 - found["cut_off"]["value"]
    assert sum(card["uses"]["value"] for card in cards) == pytest.approx(12)
    winning = sum(card["wins"]["value"] * card["used"]["value"] for card in cards)
    assert winning == pytest.approx(3 * won)
    covered = [card["shows_up"]["low"] < 12 / 27 < card["shows_up"]["high"] for card in cards]
    assert sum(covered) >= 24
    assert all(card["points"] is None for card in cards)


def test_a_card_never_seen_in_a_short_run_may_still_be_used():
    cards = report(1, stack_size=1)["components"]
    unseen = next(card for card in cards if not card["used"]["value"])
    assert (unseen["wins"], unseen["uses"]["high"] > 0.9) == (None, True)
