"""A tiny buying game, in which the Dragon is too cheap."""

from tests.rules.games.workshop.written import written

RULES = """\
players = seats(2)
class Card:
    cost: int = 1
    kind: str
    effect: Effect
class Player:
    coins = shown(0)
    points = shown(0)
stall = row(cards)
def play():
    for _ in range(4):
        for player in players:
            player.points += roll(6)
            player.coins = roll(6)
            with menu(player, "Buy a card."):
                for card in stall:
                    if card.cost <= player.coins and option("Buy {card}"):
                        card.effect(player)
                if option("Pass"):
                    pass
    finish()
def score(player):
    return player.points
"""
CARDS = """\
name,cost,kind,text,effect
Mouse,,beast,Gain 1.,me.points += 1
Black Cat,2,beast,Gain 2.,me.points += 2
Dr. Owl,3,beast,Gain 3.,me.points += 3
Wolf,4,beast,Gain 4.,me.points += 4
Bear,5,beast,Gain 5.,me.points += 5
Dragon,2,beast,Gain 6.,me.points += 6
"""


def bazaar(cards=CARDS, rules=RULES):
    return written(rules, cards=cards)
