"""Ties are broken by further numbers, and a text can pick a part by its name."""

import random

import pytest

from rules.problems import Refused
from rules.workshop.faults import RulesFault
from tests.rules.workshop.language.texts import TABLE, Played, outcome_of, rules

STORES = TABLE.replace("    coins", "    wood = shown(0)\n    iron_ore = shown(0)\n    coins")


def test_keys_of_several_numbers_rank_as_in_python():
    rng = random.Random(1)
    for _ in range(20):
        numbers = [rng.randrange(40) for _ in range(rng.randint(1, 9))]
        key = f"key=lambda n: (n % {rng.randint(1, 3)}, -(n % 4), n // 20)"
        formula = f"[max({numbers}, {key}), min({numbers}, {key})]"
        formula += f" + sorted({numbers}, {key}, reverse={rng.random() < 0.5})"
        assert outcome_of(f"out = {formula}") == eval(formula)


@pytest.mark.parametrize(
    ("teams", "score", "winners", "scores"),
    [
        ("", "def score(p):\n    return p.seat // 2, -p.seat", [2], [0, 0, 1, 1]),
        ("", "def score(p):\n    return 0.5, p.seat % 2", [1, 3], [0.5] * 4),
        (
            "teams = teams_of(2)\n",
            "def score(team):\n    return 3, team[0].seat",
            [1, 3],
            [3] * 4,
        ),
    ],
)
def test_further_scores_break_a_tie(teams, score, winners, scores):
    outcome = Played(rules("pass", f"{teams}{score}\n"), players=4).state.outcome()
    assert (outcome.winners, outcome.scores) == (winners, scores)


def test_a_lone_side_ends_as_with_a_plain_score():
    plain, ranked = (
        Played(rules("pass", f"def score(p):\n    return {score}\n"), players=1).state.outcome()
        for score in ("7", "7, 1")
    )
    assert (ranked.winners, ranked.scores) == (plain.winners, [7])


def test_a_text_picks_a_part():
    body = """
        for goods in Goods:
            players[1][goods] += 2 + Goods.index(goods)
        players[0][wanted] = players[1]["wood"] * 5
    """
    above = 'Goods = one_of("Wood", "iron ore")\nwanted = setting("coins")\n'
    game = Played(rules(body, above, STORES))
    assert (game["wood"], game["iron_ore"], game["coins"]) == ([0, 2], [0, 3], [10, 0])
    with pytest.raises(RulesFault, match="`wanted` is not the name of a number that a player has"):
        Played(rules(body, above, STORES), wanted="hand")


def test_a_secret_is_set_only_by_its_own_name():
    table = TABLE.replace("    coins", "    bid = secret(range(3))\n    coins")
    with pytest.raises(Refused, match=r"by its own name: `players\[0\].bid"):
        Played(rules('players[0]["bid"] = choose(players[0], range(3))', table=table))


def test_a_text_picks_a_part_of_a_team():
    above = "teams = teams_of(2)\nclass Team:\n    wood = shown(1)\n"
    assert outcome_of('teams[0]["wood"] += 2\nout = teams[0]["wood"]', above) == 3


@pytest.mark.parametrize(
    ("body", "above", "message"),
    [
        ("out = players[0][Goods[0]]", 'Goods = one_of("coins", "gold")\n', 'has no "gold"'),
        ("out = players[0][1]", "", "`1` must be the name of a part"),
        ('deck.top["rank"] = 1', "", "A column never changes"),
        ("out = max(deck, key=lambda c: c.suit)", "", "or several to break ties"),
        ("pass", "men = pawn(3)\n", r"pawns\(3\) for several"),
        ("pass", "men = [pawn(), pawn()]\n", r"write pawns\(3\)"),
        ("pass", "men = pawns(101)\n", "from 1 to 100"),
        ("pass", 'side = secret(one_of("a", "b"))\n', "needs a line of its own"),
        ("pass", "bid = secret(int)\n", "List its possible values"),
        ("pass", 'stock = {"wood": 0}\n', "any text can pick one"),
        ('say("Rich: " + str(1))', "", "with its values inside it"),
        ('choose(players[0], "Pick", [1])', "", "The options come before the label"),
        ("for p in turns(players):\n    pass", "", r"write turns\(order="),
        ("out = deck.is_empty()", "", "`if not zone:`"),
    ],
)
def test_a_slip_gets_its_mend(body, above, message):
    with pytest.raises(Refused, match=message):
        Played(rules(body, above))
