import pytest

from rules.problems import Refused
from rules.workshop.language import mistakes
from tests.rules.workshop.language.texts import TABLE, Played, rules


def problems_of(text):
    with pytest.raises(Refused) as refused:
        Played(text)
    return [(each.line, each.message) for each in refused.value.problems]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("dekc.shuffle()", '"dekc" is not known here. Did you mean "deck"?'),
        ("deck.shufle()", 'A zone has no "shufle". Did you mean "shuffle"?'),
        ("deck.shuffle", "shuffle does something, so it needs brackets"),
        ("out = deck.top()", "top is a value, so it takes no brackets"),
        ("deck.draw(3)", "Write pile.deal(player.hand)."),
        ("deck.deal(players[0])", "Name one of the player's zones."),
        ("deck.deal(market, cuont=2)", 'deal() has no "cuont". Did you mean "count"?'),
        ("deck.deal()", 'deal() lacks its "to". Write deal(to, count=…'),
        ("coins += 1", 'Each player has its own "coins". Say whose: player.coins.'),
        ("players[0].coin = 1", '"coin" of a player cannot be set. Did you mean "coins"?'),
        (
            "players[0].coins = deck.top",
            '"coins" holds a number (see line 9), so it cannot be a card',
        ),
        ("deck.top.rank = 2", "A column never changes."),
        ("deck = []", '"deck" is a zone.'),
        ("out = deck.top.suit == 'bleu'", '"suit" is never "bleu". Did you mean "blue"?'),
        ("out = deck.has(suit='green')", 'is never "green". It is one of: blue, red.'),
        ("out = deck.top == 'red'", "compares a card with a text"),
        ("if deck.top.rank == 1 or 2: pass", "`or 2` compares nothing."),
        ("out = deck > 2", "Did you mean len(…)?"),
        ("out = 'a' + 'b'", "To put texts together, use a label"),
        ("out == 1", "does nothing. To set it, write a single =."),
        ("if out = 1: pass", "To compare two things, write == and not =."),
        ("if out", "needs a colon"),
        ("out = (1", "The bracket ( on this line is never closed."),
        ("for deck in players: pass", '"deck" is a name of the top level, which this would hide.'),
        ("out = [1 for out in deck]", '"out" is a name of the top level'),
        ("for n in 3: pass", "Did you mean range(…)?"),
        ("choose(deck, players[0])", "`deck` is a zone, but a player is needed."),
        ("choose(players[0], deck, 'Take {crad}')", '"crad" is not known here.'),
        ("choose(players[0], deck, where=lambda c: roll(6) > 2)", "listing the options may change"),
        ("choose(players[0], deck, where=deck.top)", "needs a function's name with no brackets"),
        ("say('{out')", "has no partner"),
        ("say('{out.__class__}')", 'Nothing has a "__class__".'),
        ("choose(players[0], cards)", "That would tell where each card lies."),
        ("option('Go')", "Inside a menu"),
        ("with menu(players[0]): pass", "A menu needs at least one"),
        ("for p in together(): say('Hi')", "together() needs a choose()"),
        ("out = turns()", "It belongs in a loop"),
        ("break", "belongs in a loop"),
        ("return players[0]", "write finish(player)"),
        ("out = {1: 2}", "Rules have no dicts."),
        ("out = [[1]]", "A list cannot hold lists."),
        ("out = 2147483648", "A number may be at most 2,147,483,647."),
        ("out = 0.12345", "A decimal has up to four places"),
        ("out = b'a'", "no other values"),
        ("say('\\x02')", "control characters"),
        ("import os", "Rules import nothing"),
        ("open('file')", "There is no function open()."),
        ("out = __import__('os')", "There is no function __import__()."),
        ("out = deck.__class__", 'A zone has no "__class__".'),
        ("out = " + "(" * 13 + "1" + ")" * 13, "Brackets may be at most 12 deep."),
        ("out = " + "-" * 200 + "1", "nested too deeply"),
        ("out = " + "1+" * 600 + "1", "at most 1,000 words"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_is_named_at_its_line(line, message):
    [(number, found)] = problems_of(rules(f"out = out\n{line}\nsay('The end.')"))
    assert number == 16
    assert message in found


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("stock = pil(cards)", 'pil() declares nothing. Did you mean "pile"?'),
        ("stock = pile(crads)", 'Did you mean "cards"?'),
        ("stock = pile(cards.where(siut='red'))", 'has no column "siut". Did you mean "suit"?'),
        ("mine = hand()", "hand() belongs in class Player or in class Team."),
        ("deck = row()", '"deck" is declared already, at line 10.'),
        ("size = setting(9, 1, 5)", "Give the default, then the least and the most around it."),
        ("board = grid(99, 2)", "from 1 to 64 cells"),
        ("teams = teams_of([0], [1])", "put each seat in one team"),
        ("deck.shuffle()", "What happens belongs in `def play():`."),
        ("class Monster: pass", "`class Tile(Card):`"),
        ("def score(player): deck.shuffle()", "may change nothing"),
        ("def score(player): return player.hand", "score() must return a number, not a zone."),
        ("def draw(deck): pass", '"deck" is a name of the top level'),
        ("def add(xs): xs.append(1)\ndef use(): add([2])", "is a copy of the caller's list"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_in_a_declaration_is_named_at_its_line(line, message):
    [(number, found)] = problems_of(rules("pass", f"{line}\n"))
    assert number == 14
    assert message in found


def test_every_mistake_is_reported_once():
    body = "if dekc:\n    out = fits(1)\nout = fits(2)\nsay(3)"
    above = "def fits(card):\n    return crad\n"
    assert [line for line, _ in problems_of(rules(body, above))] == [15, 17, 20]


def test_a_slip_in_a_short_function_is_told_once():
    text = rules("out = deck.has(low)", "def low(card):\n    return card.rnk < 2\n")
    assert problems_of(text) == [(15, 'A card has no "rnk". Did you mean "rank"?')]


def test_rules_need_players_and_play():
    assert "players = seats(2, 4)" in problems_of("def play():\n    pass")[0][1]
    assert "def play():" in problems_of(TABLE)[0][1]
    assert "players = seats(2, 4)" in problems_of("")[0][1]


def test_a_menu_may_not_count_up_a_variable_from_before():
    body = """
        count = 0
        say("Ready")
        with menu(players[0]):
            count += 1
            if option("Go {count}"):
                pass
    """
    [(line, message)] = problems_of(rules(body))
    assert (line, message[:40]) == (18, '"count" is set while options are listed,')


def test_a_variable_that_is_only_set_is_remarked_on():
    body = "discrad = 1\ncoins = 2\nused = 3\nfor _ in range(used):\n    say('Hi')"
    assert [(each.line, each.message) for each in Played(rules(body)).linked.program.remarks] == [
        (15, '"discrad" is set and never used. Did you mean "discard"?'),
        (16, '"coins" is set and never used. Say whose it is.'),
    ]


def test_a_whole_number_that_gets_decimals_is_remarked_on():
    [remark] = Played(rules("players[0].coins /= 2")).linked.program.remarks
    assert (remark.line, "divide with //" in remark.message) == (9, True)


def test_mends_are_looked_for_only_as_far_as_they_are_shown(monkeypatch):
    looked_up = []
    monkeypatch.setattr(
        mistakes, "get_close_matches", lambda typed, *_, **__: looked_up.append(typed)
    )
    with pytest.raises(Refused) as refusal:
        Played(rules("".join(f"slip_{number}()\n" for number in range(500))))
    assert (len(refusal.value.problems), len(looked_up)) == (20, 21)
