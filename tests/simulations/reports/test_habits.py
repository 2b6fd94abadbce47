"""What a report says of how its bots play, and of a strategy's lines that do nothing."""

from dataclasses import replace

import pytest

from rules.bots.strategies.lists import read_list
from rules.rulesets import preset, split_reference
from simulations import local
from simulations.play.plans import make_plan
from simulations.play.totals import Totals
from simulations.reports.build import reports


def plan_for(strategy, variant="workshop:deck-builder", games=16):
    ruleset = preset(*split_reference(variant))
    strategies = {"x": read_list(strategy) if isinstance(strategy, str) else strategy}
    return make_plan(
        [("v", ruleset)], ruleset.player_counts()[0], games, ["strategy:x"], strategies=strategies
    )


def play_of(plan):
    return reports(plan, local.play(plan))[0]["play"][0]


def test_it_says_what_is_taken_early_and_late_and_never():
    text = """
        never Buy Tracker
        never Buy Falcon if turn < 30
        Buy Camel if turn < 12
        Buy Falcon
        Play {any}
    """
    said = " ".join(play_of(plan_for(text, games=40))["sentences"])
    early, _, late = said.partition("For “Buy …”, early it favours ")[2].partition("; late, ")
    assert ("Camel" in early, "Falcon" in early) == (True, False), said
    assert "Falcon" in late.partition(".")[0], said
    assert "Tracker" in late.partition("It never takes ")[2].partition(".")[0], said


def test_it_finds_a_habit_without_cards_and_none_in_random_play():
    first = play_of(plan_for("Mark b2", "workshop:tic-tac-toe", 100))["sentences"]
    assert first == ["For “Mark …”, early it favours b2."]
    aimless = play_of(plan_for(lambda sees, moves: moves, "workshop:tic-tac-toe", 200))
    assert aimless["sentences"] == ["These games show no clear habit in which moves it takes."]


def test_watching_changes_no_game_and_any_split_gives_the_same_words():
    plan = replace(plan_for("Buy {dearest} if times < 2\nPlay Zebra", games=6), habit_games=4)
    whole, parts = local.play(plan), Totals()
    for first, count in ((3, 3), (0, 1), (1, 2)):
        parts.merge(Totals.from_data(list(plan.play(first, count))[-1].to_data()))
    assert reports(plan, parts)[0]["play"] == reports(plan, whole)[0]["play"]
    unwatched = local.play(replace(plan, habit_games=0))
    assert unwatched.variants[0].columns == whole.variants[0].columns


def test_a_line_that_does_nothing_is_told_with_the_likely_name():
    play = play_of(plan_for("Buy Camle\nBuy Horse if my mile > 3\nPlay {any}\nPlay Salt", games=2))
    assert [(each["line"], each["message"]) for each in play["remarks"]] == [
        (1, 'No move on offer ever matched “Buy Camle”. Did you mean "Buy Camel"?'),
        (2, 'It saw no number “my mile”, which therefore counted as 0. Did you mean "my miles"?'),
        (4, "“Play Salt” was never used: other lines always came first."),
    ]
    assert [each["uses"] > 0 for each in play["lines"]] == [False, False, True, False]


def test_a_number_that_a_function_misspells_is_told():
    play = play_of(plan_for(lambda sees, moves: moves[int(sees["my mile"])], games=1))
    assert 'Did you mean "my miles"?' in play["remarks"][0]["message"]


@pytest.mark.slow
def test_many_cards_are_named_by_the_column_that_explains_the_choices():
    plan = plan_for("Play the {suit = hearts}", "workshop:whist", 20)
    assert "it favours suit hearts" in play_of(plan)["sentences"][0]
