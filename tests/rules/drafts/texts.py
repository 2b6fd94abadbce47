"""A small game, and ways to spoil it."""

import json

from rules.drafts import tryout
from rules.drafts.draft import Draft

RULES = '''"""Play cards for coins."""
players = seats(2, 3)
goal = setting(6, 1, 60, "The coins that win.")
plays = metric("Cards played")

class Card:
    worth: int = 1
    effect: Effect

class Player:
    hand = hand()
    coins = shown(0)

deck = pile(cards)
played = pile(face_up=True)

def score(player):
    return player.coins

def use(player, card):
    card.move_to(played)
    player.coins += card.worth
    card.effect(player)

def play():
    deck.shuffle()
    for player in players:
        deck.deal(player.hand, 3)
    for player in turns():
        card = choose(player, player.hand, "Play {}")
        use(player, card)
        plays += 1
        deck.deal(player.hand, 1)
        if player.coins >= goal or not deck:
            finish()
'''
CARDS = "name,worth,effect,copies\nCopper,1,,12\nSilver,2,,6\nTax,0,me.next.coins -= 1,6\n"


def line_of(words, rules=RULES):
    return rules[: rules.index(words)].count("\n") + 1


def after(words, *lines, rules=RULES):
    """Returns the rules with these lines under the one that has the words, indented like it."""
    old = rules.split("\n")
    place = line_of(words, rules)
    indent = old[place - 1][: -len(old[place - 1].lstrip())]
    return "\n".join([*old[:place], *(indent + line for line in lines), *old[place:]])


def form(rules=RULES, cards=CARDS, **settings):
    fields = {f"set-{name}": value for name, value in settings.items()}
    return {"text-rules": rules, "rows-cards": cards, **fields}


def draft(*texts, **settings):
    return Draft.posted("workshop", form(*texts, **settings))


def table(of, **wanted):
    """Asks for the try-out table, and returns the answer as the browser gets it."""
    return json.loads(json.dumps(tryout.table(of, json.dumps(wanted))))
