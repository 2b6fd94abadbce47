"""The generated menu deck."""

import random
from collections import Counter

import pytest

from rules.checks.variations import random_ruleset
from rules.engine.state import REFEREE
from rules.games.feed_the_beast.game import GAME
from rules.games.feed_the_beast.settings import MENUS
from tests.rules.games.feed_the_beast.positions import STANDARD, steps

TIERS = {row.name: row.tier for row in STANDARD.sheets["foods"]}
ACTIONS = {row.name: row for row in STANDARD.sheets["actions"]}


def deck(ruleset):
    """For each card, its (cost, reward) pairs."""
    rows = [row.model_dump() for row in GAME.generated_sheets(ruleset)["menus"]]
    return [
        [
            (row[f"recipe_{n}"].split(" + "), row[f"reward_{n}"])
            for n in range(1, 5)
            if row[f"recipe_{n}"]
        ]
        for row in rows
    ]


def value(cost):
    return sum(TIERS[food] for food in cost)


@pytest.fixture(scope="module")
def decks():
    return [deck(STANDARD.changed({"layout_seed": seed})) for seed in range(100)]


def test_a_standard_deck_follows_the_plan(decks):
    for cards in decks:
        recipes = [recipe for card in cards for recipe in card]
        assert Counter(TIERS[cost[0]] for cost, _ in recipes) == {1: 40, 2: 9, 3: 5}
        assert sum(reward in TIERS for _, reward in recipes) == 9
        given = Counter(reward for _, reward in recipes)
        for card in cards:
            on_card = [reward for _, reward in card]
            free = [
                row
                for name, row in ACTIONS.items()
                if name not in on_card and given[name] < row.max
            ]
            for cost, reward in card:
                if reward in TIERS:
                    assert TIERS[reward] - value(cost) in (0, 1)
                else:
                    nearest = min(abs(row.value - value(cost)) for row in free)
                    assert abs(ACTIONS[reward].value - value(cost)) <= max(0.75, nearest)


def test_the_share_of_recipes_with_several_foods(decks):
    costs = [cost for cards in decks for card in cards for cost, _ in card]
    for tier, share in ((1, 0.25), (2, 0.125), (3, 0)):
        led = [len(cost) > 1 for cost in costs if TIERS[cost[0]] == tier]
        assert sum(led) / len(led) == pytest.approx(share, abs=0.025)


def test_minimums_are_met_where_there_is_room():
    for seed in range(10):
        cards = deck(STANDARD.changed({"layout_seed": seed, "menus": 40}))
        counts = Counter(reward for card in cards for _, reward in card)
        assert [name for name, row in ACTIONS.items() if counts[name] < row.min] == []


def test_beyond_the_minimums_actions_follow_their_weights():
    flip, trade = ACTIONS["Flip the state"], ACTIONS["Trade a token"]
    rows = [row.model_copy(update={"min": 0, "value": 1}) for row in (flip, trade)]
    cards = deck(
        STANDARD.changed(
            {"menus": 200, "recipes_per_menu": 1, "food_rewards": 0}, {"actions": rows}
        )
    )
    assert sum(card[0][1] == flip.name for card in cards) == pytest.approx(150, abs=18)


def test_any_deck_keeps_its_limits():
    rng = random.Random(1)
    for _ in range(60):
        ruleset = random_ruleset(STANDARD, rng)
        settings, cards = ruleset.settings, deck(ruleset)
        assert [len(card) for card in cards] == [settings.recipes_per_menu] * settings.menus
        asked = Counter(food for card in cards for cost, _ in card for food in cost)
        for tier in (1, 2, 3):
            counts = [asked[food] for food in TIERS if TIERS[food] == tier]
            assert max(counts) - min(counts) <= settings.picker_margin
        given = Counter(reward for card in cards for _, reward in card)
        assert all(given[name] <= row.max for name, row in ACTIONS.items())
        for card in cards:
            actions = [reward for _, reward in card if reward in ACTIONS]
            assert len(actions) == len(set(actions))
            for cost, reward in card:
                assert reward not in cost
                assert max(map(TIERS.get, cost)) == TIERS[cost[0]]
                assert len(cost) <= settings.max_foods
                assert len(cost) == 1 or value(cost) <= settings.max_value


def test_a_frozen_deck_plays_and_prints_the_same():
    text = MENUS.write(GAME.generated_sheets(STANDARD)["menus"])
    frozen = STANDARD.changed({"layout_seed": "fresh"}, {"menus": MENUS.read(text.encode()).rows})
    games = [[state.view(REFEREE) for state in steps(each, 4, 1)] for each in (STANDARD, frozen)]
    assert games[0] == games[1]
    assert list(GAME.faces(frozen)) == list(GAME.faces(STANDARD))
    assert GAME.components(frozen) == GAME.components(STANDARD)


@pytest.mark.parametrize(("layout_seed", "different"), [(7, 1), ("fresh", 5)])
def test_only_a_fresh_layout_changes_with_the_game(layout_seed, different):
    ruleset = STANDARD.changed({"layout_seed": layout_seed})
    states = [next(steps(ruleset, 2, seed)) for seed in range(5)]
    decks = {
        str([[each.costs for each in menu.recipes] for menu in state.menus]) for state in states
    }
    assert len(decks) == different
