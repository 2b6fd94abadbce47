from itertools import count
from types import SimpleNamespace

import pytest

from rules.bots import bot_named, breathing
from rules.engine.rng import seeded
from rules.problems import Refused
from rules.workshop.faults import RulesFault
from rules.workshop.machine import limits
from tests.rules.workshop.language.texts import DECK, Played, rules

ABOVE = "def again(n):\n    return again(n + 1) + 1\n"


@pytest.mark.parametrize(
    ("body", "line", "message"),
    [
        ("while True:\n    pass", 17, "over 250,000 steps"),
        ("for player in turns():\n    out = 1", 17, "over 250,000 steps"),
        ("for a in range(2):\n    while deck:\n        out = sum(range(9))", 18, "steps"),
        ("while True:\n    out = sorted(range(4000))", 17, "over 250,000 steps"),
        ("out = again(0)", 15, "Calls are over 50 deep."),
        ("out = [0] * 1000000", 17, "1,000,000 items, over the limit of 4,000"),
        ("out = []\nwhile True:\n    out.append(1)", 19, "over the limit of 4,000"),
        ("choose(players[0], range(1000000))", 17, "over 2,000 options"),
        ("while True:\n    say('Hi')", 18, "over 3,000 lines"),
        ("out = range(4000)\nfor _ in range(99):\n    say('{out}')", 18, "over 250,000 steps"),
        ("while True:\n    deck.top.move_to(deck)", 18, "over 3,000 lines"),
        ("out = 2\nwhile True:\n    out *= out", 19, "beyond 2,147,483,647"),
        ("out = 3 ** 31", 17, "beyond 2,147,483,647"),
        ("out = 300000 / 1", 17, "a decimal beyond 214,748"),
        ("out = 1 // len(market)", 17, "divided by 0"),
        ("out = [1][1]", 17, "no item 1 in a list of 1"),
        ("out = market.top.rank", 17, "`market.top` is None here"),
        ("out = deck.top.damage + max(market.where(rank=1), key=lambda c: 1).rank", 17, "None"),
        ("choose(players[0], market)", 17, "seat 1 must choose, and has no option"),
        ("assert not deck, 'Cards are left.'", 17, "Cards are left."),
        ("begin_turn(deck.owner)", 17, "`deck.owner` is None here"),
        ("deck.top.flip()", 17, "in a row or on a board"),
    ],
    ids=lambda each: str(each)[:40],
)
def test_a_fault_stops_the_game_at_its_line(body, line, message):
    with pytest.raises(RulesFault) as fault:
        Played(rules(body, ABOVE))
    assert f"line {line}:" in str(fault.value)
    assert message in str(fault.value)


def play_on(body, above=""):
    game = Played(rules(body, above))
    while game.state.to_move():
        game.take(0)


def test_a_turn_cannot_go_on_for_ever():
    with pytest.raises(RulesFault, match="line 17: One turn has lasted 1,000 moves"):
        play_on("for player in turns():\n    while True:\n        confirm(player, 'Again')")


def test_lists_cannot_fill_the_memory():
    names = [f"list_{number}" for number in range(14)]
    body = "".join(f"{name} = [0] * 4000\nconfirm(players[0], 'Go')\n" for name in names)
    with pytest.raises(RulesFault, match="lists hold over 50,000 items"):
        play_on(body * 3, "".join(f"{name} = []\n" for name in names))


def test_an_endless_loop_that_a_bot_only_imagines_is_no_fault():
    body = """
        for player in turns():
            if choose(player, [1, 2]) == 2:
                while True:
                    out = sorted(range(4000))
    """
    state = Played(rules(body)).state
    for name in ("greedy", "mcts:5"):
        assert bot_named(name).choose(state, 0, seeded(1)) in state.legal_moves(0)


def test_a_bot_stops_imagining_when_its_steps_are_spent():
    body = "for player in turns():\n    confirm(player, 'Go')\n    for _ in range(40):\n"
    state = Played(rules(body + "        out = [0] * 4000")).state.redeal(0, seeded(1))
    while state.to_move():
        state.apply(state.seat, state.legal_moves(state.seat)[0])
    assert state.cut_off
    assert state.turns == limits.MAX_IMAGINED_STEPS // 160_000


SLOW = """
    for player in turns():
        if choose(player, range(%d)) == 1:
            finish(player)
        for _ in range(40):
            out = [0] * 4000
"""


@pytest.mark.parametrize("options", [3, 60])
@pytest.mark.parametrize("name", ["greedy", "mcts:200"])
def test_a_bot_whose_time_is_up_goes_by_what_it_has_found(name, options, monkeypatch):
    state, moves = Played(rules(SLOW % options)).state, set()
    for allowed in (0, 1, 8):
        # A clock that ticks whenever it is read.
        clock = count()
        monkeypatch.setattr(breathing, "time", SimpleNamespace(monotonic=clock.__next__))
        with breathing.at_most(allowed):
            moves.add(move := bot_named(name).choose(state, 0, seeded(1)))
        assert next(clock) <= allowed + 2
    assert moves <= set(state.legal_moves(0))
    assert options > 3 or move == state.legal_moves(0)[1]


@pytest.mark.parametrize(
    ("text", "rows", "message"),
    [
        (rules("pass") + "#" * 60_000, DECK, "at most 60,000 characters"),
        (rules("pass"), [DECK[0] | {"copies": 1001}], "1,001 cards, over the limit of 1,000"),
        (rules("pass", "a = grid(64, 32)\nb = grid(1, 1)\n"), DECK, "may have 2,048 cells"),
        (rules("pass", "".join(f"v{n} = 0\n" for n in range(200))), DECK, "at most 200 parts"),
        (rules("pass", "".join(f"v{n} = range(4000)\n" for n in range(14))), DECK, "over 50,000"),
        (rules("if out: pass\n" + "elif out: pass\n" * 501), DECK, "at most 500 elifs"),
        (
            rules("out=" + "f(1)\nout=" * 3500 + "1", "def f(n):\n    return n" + "+n" * 20 + "\n"),
            DECK,
            "30,000 instructions",
        ),
    ],
    ids=range(7),
)
def test_rules_past_a_limit_are_refused(text, rows, message):
    with pytest.raises(Refused, match=message):
        Played(text, rows)


def test_the_steps_may_run_out_at_any_point_of_a_recursive_call():
    above = "def down(n, m):\n    if n:\n        return down(n - 1, m) + m + n\n    return 0\n"
    for delay in range(40):
        with pytest.raises(RulesFault, match="over 250,000 steps") as fault:
            Played(rules(f"out = len([0] * {delay})\nwhile True:\n    down(1, 999999)", above))
        assert fault.value.calls[-1].function == "play"
        assert len(fault.value.calls) <= 3
