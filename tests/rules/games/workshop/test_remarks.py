import pytest

from rules.games.workshop.game import GAME
from rules.rulesets import preset
from tests.rules.games.workshop.written import CARDS, SHOP, shop, written
from tests.tiers import presets_of


def remarks(ruleset):
    return ruleset.game.remarks(ruleset)


@pytest.mark.parametrize("name", presets_of(GAME))
def test_a_starter_has_no_remarks(name):
    assert remarks(preset(GAME, name)) == []


@pytest.mark.parametrize(
    ("was", "now", "remark"),
    [
        ("player.coins >= goal", "player.coins > 5", "line 2: The setting goal is never used."),
        ("def score", "def spare():\n    spare()\ndef score", "line 18: spare() is never called."),
        ("card.effect(player)", "pass", "line 5: The column effect never runs"),
        (
            "player.coins >= goal",
            'player.coins >= goal or card.name == "Pursse"',
            'line 16: No row in play has "Pursse" in the column name. Did you mean "Purse"?',
        ),
        ("hand(cards)", 'hand(cards.where(name="Penny"))', 'row 3: "Purse" starts in no zone'),
        (
            "class Player",
            'spare = pile(cards.where(deck="Main", cost=7))\nclass Player',
            'line 6: No row in play has "7" in the column cost.',
        ),
        (
            "def play",
            "sold = event(heard_in=Player.hand)\ndef play",
            "line 9: Nothing calls sold()",
        ),
        (
            "def play():",
            "def play():\n    assert len(players) < 3",
            "line 10: A game of 3 players does not get past its set-up.",
        ),
    ],
)
def test_a_slip_is_remarked_on_at_its_place(was, now, remark):
    assert remarks(shop()) == []
    [found] = remarks(shop(rules=SHOP.replace(was, now)))
    assert remark in found


def test_a_name_that_only_a_cell_or_a_label_uses_is_used():
    rules = SHOP.replace("goal =", "tip = setting(1)\nfee = setting(2)\ngoal =")
    rules = rules.replace('"Play {}"', '"Play {} for {fee}"')
    assert remarks(shop(CARDS + "Tip,1,me.coins += tip", rules)) == []


def test_an_empty_sheet_or_column_and_a_strange_placeholder_are_remarked_on():
    assert "Sheet cards: It has no rows in play" in remarks(written(SHOP))[0]
    ruleset = written(SHOP.replace("int = 1", "int"), rulebook="\n{gaol}", cards="name\nPenny")
    column, placeholder = ruleset.game.placed_remarks(ruleset)
    assert (column.column, "empty in every row" in column.message) == ("cost", True)
    assert (placeholder.line, 'Did you mean "goal"?' in placeholder.message) == (2, True)


def test_cards_that_are_dealt_from_the_box_are_no_slip():
    rules = """
        players = seats(2)
        class Role(Card):
            pass
        class Player:
            role = hand()
        def play():
            for player, role in zip(players, shuffled(roles)):
                role.move_to(player.role)
    """
    ruleset = written(rules, roles="name\nSpy\nGuard")
    assert ruleset.game.remarks(ruleset) == []
