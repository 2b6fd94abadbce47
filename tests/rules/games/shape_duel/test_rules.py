"""Each rule of Shape Duel, worked by hand. A die with one face takes the chance out."""

from collections import Counter
from itertools import islice

import pytest
from scipy.stats import binomtest

from rules.engine.state import SPECTATOR
from tests.rules.games.shape_duel.positions import attack, card, deals, dealt, stacks_of

STRONG, WEAK = card("Strong", 9, 9), card("Weak", 1, 1)
SLIPPERY = card("Slippery", bonus="escape")
A, B = card("A", 5, 5), card("B", 5, 5)


def duel(attacker, defender, **settings):
    return attack(dealt([attacker], [defender], **settings), 1)


def purposes(fight):
    return [roll["for"] for roll in fight["rolls"]]


@pytest.mark.parametrize(("formula", "defense"), [("sum", 31.5), ("product", 98)])
def test_attack_and_defense_come_from_the_cards_numbers(formula, defense):
    attacker, defender = card("X", edges=4, symmetry=0.66), card("Y", age=28, reciprocal=3.5)
    fight = duel(attacker, defender, defense_formula=formula)
    assert (fight["attack"], fight["defense"], fight["result"]) == (8.3, defense, "defender")


@pytest.mark.parametrize(
    ("attacker", "defender", "ties", "stacks"),
    [
        (STRONG, WEAK, "defender", [["A", "Strong", "Weak"], ["B"]]),
        (WEAK, STRONG, "attacker", [["A"], ["B", "Strong", "Weak"]]),
        (card("X", 3), card("Y", 1, 3), "attacker", [["A", "X", "Y"], ["B"]]),
        (card("X", 3), card("Y", 1, 3), "defender", [["A"], ["B", "Y", "X"]]),
        (card("X", 3), card("Y", 1, 3), "nobody", [["A", "X"], ["B", "Y"]]),
    ],
)
def test_the_winner_puts_their_own_card_under_and_then_the_other(attacker, defender, ties, stacks):
    state = dealt([attacker, A], [defender, B], ties=ties)
    attack(state, 1)
    assert stacks_of(state) == stacks


@pytest.mark.parametrize("ties", ["defender", "attacker", "nobody"])
@pytest.mark.parametrize(
    ("edges", "symmetry", "age", "reciprocal"), [(2, 0.1, 3, 0.3), (2, 0.2, 3, 0.6)]
)
def test_values_tie_exactly_where_floats_would_not(edges, symmetry, age, reciprocal, ties):
    assert (1 + edges) * (1 + symmetry) != age + reciprocal
    attacker = card("X", edges=edges, symmetry=symmetry)
    assert duel(attacker, card("Y", age=age, reciprocal=reciprocal), ties=ties)["result"] == ties


def test_the_last_decimal_decides():
    attacker = card("X", edges=0, symmetry=998.0001)
    assert duel(attacker, card("Y", defense=999))["result"] == "attacker"


def test_an_escape_comes_first_and_puts_each_card_under_its_own_stack():
    boosted = card("Boosted", 9, bonus="attack")
    state = dealt([boosted, A], [SLIPPERY, B], die=[3], attack_on=[3])
    fight = attack(state, 1)
    assert (fight["result"], purposes(fight)) == ("escape", ["activation", "escape"])
    assert stacks_of(state) == [["A", "Boosted"], ["B", "Slippery"]]


@pytest.mark.parametrize(("needed", "result"), [(True, "attacker"), (False, "escape")])
def test_an_escape_may_need_activation(needed, result):
    assert duel(STRONG, SLIPPERY, die=[3], escape_needs_activation=needed)["result"] == result


@pytest.mark.parametrize(("needed", "odds"), [(True, 1 / 18), (False, 1 / 6)])
def test_the_odds_of_an_escape(needed, odds):
    states = islice(deals([STRONG], [SLIPPERY], escape_needs_activation=needed), 4000)
    results = Counter(attack(state, 1)["result"] for state in states)
    assert binomtest(results["escape"], 4000, odds).pvalue > 0.001


def test_a_bonus_works_only_in_its_own_role():
    attacker, defender = card("X", 5, bonus="defense escape"), card("Y", 1, 4, bonus="attack")
    fight = duel(attacker, defender, die=[3], attack_on=[3])
    assert (fight["rolls"], fight["attack"], fight["defense"]) == ([], 5, 4)


@pytest.mark.parametrize(("effect", "defense"), [("add", 10), ("multiply", 24)])
def test_the_attack_bonus_multiplies_and_then_the_defense_bonus_applies(effect, defense):
    attacker, defender = card("X", 3, bonus="attack"), card("Y", 1, 4, bonus="defense")
    fight = duel(attacker, defender, die=[6], defense_bonus=effect)
    assert purposes(fight) == ["attack", "attack_bonus", "defense", "defense_bonus"]
    assert (fight["attack"], fight["defense"]) == (18, defense)


def test_a_bonus_is_the_higher_of_two_dice():
    states = deals([card("X", 10, bonus="attack")], [WEAK], die=[2, 5], attack_on=[5])
    fights = [attack(state, 1) for state in islice(states, 100)]
    seen = {
        (*(f for roll in each["rolls"] for f in roll["faces"]), each["attack"]) for each in fights
    }
    assert seen == {(2, 10), (5, 2, 2, 20), (5, 2, 5, 50), (5, 5, 2, 50), (5, 5, 5, 50)}


def test_a_player_with_no_cards_is_skipped_and_the_last_one_wins():
    state = dealt([STRONG], [WEAK], [A])
    attack(state, 1)
    assert (state.events[-1]["kind"], state.events[-1]["details"]) == ("out", {"seat": 1})
    assert (state.seat, state.legal_moves(2)) == (2, [0])
    assert "no cards" in state.why_not(2, 1)
    attack(state, 0)
    assert (state.outcome().winners, state.outcome().cut_off, state.turns) == ([0], False, 2)


def test_an_attacker_can_knock_themselves_out():
    state = dealt([WEAK], [A], [STRONG])
    attack(state, 2)
    assert (stacks_of(state), state.seat) == ([[], ["A"], ["Strong", "Weak"]], 1)


def test_the_turn_limit_cuts_a_game_off_with_no_winner():
    state = dealt([A], [B], ties="nobody", turn_limit=3)
    for target in (1, 0, 1):
        assert state.outcome() is None
        attack(state, target)
    assert (state.outcome().winners, state.outcome().cut_off) == ([], True)


def test_a_win_on_the_last_turn_is_no_cut_off():
    state = dealt([STRONG], [WEAK], turn_limit=1)
    attack(state, 1)
    assert (state.outcome().winners, state.outcome().cut_off) == ([0], False)


@pytest.mark.parametrize("viewer", [0, 1, SPECTATOR])
def test_everyone_sees_the_turned_up_card_and_no_other(viewer):
    view = dealt([STRONG, SLIPPERY], [WEAK, card("Last")]).view(viewer)
    assert (view["turned_up"]["name"], view["stacks"]) == ("Strong", [2, 2])
    assert not any(name in str(view) for name in ("Slippery", "Weak", "Last"))
