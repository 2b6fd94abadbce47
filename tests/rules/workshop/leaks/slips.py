"""Small games of two or three, in which `# here` marks the line that gives a secret away."""

from textwrap import dedent, indent

from tests.rules.workshop.showing.games import ruleset_of

HEAD = """\
players = seats(2, 3)
class Card:
    rank: int
    mark = 0
class Player:
    hand = hand()
    coins = shown(0)
    bid = secret(range(3))
    cup = dice(1, secret=True)
    note = 0
deck = pile(cards)
discard = pile(face_up=True)
kept = 0
told = shown(0)
total = metric("Total")
def score(player):
    return player.coins
def play():
    deck.shuffle()
    for p in players:
        deck.deal(p.hand, 2)
    for p in turns(laps=2):
"""
CARDS = [{"name": f"Card {rank}", "rank": rank} for rank in range(1, 21)]


def text_of(turn):
    return HEAD + indent(dedent(turn).strip(), " " * 8) + "\n"


def marked_line(turn):
    return text_of(turn).partition("# here")[0].count("\n") + 1


def game_of(turn):
    """Returns the ruleset in which this is a turn of the player `p`, or raises Refused."""
    return ruleset_of(text_of(turn), CARDS)
