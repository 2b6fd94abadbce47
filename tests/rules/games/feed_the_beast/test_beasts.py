"""Each beast's rule, states, recipe, fury and fail condition."""

import pytest

from rules.games.feed_the_beast.moves import OWN, PAY, make
from tests.rules.games.feed_the_beast.positions import FOODS, STANDARD, Game, feeds, pile, steps

NOBODY_CAN_PAY = ("knight + knight", "")


def test_plain():
    assert Game("lamb fish", "fish").do("Feed lamb for the beast").asked == ("Ann", "Pick a menu")


def test_dragon_resets_and_turns_to_moon_at_the_third_wrong_feeding():
    game = Game("fish*3", "fish*3", menu=NOBODY_CAN_PAY, beast="dragon").do("Feed", "Feed")
    assert game.metric("resets") == 0
    game.do("Feed", "Serve")
    assert (game.fed, game.state.moon) == (pile(""), True)


def test_dragon_never_resets_in_moon():
    game = Game(
        "bread*2", "fish", menu=("bread", "reset"), beast="dragon", moon=True, fed="fish*11"
    )
    assert (game.do("Feed").fed.total(), game.asked) == (12, feeds("Ben"))


def test_dragon_serves_a_second_menu_until_the_reset():
    game = Game("lamb fish", "bread*2", beast="dragon", fed="fish*8")
    game.do("Feed lamb for the beast", "Serve")
    assert (len(game.menus), len(game.state.legal_moves(1))) == (2, 2)
    assert len(game.do("Feed", "Serve").menus) == 1


def test_griffin_takes_only_wildcards_that_are_on_it():
    game = Game("pie lamb", "fish", beast="griffin", fed="pie")
    assert game.options == ["Feed pie for the recipe bread"]


@pytest.mark.parametrize(
    ("moon", "fed", "resets"), [(False, 13, 0), (False, 14, 1), (True, 3, 0), (True, 4, 1)]
)
def test_griffin_has_two_capacities(moon, fed, resets):
    game = Game("bread*2", "pie", beast="griffin", moon=moon, fed=f"fish*{fed}")
    assert game.do("Feed").metric("resets") == resets


@pytest.mark.parametrize("cost", ["fish + mushroom + berries", "bread + apple"])
def test_griffin_gives_a_tier_2_token(cost):
    game = Game("bread fish mushroom berries apple", "fish", beast="griffin")
    assert game.do(f"Feed {cost} for").options == ["Gain candy", "Gain lamb", "Gain pie"]


def test_unicorn_gives_everyone_a_token_at_a_reset():
    game = Game("bread*2", "fish", beast="unicorn", fed="apple*9").do("Feed")
    game.do("Gain knight", "Gain bread", "Serve")
    assert (game.hand(0), game.hand(1)) == (pile("bread knight"), pile("fish bread"))


@pytest.mark.parametrize(("moon", "left"), [(False, 2), (True, 1)])
def test_unicorn_has_no_penalty_in_moon(moon, left):
    assert Game("fish*2", "fish", beast="unicorn", moon=moon).do("Feed").sizes[0] == left


def test_nessie_lets_everyone_swap_and_bars_its_foods_in_moon():
    game = Game("bread fish*2", "bread pie", menu=("bread", "flip"), beast="nessie").do("Feed")
    game.do("Swap fish for apple", "Swap fish for berries", "Swap pie for lamb", "No more")
    assert (game.hand(0), game.options) == (
        pile("apple berries"),
        ["Feed lamb for the recipe bread"],
    )
    assert "on it already" in game.why_not(make(OWN, FOODS.index("bread")))


def test_nessie_stays_in_the_sun_for_nectar():
    game = Game("nectar fish*3", "bread*2", menu=("bread", "flip"), beast="nessie", moon=True)
    game.do("Feed nectar for the beast", "Discard", "Discard", "Leave it", "Leave it", "Feed")
    assert (game.hand(), game.state.moon) == (pile("fish"), False)


@pytest.mark.parametrize(("moon", "food"), [(False, "fish"), (True, "bread")])
def test_bigfoot_wants_or_bars_the_last_food(moon, food):
    menu = ("bread", "", "fish", "")
    game = Game("fish*2", "fish bread", menu=menu, beast="bigfoot", moon=moon).do("Feed")
    assert game.options == [f"Feed {food} for the recipe {food}"]


def test_bigfoot_has_all_of_one_food_given_away():
    game = Game("lamb*2 fish*3 pie", "apple", "apple", beast="bigfoot").do("Feed lamb + lamb")
    game.do("Give away all your fish", "Give it to Ben", "Give it to Cy", "Give it to Cy")
    assert (game.hand(0), game.hand(2)) == (pile("pie"), pile("apple fish*2"))


@pytest.mark.parametrize(
    ("fed", "resets"), [("bread fish*2 pie", 0), ("bread*2", 1), ("fish*2 pie*2 apple", 1)]
)
def test_phoenix_resets_early(fed, resets):
    assert Game("bread*2", "pie", beast="phoenix", fed=fed).do("Feed").metric("resets") == resets


def test_phoenix_allows_a_pass_in_sun_and_feeds_twice_in_moon():
    assert Game("fish", "fish", beast="phoenix").do("Pass").sizes == [1, 1]
    game = Game("bread*3", "fish", beast="phoenix", moon=True)
    assert (game.do("Feed").asked, game.do("Feed").asked) == (feeds("Ann"), feeds("Ben"))


def test_phoenix_gives_any_reward():
    game = Game("lamb fish*2", "fish", menu=("bread", "", "knight", "nectar"), beast="phoenix")
    game.do("Feed lamb for the beast", "Feed fish", "Take the reward of the recipe knight")
    assert game.hand() == pile("fish nectar")


def test_werewolf_eats_by_tier_and_allows_a_downgrade():
    game = Game("pie*2", "fish", beast="werewolf")
    assert game.do("Downgrade pie for bread").options == ["Feed bread for the recipe bread"]
    assert game.why_not(make(OWN, FOODS.index("pie"))) == "Pie is barred. It eats only tier 1."
    game = Game("bread pie", "fish", beast="werewolf", moon=True).do("Leave it")
    assert game.options == ["Feed pie for the recipe bread"]


def test_werewolf_gives_three_changes_of_tier():
    game = Game("knight pie fish", "fish", beast="werewolf", moon=True)
    game.do("Leave it", "Feed knight for the beast", "Swap pie for apple", "Swap fish for lamb")
    assert game.do("Swap lamb for nectar").hand() == pile("apple nectar")
    assert game.asked == feeds("Ben")


def test_ogre_deals_a_knight_and_two_lambs_more():
    view = next(steps(STANDARD.changed({"beast": "ogre"}), 6, 1)).view(0)
    assert [player["hand"][5:] for player in view["players"]] == [[2, 0, 0, 0, 1]] * 6
    assert {player["size"] for player in view["players"]} == {13}


@pytest.mark.parametrize(
    ("food", "moon", "size", "skips"),
    [("fish", False, 1, 0), ("pie", False, 2, 0), ("fish", True, 2, 1)],
)
def test_ogre_punishes(food, moon, size, skips):
    game = Game(f"{food} apple", "fish", menu=NOBODY_CAN_PAY, beast="ogre", moon=moon)
    ann = game.do(f"Feed {food}").view["players"][0]
    assert (ann["size"], ann["skips"]) == (size, skips)


def test_ogre_may_be_paid_again_at_once():
    game = Game("knight lamb*2 fish", "fish", beast="ogre")
    assert game.do("Feed knight for the beast", "Feed lamb + lamb").hand() == pile("fish")


def test_kraken_rewards_a_full_tier():
    game = Game("nectar fish*2", "fish", beast="kraken", fed="knight").do("Feed nectar", "Discard")
    assert (game.hand(), game.asked[0]) == (pile("fish"), "Ben")
    assert game.options == ["Gain knight", "Gain nectar"]


def test_kraken_takes_fish_twice_in_sun_and_never_in_moon():
    game = Game("fish*4", "pie", menu=("fish", "candy"), beast="kraken").do("Feed", "Feed fish")
    assert (game.hand(), game.asked) == (pile("fish*2 candy*2"), feeds("Ben"))
    assert Game("fish", "pie", menu=("fish", ""), beast="kraken", moon=True).options == ["Pass"]


def test_kraken_gives_a_fish_or_a_flip():
    def paid():
        return Game("apple*2 berries", "pie", beast="kraken").do("Feed apple + apple")

    assert (paid().do("Gain").hand(), paid().do("Flip").state.moon) == (pile("berries fish"), True)


def test_basilisk_counts_its_most_fed_foods_as_wrong():
    game = Game("bread*2", "fish*2", beast="basilisk", fed="bread*2 fish")
    assert game.why_not(make(PAY, 0)) == "Bread is most fed, so it counts as wrong."
    game.do("Feed bread as wrong", "Take fish from Ben")
    assert (game.hand(), game.view["players"][0]["skips"]) == (pile("bread fish"), 2)


def test_basilisk_keeps_its_food_and_menu_in_moon():
    menu = ("bread", "change_menu")
    game = Game("bread*2", "pie", menu=menu, beast="basilisk", moon=True, fed="fish*10").do("Feed")
    assert (game.fed.total(), game.asked) == (11, feeds("Ben"))


def test_basilisk_has_three_discarded_and_takes_nothing_from_a_winner():
    game = Game("lamb pie candy fish*3", "fish", beast="basilisk")
    assert game.do("Feed lamb + pie + candy", *["Discard"] * 3).state.outcome().winners == [0]


def test_basilisk_wins_when_all_are_skipping():
    game = Game(*["fish*3"] * 4, beast="basilisk", moon=True).do(*["Feed"] * 4)
    assert (game.state.outcome().winners, game.metric("beast_won")) == ([], 1)


def test_a_small_table_has_spare_lives():
    game = Game("fish*5", "fish*5", beast="basilisk", moon=True).do(*["Feed"] * 4)
    assert (game.view["beast"]["lives"], game.metric("skipped_turns")) == (1, 0)
    outcome = game.do("Feed", "Feed").state.outcome()
    assert (outcome.winners, outcome.cut_off) == ([], False)


@pytest.mark.parametrize(("markers", "lost"), [(3, 0), (4, 1)])
def test_minotaur_sets_markers_aside_and_wins_at_five(markers, lost):
    game = Game("bread fish", *["pie"] * 3, beast="minotaur", fed="apple*9")
    game.put(game.state.markers, f"fish*{markers}")
    game.do("Feed", "Set aside bread", "Serve")
    assert (sum(game.view["beast"]["markers"]), game.metric("beast_won")) == (markers + 1, lost)


def test_minotaur_rages_and_resets_in_moon():
    game = Game("fish pie", "fish", menu=NOBODY_CAN_PAY, beast="minotaur")
    assert game.do("Feed fish", "Downgrade pie for apple").hand() == pile("apple")
    game = Game("fish*2", "fish", menu=NOBODY_CAN_PAY, beast="minotaur", moon=True)
    assert (game.do("Feed", "Serve").sizes, game.fed) == ([3, 1], pile(""))


def test_minotaur_has_three_markers_dealt_out():
    game = Game("knight fish", "apple", beast="minotaur")
    game.put(game.state.markers, "pie*4")
    game.do("Feed knight for the beast", *["Deal pie to Ben"] * 3)
    assert (game.hand(1), game.asked) == (pile("apple pie*3"), feeds("Ben"))


@pytest.mark.parametrize(("moon", "food"), [(False, "bread"), (True, "apple")])
def test_demon_takes_one_recipe_and_no_wildcards(moon, food):
    menu = ("bread", "change_menu", "fish", "", "apple", "change_menu")
    game = Game("bread fish apple knight", "fish", menu=menu, beast="demon", moon=moon)
    assert (game.options, game.market) == ([f"Feed {food} for the recipe {food}"], [])
    top = game.view["foreseen"][0]["name"]
    assert game.do("Feed").menus == [top]


def test_demon_gives_four_trades():
    game = Game("mushroom pie fish", "apple", beast="demon").do("Feed mushroom + pie")
    game.do(*["Trade fish for apple from Ben", "Trade apple for fish from Ben"] * 2)
    assert game.asked == feeds("Ben")


def test_demon_spits_its_food_out_and_wins_after_a_hungry_round():
    game = Game(*["fish*3"] * 4, beast="demon", fed="pie*2").do("Feed", "Discard fish")
    assert (game.hand(), game.fed) == (pile("fish*2 pie*2"), pile(""))
    assert game.do(*["Feed", "Discard"] * 2).state.outcome() is None
    assert game.do("Feed", "Discard").state.outcome().winners == []
