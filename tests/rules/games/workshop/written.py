"""Small written games for the tests."""

from textwrap import dedent

from rules.games.workshop.game import GAME
from rules.rulesets import preset

PLAY = "\ndef play():\n    finish()\n"
# A card's effect runs when it is played. The fault at line 15 needs a card that costs 0.
SHOP = """\
players = seats(2, 3)
goal = setting(6, 1, 30, "Coins that win.")
class Card:
    cost: int = 1
    effect: Effect
class Player:
    hand = hand(cards)
    coins = shown(0)
def play():
    for player in turns():
        card = choose(player, player.hand, "Play {}")
        card.effect(player)
        pay(player, card)
def pay(player, card):
    player.coins += 2 // card.cost
    if player.coins >= goal:
        finish(player)
def score(player):
    return player.coins
"""
CARDS = "name,cost,effect\nPenny,,\nPurse,2,me.coins += 1\n"
FAULTY_CARDS = CARDS + "Dud,0,\n"


def written(rules, settings=None, rulebook="", **sheets):
    """Returns the ruleset of these rules, with each sheet read from CSV text."""
    texts, blank = {"rules": dedent(rules), "rulebook": rulebook}, preset(GAME, "tic-tac-toe")
    known = {sheet.name: sheet for sheet in blank.game_after(texts).sheets}
    rows = {name: known[name].read(text.encode()).all_rows for name, text in sheets.items()}
    return blank.changed(settings, rows, texts)


def declaring(lines, settings=None, rulebook="", **sheets):
    """Returns a game of two that only declares these lines, which begin at line 2."""
    return written(
        f"players = seats(2)\n{dedent(lines).strip()}{PLAY}", settings, rulebook, **sheets
    )


def shop(cards=CARDS, rules=SHOP, **settings):
    return written(rules, settings, cards=cards)
