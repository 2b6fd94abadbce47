"""Rules that could easily compile to something else than they say."""

import pytest

from rules.problems import Refused
from rules.workshop.faults import RulesFault
from tests.rules.workshop.language.texts import DECK, TABLE, Played, outcome_of, rules

COUNT = "calls = 0\ndef count():\n    calls += 1\n    return calls\n"


@pytest.mark.parametrize(
    ("body", "above", "expected"),
    [
        ("players.starting(players[count() % 2])[0].coins += 1\nout = calls", COUNT, 1),
        ('max(players, key=lambda p: count())["coins"] += 1\nout = calls', COUNT, 2),
        (
            "b[0, 1] = 5\nb[0, count()] += 1\nout = [b[0, 1], b[0, 2]]",
            COUNT + "b = grid(3, 3, holds=int)\n",
            [6, None],
        ),
        ("out = range(calls, count() + 1)", COUNT, [0, 1]),
        ("out = [any([count() for p in players]), calls]", COUNT, [1, 2]),
        ("out = [any(count() for p in players), calls]", COUNT, [1, 1]),
        ("out = sorted([7, 8], key=lambda n: (-count(), 0)) + [calls]", COUNT, [8, 7, 2]),
        ("out = sorted([1, 2, 3], key=lambda n: [n % 2, 9, 0][:n])", "", [2, 1, 3]),
        ("out = deck.topmost(1 - len(players))", "", []),
        ("out = size", "wish = setting(0, 0, 9)\nsize = wish or 5\n", 5),
        ("out = n", "n = [0.3 // 0.1, 0.3 % 0.1, 0.0015 * 0.5]\n", [3, 0, 0.0007]),
        ("out = [0.3 // 0.1, 0.3 % 0.1, 0.0015 * 0.5]", "", [3, 0, 0.0007]),
        ("out = len([c for c in b if c.neighbours[2:]])", "b = grid(64, 32)\n", 2044),
        ("for p in turns(laps=9999):\n    out = p\n    break", "", 0),
        (
            "teams[0][Goods[0]] += 2\nout = teams[0].Wood",
            'Goods = one_of("Wood")\nteams = teams_of(2)\nclass Team:\n    Wood = 1\n',
            3,
        ),
    ],
    ids=lambda each: str(each)[:40],
)
def test_a_value_is_what_it_reads_as(body, above, expected):
    assert outcome_of(body, above) == expected


def test_a_return_from_turns_gives_the_turn_back():
    above = "def challenger(p):\n    for q in turns(order=p.others):\n        return q\n"
    body = "for p in turns():\n    out = [challenger(p), current_player]\n    break"
    assert outcome_of(body, above) == [1, 0]


def test_in_together_the_rest_of_the_line_waits_for_all_answers():
    body = """
        out = 0
        for p in together():
            out = out + choose(p, [1, 2])
        for p in together():
            deck.top.move_to(choose(p, [p.hand, discard]))
    """
    game = Played(rules(body)).take(0, 1, 0, 0)
    assert (game["out"], game["hand"]) == (3, [["red 1"], ["red 2"]])


def test_a_list_may_be_popped_just_before_a_choice():
    body = (
        "left = list(players)\nwhile left:\n    out = 1\n    p = left.pop()\n    confirm(p, 'Go')"
    )
    game = Played(rules(body))
    assert [game.state.seat, game.take(0).state.seat] == [1, 0]


@pytest.mark.parametrize("bids", ["None, 3", "3, None"])
@pytest.mark.parametrize("word", ["max", "sorted"])
def test_none_has_no_rank_wherever_it_stands(word, bids):
    with pytest.raises(RulesFault, match="None"):
        outcome_of(f"out = {word}([{bids}])")


def test_a_column_may_be_named_play():
    table = TABLE.replace("    rank", "    play: Effect\n    rank")
    text = rules("deck.top.play(players[0])\nout = players[0].coins", table=table)
    assert Played(text, [DECK[0] | {"play": "me.coins += 4"}])["out"] == 4


def test_a_triggers_effect_is_not_that_of_another_sheet():
    above = """
        class Spell(Card):
            effect: Effect
        class Trap(Card):
            when: Trigger
            effect: Effect
        dawn = event(heard_in=market)
    """
    rows = [
        {"sheet": "spells", "name": "Gift", "effect": "me.coins += 4"},
        {"sheet": "traps", "name": "Pit", "when": "dawn", "effect": "pass"},
    ]
    body = "if traps[0].effect:\n    traps[0].effect(players[0])\n    out = players[0].coins"
    assert outcome_of(body, above, rows=rows) == 0


def test_ties_between_teams_are_not_broken_by_their_best_players():
    with pytest.raises(Refused, match=r"write `def score\(team\):`"):
        Played(rules("pass", "teams = teams_of(2)\ndef score(player):\n    return 1, 2\n"))


def test_asking_the_score_changes_no_count_of_steps():
    above = "def score(p):\n    return len(out + [1])\n"
    body = "out = range(40)\nfor p in turns():\n    out = out + [len([p])]\n    confirm(p, 'Go')"
    watched, plain = Played(rules(body, above)), Played(rules(body, above))
    for _ in range(9):
        watched.state.scores()
        assert watched.take(0).state.spent == plain.take(0).state.spent
