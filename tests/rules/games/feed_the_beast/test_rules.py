"""A turn, with a beast that has no rules of its own."""

import pytest

from rules.games.feed_the_beast.moves import OWN, PAY, make
from tests.rules.games.feed_the_beast.positions import FOODS, Game, feeds, pile


def test_right_food_earns_the_reward_or_an_upgrade():
    def paid():
        game = Game("bread fish", "fish", menu=("bread", "candy"), right_food="reward_or_upgrade")
        return game.do("Feed bread")

    game = paid().do("Reward")
    assert game.hand() == pile("fish candy")
    assert game.log(1)[-2:] == ["Ann takes the reward: gain 1 candy.", "Ann gains candy."]
    game = paid().do("Upgrade")
    assert game.options == [
        f"Upgrade fish for {x} from the supply" for x in ("candy", "lamb", "pie")
    ]
    assert game.do("Upgrade fish for pie").hand() == pile("pie")
    assert (game.fed, game.asked, game.metric("upgrades")) == (pile("bread"), feeds("Ben"), 1)


def test_right_food_may_earn_both():
    game = Game("bread fish", "fish", menu=("bread", "candy"), right_food="reward_and_upgrade")
    assert game.do("Feed bread", "Upgrade candy for knight").hand() == pile("fish knight")


def test_a_wildcard_stands_in_only_for_a_lower_tier():
    game = Game("fish pie nectar", "fish", menu=("bread", "", "candy", "", "knight", ""))
    assert game.options == [
        "Feed nectar for the beast’s recipe lamb",
        "Feed nectar for the recipe bread",
        "Feed nectar for the recipe candy",
        "Feed pie for the recipe bread",
    ]
    assert Game("pie", "fish", wildcards=False).options == ["Feed pie as wrong food"]


def test_wrong_food_is_only_for_the_stuck():
    game = Game("bread fish", "fish")
    assert game.options == ["Feed bread for the recipe bread"]
    assert "You can pay a recipe" in game.why_not(make(OWN, FOODS.index("fish")))
    assert game.why_not(make(PAY, 8)) == "You lack the tokens for lamb."
    assert "Feed fish as wrong food" in Game("bread fish", "fish", wrong_food="any_time").options


def test_wrong_food_costs_a_downgrade_and_a_draw():
    game = Game("fish pie", "fish", menu=("knight", "")).do("Feed fish", "Downgrade pie for apple")
    assert (game.fed, game.sizes, game.hand()["pie"]) == (pile("fish"), [2, 1], 0)
    assert (game.metric("downgrades"), game.metric("right_food_share")) == (1, 0)


def test_a_penalty_that_cannot_be_carried_out_is_no_way_out():
    game = Game("fish", "fish", penalty="downgrade_or_draw", wrong_food_is_kept=True).do("Feed")
    assert game.options == ["Draw a token"]
    assert (game.do("Draw").sizes, game.fed) == ([2, 1], pile(""))


def test_a_skipped_turn_counts_and_does_not_win():
    game = Game("fish", "bread*3", penalty="skip_or_draw").do("Feed", "Skip")
    assert game.state.outcome().winners == [0]
    game = Game("fish*2", "bread*3", penalty="skip_or_draw").do("Feed", "Skip")
    game.state.seats[0].hand.pour_into(game.state.supply)
    assert game.do("Feed").asked == feeds("Ben")
    assert (game.state.turns, game.metric("skipped_turns")) == (3, 1)
    assert game.do("Feed", "Pass").state.outcome().winners == [0]


@pytest.mark.parametrize(("fed", "resets"), [("fish*8", 0), ("fish*9", 1)])
def test_a_full_beast_resets(fed, resets):
    game = Game("bread*2", "fish", fed=fed).do("Feed")
    assert game.metric("resets") == resets
    if resets:
        wanted = game.market[2]
        game.do(f"Serve {wanted} ")
        assert (game.fed, game.menus, len(game.market)) == (pile(""), [wanted], 4)
        assert wanted not in game.market


def test_a_round_of_passes_resets_and_flips_whatever_forbids_it():
    game = Game("fish", "fish", beast="nessie", moon=True, fed="fish")
    game.state.menu_frozen = game.state.state_frozen = 1
    game.do("Pass")
    assert game.fed == pile("fish")
    game.do("Pass", "Serve")
    assert (game.fed, game.state.moon, game.metric("menu_changes")) == (pile(""), False, 1)


def test_a_reward_can_keep_the_last_token_from_winning():
    def paid():
        return Game("bread", "fish", menu=("bread", "pie"), right_food="reward_or_upgrade").do(
            "Feed"
        )

    assert paid().do("Reward").state.outcome() is None
    assert paid().do("Take nothing").state.outcome().winners == [0]


def test_the_supply_is_finite():
    game = Game("bread*2", "lamb*12 pie*12 candy*11", menu=("bread", "gain 3 candy")).do("Feed")
    assert (game.hand(), game.metric("supply_ran_out")) == (pile("bread candy"), 1)


def test_used_menus_come_back():
    game = Game("bread*8", "bread*7", menu=("bread", "change_menu"), capacity=99)
    for _ in range(10):
        game.do("Feed", "Serve")
        assert len({*game.market, *game.menus}) == 5


def test_effects_that_set_each_other_off_come_to_an_end():
    beast = Game("fish", "fish").ruleset.sheets["beasts"][0]
    restless = beast.model_copy(update={"rule": "on_flip: everyone flip and flip"})
    game = Game("bread*2", "fish", menu=("bread", "flip"), sheets={"beasts": [restless]})
    assert game.do("Feed").asked == feeds("Ben")
