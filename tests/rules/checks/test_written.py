"""The checks that name a line of written rules."""

import pytest

from rules.checks.running import check_here
from rules.engine.rng import seeded
from tests.rules.workshop.leaks.slips import CARDS, game_of, marked_line, text_of
from tests.rules.workshop.showing.games import ruleset_of

REACTION = 'choose(p.next, p.next.hand, "Block with {}", where=lambda c: c.rank > 14, decline="No")'
TELLING = {
    "options by a hidden card": (
        "options",
        'choose(p, range(deck.top.rank), "Take {}")  # here',
        "What this choice offers",
    ),
    "a prompt with a hidden value": (
        "views",
        'x = deck.top.rank\nconfirm(p, "Go", prompt="Next is {x}.")  # here',
        "what seat 1 is shown gives",
    ),
    "a label with a hidden column": (
        "options",
        'for c in deck.topmost(1):\n    confirm(p, "Take {c.rank}")  # here',
        "cannot see",
    ),
    "a reaction asked only of its holder": (
        "asking",
        f'confirm(p, "Attack")\nif p.next.hand.has(lambda c: c.rank > 14):\n    {REACTION}  # here',
        "Who is asked here",
    ),
    "a column said aloud": (
        "log",
        'confirm(p, "Go")\nx = deck.top.rank\nsay("Next is {x}.")  # here',
        "tells everybody the rank",
    ),
    "a card said to one who cannot see it": (
        "log",
        'confirm(p, "Go")\nsay("Next is {deck.top}.", to=p)  # here',
        "reveal() the card first",
    ),
}
HONEST = f"""
reveal(deck.top, to=p)
say("Next is {{deck.top}}.", to=p)
choose(p, range(deck.top.rank), "Take {{}}")
{REACTION}
choose_several(p, players, "Take {{}} aboard", 2)
"""


@pytest.mark.parametrize("name", TELLING)
def test_a_line_that_tells_a_secret_is_named_with_a_game_that_reaches_it(name):
    code, turn, words = TELLING[name]
    ruleset = game_of(turn)
    result = check_here(ruleset, code, 0.1, 60)
    assert f"line {marked_line(turn)}: " in result.failure
    assert words in result.problem.message
    game = result.example
    state = ruleset.changed(game.settings).prepare(game.players).start(seeded(game.seed), None)
    for seat, move in game.moves:
        state.apply(seat, move)


@pytest.mark.parametrize("code", ["kept", "options", "asking", "log", "views"])
def test_honest_rules_pass(code):
    result = check_here(game_of(HONEST), code, 0.1, 60)
    assert (result.failure, result.note) == ("", "")


def test_a_secret_that_is_kept_only_with_another_setting_is_found():
    turn = 'x = deck.top.rank if peeking else 0  # here\nsay("Hm.")\nconfirm(p, "Go")\np.coins += x'
    ruleset = ruleset_of(text_of(turn) + "peeking = setting(False)\n", CARDS)
    result = check_here(ruleset, "kept", 1, 60)
    assert (result.problem.line, result.example.settings["peeking"]) == (marked_line(turn), "true")


@pytest.mark.parametrize(
    "clue",
    [
        'confirm(p, "Go")\nx = deck.top.rank % 2',
        'for q in together():\n    q.bid = choose(q, range(3), "Bid {}")\n'
        "x = sum(q.bid for q in players)",
    ],
    ids=["a card", "secret answers"],
)
def test_a_clue_in_the_log_is_only_remarked_on(clue):
    turn = clue + '\nsay("The clue is {x}.")  # here'
    ruleset = game_of(turn)
    [remark] = [each for each in ruleset.game.placed_remarks(ruleset) if "clue" in each.message]
    assert remark.line == marked_line(turn)
    result = check_here(ruleset, "log", 0.1, 60)
    assert (result.failure, f"hidden in line {marked_line(turn)}." in result.note) == ("", True)


def test_a_setting_that_nothing_reads_fails_at_its_line():
    text = "spare = setting(3, 1, 5)\n" + text_of('confirm(p, "Go")')
    problem = check_here(ruleset_of(text, CARDS), "settings", 0.01, 60).problem
    assert (problem.line, 'Nothing reads the setting "spare"' in problem.message) == (1, True)


def test_a_share_beyond_1_fails_at_its_line():
    text = 'luck = metric("Luck", share=True)\n' + text_of('confirm(p, "Go")\nluck = 2')
    failure = check_here(ruleset_of(text, CARDS), "endings", 0.01, 60).failure
    assert "line 1: The metric luck ended at 2, but a share" in failure
    # Its author counts seats as the table does.
    assert "In words: seat 1: Go; seat 2: Go" in failure


def test_a_deck_that_is_never_shuffled_is_remarked_on():
    text = text_of('confirm(p, "Go")').replace("    deck.shuffle()\n", "")
    result = check_here(ruleset_of(text, CARDS), "seeds", 0.1, 60)
    assert (result.failure, "Is a shuffle() missing?" in result.note) == ("", True)
