"""What `checkgame` says of a card in two zones, of told secrets, and of who is asked."""

import pytest

from rules.checks import check_game
from rules.loading.registry import game_named
from tests.rules.own_games.course import askings, guesses
from tests.rules.own_games.course.base import game_of
from tests.rules.own_games.folders import rewrite

EFFORTS = [0.03, pytest.param(1, marks=pytest.mark.slow)]


def failure(rules, check, effort=1):
    [result] = check_game(game_of(rules), checks=[check], effort=effort)
    return result.failure


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (askings.DealsTwice, 'two zones: "Sun 1" is in "Deck" of seat 0 and in "Deck" of seat 1.'),
        (askings.DoublesTheDeck, 'one zone twice: "Sun 1" is in "Deck".'),
        (askings.ForgetsToTake, 'is in "Discard" and in "Hand" of seat 0.'),
    ],
)
def test_a_card_in_two_places_is_the_one_failure(rules, words):
    [result] = check_game(game_of(rules))
    assert result.failure.startswith("This card is in ")
    assert words in result.failure


def test_checkgame_names_a_deck_that_is_dealt_twice_and_the_cure(starter, command):
    second = 'self.pile("Spare", cards=self.cards())\n        self.deck.shuffle()'
    rewrite(starter / "game.py", "self.deck.shuffle()", second)
    done = command("checkgame sea-loot")
    assert (done.status, done.out.count("FAIL"), done.out.count("Hint: ")) == (1, 1, 1)
    assert "This card is in two zones" in done.out
    assert "own_decks" in done.out


def test_a_crash_is_one_failure_with_no_hint_about_something_else(starter, command):
    rewrite(starter / "game.py", "gain = card.points", "gain = card.price")
    done = command("checkgame sea-loot")
    assert (done.status, done.out.count("FAIL")) == (1, 1)
    assert "AttributeError was raised in keep" in done.out
    assert "Hint: To get there yourself" in done.out


@pytest.mark.slow
@pytest.mark.parametrize(
    "trap",
    [
        "self.end_turn((seat + 2) % self.players)",
        "self.ask((seat + 1) % self.players)",
        "self.ask_all('refill', [(seat + 1) % self.players])",
    ],
)
def test_one_card_of_52_that_decides_who_is_asked_is_found(eights, trap):
    holds = 'any(c.name == "Q of spades" for c in self.hands[(seat + 1) % self.players])'
    old = "self.refill()\n            self.end_turn()"
    new = f'self.refill()\n            {trap} if card.rank == "2" and {holds} else self.end_turn()'
    rewrite(eights / "game.py", old, new)
    [result] = check_game(game_named("crazy-eights"), checks=["asking"])
    assert "So who is asked tells seat" in result.failure


@pytest.mark.parametrize("effort", EFFORTS)
@pytest.mark.parametrize("rules", [askings.Peeks, askings.PeeksInSetup, askings.PeeksInEffect])
def test_a_secret_may_be_told_to_one_seat(rules, effort):
    results = check_game(game_of(rules), checks=None if effort == 1 else ["log"], effort=effort)
    assert [result.failure for result in results if result.failure] == []


def test_an_author_is_told_that_bots_do_not_read_the_log():
    class Looks(askings.Peeks):
        __module__ = askings.__name__

        def tell(self, seat):
            self.deck.look(seat, 1)
            super().tell(seat)

    for rules in (askings.Peeks, Looks):
        [result] = check_game(game_of(rules), checks=["log"], effort=0.03)
        assert ("use look() or show()" in result.note) == (rules is askings.Peeks)


@pytest.mark.parametrize("rules", [askings.Blurts, askings.BlurtsToEach, askings.BlurtsInEffect])
def test_a_secret_told_to_all_is_caught(rules):
    assert "the log tells a secret" in failure(rules, "log", 0.1)


@pytest.mark.parametrize("rules", askings.LEAKY)
def test_a_seat_that_is_asked_only_for_a_hidden_card_is_caught(rules):
    assert "So who is asked tells seat" in failure(rules, "asking")


@pytest.mark.parametrize("effort", EFFORTS)
@pytest.mark.parametrize("rules", askings.HONEST)
def test_rules_may_act_openly_on_hidden_cards(rules, effort):
    assert failure(rules, "asking", effort) == ""


def test_a_game_of_one_turn_need_not_reach_the_turn_limit():
    assert not failure(guesses.Number, "settings", 0.01)
