"""Each row of the sheet `actions`, as the reward for bread."""

import pytest

from rules.engine.state import SPECTATOR
from rules.games.feed_the_beast.moves import OWN, make
from tests.rules.games.feed_the_beast.positions import FOODS, STANDARD, Game, feeds, pile

CASES = {}


def action(name, own="fish*2 apple", others=("bread*3", "bread*2 pie", "bread*3"), **more):
    def register(check):
        CASES[name] = (check, (f"bread {own}", *others), more)

    return register


@pytest.mark.parametrize("name", [row.name for row in STANDARD.sheets["actions"]])
def test_an_action(name):
    check, hands, more = CASES[name]
    game = Game(*hands, menu=("bread", name, *more.get("also", ())), **more.get("game", {}))
    game.before = game.view
    check(game.do("Feed bread for the recipe bread"))


def names(menus):
    return [menu["name"] for menu in menus]


NO_REWARD = {"also": ("bread", "")}


@action("Change the menu")
def _(game):
    wanted = game.market[1]
    assert game.do(f"Serve {wanted} ").menus == [wanted]
    assert (game.fed, game.metric("menu_changes"), game.metric("resets")) == (pile("bread"), 1, 0)


@action("Reset the beast")
def _(game):
    assert game.do("Serve").menus != names(game.before["menus"])
    assert (game.fed, game.metric("resets")) == (pile(""), 1)


@action("Empty the beast")
def _(game):
    assert (game.fed, game.menus) == (pile(""), names(game.before["menus"]))
    assert (game.asked, game.metric("resets")) == (feeds("Ben"), 0)


@action("Reorder the deck")
def _(game):
    deck = names(game.before["foreseen"])
    assert names(game.state.view(0)["foreseen"]) == deck[:6]
    for name in deck[5:0:-1]:
        game.do(f"Next, put {name} ")
    assert names(game.view["foreseen"]) == deck[5::-1] + deck[6:]
    assert (game.asked, game.state.view(1)["foreseen"]) == (feeds("Ben"), [])


@action("Fresh market")
def _(game):
    new = names(game.before["foreseen"])[:4]
    assert (game.market, game.do("Serve").menus) == (new, new[:1])


@action("Freeze the menu", also=("bread", "change_menu"))
def _(game):
    for _ in range(3):
        game.do("Feed bread for the recipe bread (change")
    assert game.menus == names(game.before["menus"])
    assert (game.asked, game.view["menu_frozen"]) == (feeds("Ann"), False)


@action("Trade a token", own="lamb", others=("fish", "lamb"))
def _(game):
    assert game.options == [
        "Trade lamb for bread from the beast",
        "Trade lamb for candy from the supply",
        "Trade lamb for fish from Ben",
        "Trade lamb for pie from the supply",
    ]
    game.do("Trade lamb for fish")
    assert (game.hand(0), game.hand(1)) == (pile("fish"), pile("lamb"))


@action("Raise tokens", own="fish*3 pie")
def _(game):
    game.do("Raise fish for knight", "Raise pie for nectar", "Raise fish for knight")
    assert (game.hand(), game.asked) == (pile("fish knight*2 nectar"), feeds("Ben"))


@action("Take tokens")
def _(game):
    game.do("Take pie from Cy", "Take bread from Di")
    assert (game.hand(), game.sizes) == (pile("fish*2 apple pie bread"), [5, 3, 2, 2])


@action("Secret hand")
def _(game):
    assert game.state.view(0)["players"][0]["hand"] == game.view["players"][0]["hand"]
    for viewer in (1, SPECTATOR):
        view = game.state.view(viewer)
        assert (view["players"][0]["hand"], view["players"][0]["size"]) == (None, 3)
        assert {food["supply"] for food in view["foods"]} == {None}


@action("More of the same", game={"fed": "apple"})
def _(game):
    assert game.options == ["Feed apple"]
    assert (game.do("Feed").hand(), game.asked) == (pile("fish*2"), feeds("Ben"))


@action("Something new", game={"fed": "apple"})
def _(game):
    assert game.options == ["Feed fish"]


@action("Glut or scrap", own="fish*3 apple*2 pie berries")
def _(game):
    assert game.options == ["Feed berries", "Feed fish", "Feed pie"]


@action("Second helping", also=("fish", "candy", "apple + fish", "knight"))
def _(game):
    assert game.options == ["Feed apple", "Feed fish for the recipe fish"]
    assert game.do("Feed fish").hand() == pile("fish apple candy")


@action("Sneak a bite", game={"beast": "kraken", "moon": True})
def _(game):
    assert game.do("Feed fish").fed == pile("bread fish")


@action("Favourite dish", own="lamb fish")
def _(game):
    assert game.options == ["Feed lamb for the beast’s recipe lamb", "Leave it"]
    assert game.do("Feed").asked == ("Ann", "Pick a menu")


@action("Banquet", own="apple*4 fish", game={"beast": "kraken", "moon": True})
def _(game):
    assert game.options == ["Feed apple"]
    assert (game.do(*["Feed"] * 3).hand(), game.asked) == (pile("apple fish"), feeds("Ben"))


@action("Reverse the order", **NO_REWARD)
def _(game):
    assert game.asked == feeds("Di")
    assert game.do("Feed bread for the recipe bread (no").asked == feeds("Cy")


@action("Order a food", others=("bread*2 fish", "bread"))
def _(game):
    assert game.do("Order fish from Ben").options == ["Feed fish as wrong food"]
    assert game.why_not(make(OWN, FOODS.index("bread"))).startswith("You must feed fish.")
    assert game.do("Feed").view["players"][1]["ordered"] is None


@action("Bar a food", others=("bread*3", "bread*2 pie", "bread*3"), **NO_REWARD)
def _(game):
    assert (
        game.do("Bar pie").view["foods"][FOODS.index("pie")]["barred"].startswith("Pie is barred")
    )
    game.do("Feed bread for the recipe bread (no")
    assert not any("pie" in option for option in game.options)
    game.do(*["Feed bread for the recipe bread (no"] * 2)
    assert not any(food["barred"] for food in game.view["foods"])


@action("Skip players")
def _(game):
    assert game.do("Skip Ben").options == ["Skip Cy", "Skip Di"]
    assert (game.do("Skip Cy").asked, game.metric("skipped_turns")) == (feeds("Di"), 2)


@action("Others draw")
def _(game):
    assert game.sizes == [3, 4, 4, 4]


@action("Flip the state")
def _(game):
    assert (game.view["beast"]["state"], game.metric("state_changes")) == ("moon", 1)


@action("Freeze the state", also=("bread", "flip"))
def _(game):
    game.do(*["Feed bread for the recipe bread (flip"] * 3)
    assert (game.metric("state_changes"), game.view["beast"]["frozen"]) == (0, False)
