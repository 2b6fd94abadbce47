"""Makes random games that use every kind of part. Run as a program, it prints how they go."""

import json
import random
import re
import sys

from rules import ENGINE
from rules.engine.rng import BOT_STREAM, seeded
from rules.workshop.faults import RulesFault
from tests.rules.workshop.language.texts import Played

HEAD = """\
players = seats(2, 4)
teams = teams_of(2)
Suit = one_of("red", "blue")
class Card:
    suit: Suit
    rank: int
    effect: Effect
    when: Trigger
    then: Effect
    damage = shown(0)
class Cell:
    stones = shown(0)
class Team:
    shared = hand()
class Player:
    hand = hand()
    table = row()
    traps = row(face_up=False)
    coins = shown(0)
    bid = secret(range(3))
    cup = dice(2, 3, secret=True)
    runner = pawn()
    workers = pawns(2)
    suspect = secret(Player)
    bluffs = secret(bool)
    red = shown(0)
    blue = shown(0)
deck = pile(cards)
discard = pile(face_up=True)
sack = bag()
board = grid(3, 2, hex=True)
die = dice(1, ["red", "blue"])
trump = shown(Suit)
moved = metric("Moved")
dawn = event(player=Player, heard_in=[Player.table, board])
def score(team):
    return team[0].coins, -team[0]["red"]
def put(card, zone):
    if card:
        card.move_to(zone)
        moved += 1
def play():
    deck.shuffle()
    for p in players:
        deck.deal(p.hand, 2)
    for p in turns(laps=3):
"""
FILLINGS = {
    "WHO": ["p", "p", "p.next", "p.previous"],
    "ZONE": ["WHO.hand", "WHO.table", "WHO.traps", "p.team.shared", "deck", "discard", "sack"],
    "OPEN": ["discard", "WHO.table", "p.hand"],
    "CARD": ["ZONE.top", "ZONE.bottom", "pick(ZONE)", 'choose(WHO, ZONE, "Take {}", decline="No")'],
    "CELL": ['choose(p, board, "Cell {}")', "pick(board)", "board.centre"],
    "COUNT": ["1", "2", "roll(3)", 'choose(p, range(3), "Number {}")', "len(ZONE) % 3"],
    "TEST": ["ZONE", "not ZONE", "roll(2) == 1", 'confirm(WHO, "Yes", decline="No")'],
}
STATEMENTS = [
    "ZONE.deal(ZONE, COUNT)",
    "deck.deal(ZONE, bottom=True)",
    "ZONE.deal(WHO.table, face_down=True)",
    "ZONE.move_all(ZONE, keep=COUNT)",
    "ZONE.shuffle()",
    "put(CARD, ZONE)",
    "put(CARD, box)",
    "reveal(ZONE, to=WHO)",
    "reveal(ZONE.topmost(1))",
    "pass_along(Player.hand)",
    "WHO.coins += COUNT",
    "WHO.runner = CELL",
    "CELL.stones += 1",
    "trump = die.roll()[0]",
    "WHO.cup.roll()",
    "reveal(WHO.cup, to=p.team)",
    "reveal(WHO.bid)",
    'p.bid = choose(p, range(3), "Bid {}")',
    'say("{p} holds {p.hand.top}.")',
    "dawn(WHO)",
    "WHO.workers = WHO.workers[-1:] + [CELL]",
    'p.suspect = choose(p, players, "Suspect {}")',
    'p.bluffs = confirm(p, "Bluff", decline="Do not")',
    "reveal(WHO.suspect, to=WHO)",
    'WHO[choose(p, Suit, "Gain {}")] += COUNT',
    "for c in discard.where(lambda c: c.when):\n    WHO[c.suit] += 1",
    "for c in sorted(discard, key=lambda c: (c.rank % 2, -c.rank))[:1]:\n    put(c, ZONE)",
    "for q in turns(order=p.others, backwards=TEST):\n    put(CARD, q.hand)",
    'for q in together(p.others):\n    q.suspect = choose(q, q.others, "Vote {}")',
    'for q in together():\n    put(deck.top, choose(q, [q.hand, q.traps], "To {}"))',
    "for c in WHO.table:\n    c.damage += 1\n    c.flip()",
    "for c in discard.topmost(1):\n    c.effect(p)",
    "for c in board.cards[:1]:\n    put(c, ZONE)",
    "for cell in board.empty_cells[:1]:\n    ZONE.deal(cell, face_down=True)",
    "for cell in board.empty_cells[-1:]:\n    ZONE.deal(cell)",
    'choose_several(WHO, ZONE, "Pick {}", most=2).move_all(ZONE)',
    'for q in together():\n    put(choose(q, q.hand, "Keep {}", if_none="None"), q.traps)',
    'for q in together():\n    choose_several(q, q.hand, "Pass {}", 2).move_all(q.next.hand)',
    "with menu(p):\n    for c in OPEN:\n        if option('Use {c}'):\n            put(c, ZONE)\n"
    "    if option('Stop'):\n        pass",
]
EFFECTS = ["", "me.coins += this.rank", 'put(choose(me, me.hand, "Drop {}", decline="No"), sack)']
ROWS = [
    {
        "name": f"{suit} {rank}",
        "suit": suit,
        "rank": rank,
        "copies": 1 + rank % 2,
        "effect": EFFECTS[rank % 3],
        **({"when": "dawn and not this.face_down", "then": "player.coins += 1"} if rank else {}),
    }
    for suit in ("red", "blue")
    for rank in range(5)
]


def random_text(seed):
    rng, lines = random.Random(seed), []
    for _ in range(rng.randint(3, 7)):
        statement = rng.choice(STATEMENTS)
        if rng.random() < 0.3:
            statement = "if TEST:\n    " + statement.replace("\n", "\n    ")
        while found := re.search("|".join(FILLINGS), statement):
            statement = statement.replace(found[0], rng.choice(FILLINGS[found[0]]), 1)
        lines += statement.split("\n")
    return HEAD + "".join(f"        {line}\n" for line in [*lines, 'confirm(p, "End")'])


def positions(seed, events=None):
    """Yields a random game of random rules before each move, and at its end."""
    game = Played(random_text(seed), ROWS, players=2 + seed % 3)
    game.state, rng = game.setup.start(seeded(seed), events), seeded(seed, stream=BOT_STREAM)
    while seats := game.state.to_move():
        yield game
        seat = seats[rng.below(len(seats))]
        game.state.apply(seat, game.state.random_move(seat, rng))
    yield game


def course_of(seed):
    events = []
    try:
        digests = [[game.state.digest(), game.state.spent] for game in positions(seed, events)]
    except RulesFault as fault:
        return str(fault)
    return [digests, [event["text"] for event in events]]


if __name__ == "__main__":
    print(json.dumps([ENGINE, [course_of(seed) for seed in range(int(sys.argv[1]))]]))
