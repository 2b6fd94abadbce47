"""A fault in play tells its line, its calls and the values of that moment."""

import pickle

import pytest

import playbench
from rules.engine.rng import seeded
from rules.versions.variant_files import write_variant
from rules.workshop.faults import MOST_CALLS, RulesFault, quoted_line
from tests.rules.games.workshop.written import CARDS, FAULTY_CARDS, SHOP, shop, written


def fault_of(ruleset, label=None):
    def play():
        state = ruleset.prepare(2).start(seeded(1), None)
        state.apply(0, next(move for move in state.legal_moves(0) if state.label(0, move) == label))

    with pytest.raises(RulesFault) as caught:
        play()
    return pickle.loads(pickle.dumps(caught.value))


def test_a_fault_in_the_rules():
    fault = fault_of(shop(FAULTY_CARDS), "Play Dud")
    assert str(fault) == "text rules, line 15: A number is divided by 0."
    assert list(map(str, fault.calls)) == ["pay(), line 15", "play(), line 13"]
    assert {
        "player": "seat 1",
        "card": "Dud",
        "goal": "6",
        "coins of seat 2": "0",
        "hand of seat 1": "3 cards: Dud, Purse, Penny",
    }.items() <= fault.values.items()


def test_a_fault_in_a_cell_names_the_cell_and_the_line_that_ran_it():
    ruleset = shop(CARDS + 'Trap,1,"odds = 0\nme.coins = 1 // odds"')
    fault = fault_of(ruleset, "Play Trap")
    assert (fault.problem.row, fault.problem.column, fault.problem.line) == (4, "effect", 2)
    assert (str(fault.calls[-1]), fault.values["odds"]) == ("play(), line 12", "0")
    assert quoted_line(ruleset, fault.problem) == "me.coins = 1 // odds"


def test_a_fault_shows_what_is_sure_to_be_set_and_nothing_stale():
    rules = """\
        players = seats(2)
        def play():
            for lap in [1, 0]:
                share(lap, 7)
        def share(parts, spare):
            if parts:
                earlier = 5
                say("{earlier}")
            for step in [3]:
                doubled = step * 2
                say("{doubled // parts}")
    """
    values = fault_of(written(rules)).values
    assert values == {"parts": "0", "spare": "7", "step": "3", "doubled": "6", "lap in play()": "0"}


def test_short_functions_are_among_the_calls():
    rules = """\
        players = seats(2)
        deck = pile(cards)
        def top_name():
            return deck.top.name
        def is_ace():
            return top_name() == "Ace"
        def play():
            say("Go")
            finish(players[is_ace()])
    """
    fault = fault_of(written(rules))
    assert "`deck.top` is None here, since the zone is empty" in str(fault)
    expected = ["top_name(), line 4", "is_ace(), line 6", "play(), line 9"]
    assert list(map(str, fault.calls)) == expected


def test_an_endless_loop_is_blamed_on_its_first_line():
    rules = "players = seats(2)\nn = 0\ndef play():\n    while True:\n        n = 1 - n\n"
    assert fault_of(written(rules)).problem.line == 4


def test_an_endless_recursion_lists_few_calls():
    rules = "players = seats(2)\ndef play():\n    f(0)\ndef f(n):\n    f(n + 1)\n    say('{n}')\n"
    calls = fault_of(written(rules)).calls
    assert (len(calls), calls[0].function, calls[-1].function) == (MOST_CALLS, "f", "play")


def test_a_script_plays_its_own_rules_and_goes_on_after_a_fault(tmp_path):
    file = tmp_path / "shop.toml"
    file.write_text(write_variant("Shop", shop(FAULTY_CARDS)))
    match = playbench.Match(file, players=2, rules=SHOP.replace("2 //", "12 //"))
    with pytest.raises(playbench.RulesFault, match="line 15"):
        match.play("Play Dud")
    match.play("Play Penny")
    assert (match.result["winners"], match.result["scores"]) == ([0], [12, 0])
    safe = SHOP.replace("2 // card.cost", "goal")
    assert playbench.simulate(file, games=5, rules=safe)["seat_wins"][0]["value"] == 1
