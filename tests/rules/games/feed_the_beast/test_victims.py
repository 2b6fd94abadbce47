"""Freeing the victims, and each one's power."""

import pytest

from tests.rules.games.feed_the_beast.positions import STANDARD, Game, feeds, pile

ROWS = {row.name: row for row in STANDARD.sheets["victims"]}


def among(names, *hands, **more):
    return Game(*hands, victims=True, sheets={"victims": [ROWS[name] for name in names]}, **more)


def freed(name, own, others=("bread*4", "bread*4", "bread*4"), menu=("bread", ""), **more):
    """Ann has caused a reset and freed the only captive."""
    game = among([name], f"bread {own}", *others, menu=menu, fed="candy*9", **more)
    return game.do("Feed bread for the recipe bread (no", "Serve", f"Free the {name}")


def round_to_ann(game):
    return game.do(*["Feed bread for the recipe bread (no"] * 3)


@pytest.mark.parametrize("food", ["bread", "fish"])
def test_a_round_of_one_kind_of_food_frees_a_victim(food):
    game = Game(*[f"{food}*4"] * 3, victims=True).do("Feed", "Feed")
    assert game.asked == feeds("Cy")
    assert (game.do("Feed").asked, len(game.options)) == (("Cy", "Free a victim"), 4)
    view = game.do("Free").view
    assert (len(view["captives"]), len(view["players"][2]["victims"])) == (4, 1)


def test_a_mixed_round_frees_nobody():
    assert Game("bread*2", "fish*2", victims=True).do("Feed", "Feed").asked == feeds("Ann")


@pytest.mark.parametrize("order", [("princess", "prince"), ("prince", "princess")])
def test_princess_and_prince(order):
    game = among(
        order, "bread*8", "bread*4", "bread*4", "bread*4", "bread*4", capacity=5, fed="pie*4"
    )
    assert game.do("Feed", "Serve", f"Free the {order[0]}").sizes[0] == 7
    game.state.active = 0
    game.put(game.state.fed, "pie*4")
    game.restart()
    game.do("Feed", "Serve", "Free", *["Discard"] * 4)
    assert (game.sizes[0], game.asked) == (2, feeds("Ben"))


def test_troll():
    game = freed("troll", "pie", ("pie", "pie")).do("Take the wildcards of Ben")
    assert game.options == ["Feed pie as wrong food"]
    assert [player["wildcards"] for player in game.view["players"]] == [False, False, True]


def test_snowman():
    game = round_to_ann(freed("snowman", "fish*2"))
    assert game.do("Swap fish for bread").options == ["Feed bread for the recipe bread"]


@pytest.mark.parametrize(
    ("own", "asked"), [("fish*2", ("Ann", "Discard a token")), ("fish", feeds("Cy"))]
)
def test_dog(own, asked):
    game = freed("dog", own, menu=("bread", "", "bread", "flip"))
    assert game.do("Feed bread for the recipe bread (flip").asked == asked


def test_cat():
    game = freed("cat", "fish", menu=("bread", "", "bread", "reset"))
    assert game.do("Feed bread for the recipe bread (reset", "Serve").asked == feeds("Ann")


def test_elf():
    game = freed("elf", "berries fish", ("bread berries", "bread*2", "bread*2"))
    assert game.options == ["Feed bread for the recipe bread"]
    assert round_to_ann(game).do("Feed berries for", "Swap fish for apple").hand() == pile("apple")


def test_wizard():
    game = round_to_ann(freed("wizard", "lamb*4"))
    game.do(*["Feed lamb for the beast", "Serve"] * 2)
    assert (game.hand(), game.asked) == (pile("lamb*2"), feeds("Ben"))


@pytest.mark.parametrize(("own", "left"), [("fish*3", 2), ("fish*2", 2)])
def test_robot(own, left):
    assert round_to_ann(freed("robot", own)).do("Feed fish").sizes[0] == left


def test_teddy():
    game = round_to_ann(freed("teddy", "fish*7", menu=("bread", "", "knight", ""), capacity=10))
    game.do("Feed fish + fish + fish for the recipe knight")
    assert (game.hand(), game.fed["fish"]) == (pile("fish*4"), 3)
    assert round_to_ann(game).options == ["Feed fish as wrong food"]
