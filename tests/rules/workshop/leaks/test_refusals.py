"""Rules that keep a secret where bots would read it are refused at their line, and no others."""

import pytest

from rules.drafts import checking
from rules.engine.rng import seeded
from rules.problems import Refused
from rules.rulesets import from_data
from tests.rules.drafts.texts import RULES, after, draft, line_of
from tests.rules.workshop.leaks.slips import CARDS, game_of, marked_line, text_of
from tests.rules.workshop.showing.games import ruleset_of

# A line that only works something out, just before a choice, is run again for each new deal.
# The say() keeps the lines above it from being such.
WAIT, NEXT = (f'say("Ready.")\nconfirm({who}, "Go")' for who in ("p", "p.next"))
CARD = "comes from a hidden card"
LEAKY = {
    "a column of the top card": (f"x = deck.top.rank  # here\n{WAIT}\np.coins += x", CARD),
    "a test of a hand": (
        f"x = p.next.hand.has(rank=3)  # here\n{WAIT}\nif x:\n    p.coins += 1",
        CARD,
    ),
    "a variable of the table": (f"kept = deck.top.rank  # here\n{WAIT}\np.coins += kept", CARD),
    "a variable of a player": (f"p.note = deck.top.rank  # here\n{WAIT}\np.coins += p.note", CARD),
    "a list of columns": (f"x = [c.rank for c in deck]  # here\n{WAIT}\np.coins += x[0]", CARD),
    "a value set under a condition": (
        f"x = 0\nif deck.top.rank > 10:\n    x = 1  # here\n{WAIT}\np.coins += x",
        CARD,
    ),
    "one's own card, while another chooses": (
        f"x = p.hand.top.rank  # here\n{NEXT}\np.coins += x",
        CARD,
    ),
    "a card found by its face": (
        f"x = max(deck, key=lambda c: c.rank)  # here\n{WAIT}\nx.move_to(discard)",
        "marks where a certain card lies",
    ),
    "a copy of a secret": (
        'p.bid = choose(p, range(3), "Bid {}")\nconfirm(p.next, "Wait")\n'
        f"x = p.bid  # here\n{NEXT}\np.coins += x",
        "comes from a secret",
    ),
    "a secret die": (
        f"p.cup.roll()\nx = p.cup[0].value  # here\n{NEXT}\np.coins += x",
        "bots would know it",
    ),
    "a secret answer": (
        'x = choose(p, range(3), "Take {}", secret=True)  # here\n'
        'confirm(p.next, "Go")\np.coins += x',
        "comes from a secret choice",
    ),
    "unseen chance": (
        f"x = pick([1, 2, 3])  # here\n{WAIT}\np.coins += x",
        "chance that nobody sees",
    ),
    "a secret that is set or not": (
        f"p.next.bid = None\nif deck.top.rank > 10:\n    p.next.bid = 1  # here\n{WAIT}",
        "Whether the secret",
    ),
    "the place of a choice": (
        'if deck.top.rank > 10:\n    confirm(p, "Go")  # here\n    p.coins += 1\n'
        'else:\n    confirm(p, "Go")',
        "Whether a player is asked here or in line",
    ),
    "sealed secret answers": (
        "for q in together():  # here\n"
        '    q.bid = choose(q, range(3), "Bid {}")\n    confirm(q, "Go")',
        "Secret answers of this together()",
    ),
}
HONEST = {
    "the card itself": f"x = deck.top\n{WAIT}\np.coins += x.rank",
    "the top cards": f"x = deck.topmost(3)\n{WAIT}\np.coins += x[0].rank",
    "a revealed card": f"reveal(deck.top)\nx = deck.top.rank\n{WAIT}\np.coins += x",
    "a card face up": f"x = deck.deal(discard).rank\n{WAIT}\np.coins += x",
    "a shown variable": f"told = deck.top.rank\n{WAIT}\np.coins += told",
    "a secret variable": f"p.bid = deck.top.rank % 3\n{WAIT}\np.coins += p.bid",
    "a count": f"x = len(p.next.hand) + len(deck)\n{WAIT}\np.coins += x",
    "a value that is used up": f"x = deck.top.rank\np.coins += x\n{WAIT}",
    "a metric": f"total += deck.top.rank\n{WAIT}",
    "a variable that only feeds a metric": f"kept = deck.top.rank\n{WAIT}\ntotal += kept",
    "the chooser's own cards": f"x = sum(c.rank for c in p.hand)\n{WAIT}\np.coins += x",
    "an open roll": f"x = roll(6)\n{WAIT}\np.coins += x",
    "chance that is said": f'x = pick([1, 2, 3])\nsay("It is {{x}}.")\n{WAIT}\np.coins += x',
    "an open answer": 'x = choose(p, range(3), "Take {}")\nconfirm(p.next, "Go")\np.coins += x',
    "a chosen card": 'x = choose(p, p.hand, "Hold {}")\nconfirm(p.next, "Go")\np.coins += x.rank',
    "a random card of a hand": f"x = pick(p.next.hand)\n{WAIT}\np.coins += x.rank",
    "sealed answers": 'for q in together():\n    q.coins += choose(q, range(3), "Take {}")',
    "sealed secrets": f'for q in together():\n    q.bid = choose(q, range(3), "Bid {{}}")\n{WAIT}',
}


@pytest.mark.parametrize("name", LEAKY)
def test_a_kept_secret_is_refused_at_its_line(name):
    turn, words = LEAKY[name]
    with pytest.raises(Refused) as refusal:
        game_of(turn)
    [problem] = refusal.value.problems
    assert problem.line == marked_line(turn)
    assert words in problem.message


@pytest.mark.parametrize("name", HONEST)
def test_honest_rules_are_not_refused(name):
    assert game_of(HONEST[name]).player_counts() == [2, 3]


def test_a_value_from_just_before_a_choice_is_worked_out_again_for_each_deal():
    ruleset = game_of('x = deck.top.rank\nconfirm(p, "Go")\np.coins += x')
    state, gains = ruleset.prepare(2).start(seeded(1), None), set()
    for seed in range(20):
        twin = state.redeal(0, seeded(seed))
        rank = twin.snapshot()["parts"]["deck"][-1] + 1
        twin.apply(0, twin.legal_moves(0)[0])
        assert twin.scores() == [rank, 0]
        gains.add(rank)
    assert len(gains) > 5


def test_what_is_read_from_a_deck_before_its_shuffle_is_no_secret():
    text = text_of(f"{WAIT}\np.coins += ranks[0]")
    text = text.replace(
        "    deck.shuffle()", "    ranks = [c.rank for c in deck]\n    deck.shuffle()"
    )
    assert ruleset_of(text, CARDS).player_counts() == [2, 3]


def test_the_editor_marks_the_line():
    peeks = after("for player in turns():", "    luck = deck.top.worth", '    say("Ready.")')
    peeks = peeks.replace("plays += 1", "player.coins += luck")
    [problem] = checking.check(draft(peeks))["problems"]
    assert (problem["line"], CARD in problem["message"]) == (line_of("luck =", peeks), True)


def test_a_cell_that_keeps_a_secret_is_refused_at_its_row():
    effect = (
        "\"x = deck.bottom.worth if deck else 0\nme.coins += 1\nconfirm(me, 'Go')\nme.coins += x\""
    )
    cards = f"name,worth,effect,copies\nCopper,1,,12\nSilver,2,,9\nPeek,0,{effect},3\n"
    [problem] = checking.check(draft(RULES, cards))["problems"]
    assert (problem["sheet"], problem["row"], problem["column"]) == ("cards", 4, "effect")


def test_stored_rules_open_and_can_be_edited_though_a_leak_is_found_in_them():
    data, leaky = game_of(WAIT).to_data(), text_of(LEAKY["a column of the top card"][0])
    stored = from_data(data | {"texts": data["texts"] | {"rules": leaky}})
    assert stored.game.excesses(stored)
    assert stored.changed(texts={"rules": f"{leaky}# More.\n"}).player_counts() == [2, 3]
