"""What a designer changes, and what is refused."""

import pytest

from rules.games.shape_duel.game import GAME
from rules.problems import Refused
from rules.rulesets import preset
from tests.rules.games.shape_duel.positions import card, ruleset_of


def test_too_few_cards_are_refused_before_the_game_starts():
    ruleset = ruleset_of([card("X", copies=2), card("Y")], siblings=3)
    assert ruleset.player_counts() == [2, 3]
    with pytest.raises(Refused, match="4 players with 3 each need 12, and the deck has 9"):
        ruleset.prepare(4)
    with pytest.raises(Refused, match="Too few cards"):
        ruleset.changed({"stack_size": 5})


def rulebook(ruleset):
    return " ".join(text for section in GAME.rulebook(ruleset) for text in section.paragraphs)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"stack_size": 4}, "deal 4 to each"),
        ({"siblings": 2}, "the 54 cards"),
        ({"turn_limit": 77}, "After 77 turns"),
        ({"defense_formula": "product"}, "age × reciprocal"),
        ({"ties": "attacker"}, "on a tie, the attacker wins"),
        ({"ties": "nobody"}, "on a tie, each card goes under"),
        ({"die": [1, 3, 3, 8]}, "show 1, 3, 3, 8"),
        ({"escape_on": [2, 4, 5]}, "shows 2, 4 or 5"),
        ({"escape_needs_activation": False}, "rolls once"),
        ({"attack_on": [2]}, "On 2, roll two more dice and multiply the attack"),
        ({"defense_on": [4, 5]}, "On 4 or 5, roll two more dice and add"),
        ({"defense_bonus": "multiply"}, "multiply the defense"),
        ({"escape_on": [], "attack_on": [], "defense_on": []}, "no dice are rolled"),
    ],
)
def test_the_rulebook_shows_the_variants_own_numbers(change, words):
    assert words in rulebook(preset(GAME).changed(change))
    assert words not in rulebook(preset(GAME))


def test_the_rulebook_credits_the_designer():
    assert "Nicky Reinert" in rulebook(preset(GAME))
