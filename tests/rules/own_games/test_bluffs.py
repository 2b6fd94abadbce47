"""What a view shows as known must be nothing that the rules hid."""

import copy

import pytest

from playbench import action
from rules.checks import check_game
from rules.engine.rng import seeded
from tests.rules.own_games.course import bluffs
from tests.rules.own_games.course.base import Dealt, game_of, started
from tests.rules.own_games.course.raid import Raid
from tests.rules.own_games.test_choices import by_label, play


def test_a_game_that_shows_no_card_has_none_shown_as_known():
    for label in ("Swap really", "Swap not"):
        state = started(bluffs.Masks)
        play(state, "Hide", label)
        assert "known" not in str(state.view(1))


@pytest.mark.parametrize(("show_known", "shown"), [(None, True), (True, True), (False, False)])
def test_a_look_turns_known_cards_on_unless_the_game_says_otherwise(show_known, shown):
    state = started(bluffs.Masks, show_known=show_known)
    state.rules.deck.look(0, 1)
    play(state, "Hide")
    assert ("known" in str(state.clone().view(1))) == shown


def test_a_chooser_sees_hidden_options_even_if_no_known_card_is_shown():
    class Tutors(Dealt):
        __module__ = bluffs.__name__

        @action("Go")
        def go(self, seat):
            yield self.choose(seat, [self.deck.top, self.hands[0][0]])

    state = started(Tutors, show_known=False)
    play(state, "Go")
    row = state.view(0)["tabletop"][-1]
    assert [card["name"] for card in row["cards"]] == [state.rules.deck.top.name]


def test_a_searched_deck_is_laid_out_as_a_row():
    class Searches(Dealt):
        __module__ = bluffs.__name__

        @action("Go")
        def go(self, seat):
            yield self.choose(seat, self.deck)

    state = started(Searches, show_known=True)
    play(state, "Go")
    deck, *_, row = state.view(0)["tabletop"]
    assert (deck["known"], row["count"]) == ([], len(state.rules.deck))


@pytest.mark.parametrize("depth", [0, 2, None])
def test_a_secret_depth_is_secret_even_if_it_is_the_top(depth):
    for seed in range(4):
        state = started(bluffs.Buries, seed=seed, show_known=True)
        play(state, "Turn", f"Bury at {depth}")
        assert "known" not in str(state.view(1))
        assert len({state.redeal(1, seeded(n)).parts[0][-1] for n in range(8)}) > 1


@pytest.mark.parametrize(
    ("rules", "leaks"),
    [(bluffs.Masks, True), (bluffs.MasksAlwaysLifted, False), (bluffs.Buries, False)],
)
def test_checkgame_finds_a_bluff_that_known_cards_give_away(rules, leaks):
    [result] = check_game(game_of(rules, show_known=True), checks=["known"], effort=0.05)
    assert ("shown as known" in result.failure, bool(result.failure)) == (leaks, leaks)
    assert result.note == ""


@pytest.mark.parametrize(("owner", "outcomes"), [(0, 1), (1, 3)])
def test_a_pick_from_a_rivals_sorted_hand_is_at_random(owner, outcomes):
    taken = set()
    for seed in range(20):
        state = started(bluffs.Steals)
        state.rng = seeded(seed)
        play(state, f"Grab from {owner}")
        taken.add(state.rules.discard.top.name)
    assert len(taken) == outcomes


def test_a_pawn_on_two_boards_is_named():
    [result] = check_game(game_of(bluffs.PlacesTwice))
    assert result.failure.startswith('This pawn is in two zones: "Scout" is in "Here" and in')


def test_a_script_can_copy_a_game_even_in_the_middle_of_a_choice():
    state = started(Raid)
    play(state, "No", "No", "Scout")
    twin = copy.deepcopy(state)
    before, label = state.digest(), next(iter(by_label(state)))
    play(twin, label)
    assert state.digest() == before
    play(state, label)
    assert state.digest() == twin.digest()
