"""A designer's own cards replace a preset's, and the settings that named the old ones follow."""

import pytest

from rules.games.free_table.game import GAME
from rules.games.free_table.settings import CARDS
from rules.rulesets import preset

ONE_DECK = "name,copies,mana\nImp,22,1\n"
THREE_DECKS = 'name,deck,copies,cost\nImp,Red,3,1\nEel,"Blue, deep",9,2\nFog,Events,2,\n'


def suited(base, cards):
    old, rows = preset(GAME, base), CARDS.read(cards.encode()).rows
    values = GAME.settings_to_suit(old, old.with_sheets({"cards": rows}))
    return values, old.changed(values, {"cards": rows})


@pytest.mark.parametrize("base", GAME.presets)
@pytest.mark.parametrize("cards", [ONE_DECK, THREE_DECKS, "name,deck\nImp,ember\nEel,Land\n"])
def test_any_cards_make_a_game_from_any_preset(base, cards):
    assert GAME.remarks(suited(base, cards)[1]) == []


@pytest.mark.parametrize("base", GAME.presets)
def test_the_same_cards_change_no_setting(base):
    assert suited(base, CARDS.write(preset(GAME, base).sheets["cards"]))[0] == {}


def test_a_duel_with_one_deck_gives_each_player_a_copy():
    places = ("top_left", "top_right", "bottom_left", "bottom_right", "subtitle")
    assert suited("duel", ONE_DECK)[0] == dict.fromkeys(places, "auto") | {
        "own_decks": "Deck",
        "seat_decks": "",
        "player_layout": "Field\nDeck, Discard, Life, Energy",
    }


def test_seats_get_the_first_decks_and_a_column_that_is_still_there_keeps_its_place():
    settings = suited("duel", THREE_DECKS)[1].settings
    assert settings.seat_decks == "Red, Blue deep"
    assert (settings.top_left, settings.top_right, settings.bottom_left) == ("cost", "none", "auto")


def test_the_largest_deck_becomes_the_tiles_in_the_bag():
    assert suited("tiles", THREE_DECKS)[0] == {
        "sides": "",
        "bags": "Blue deep",
        "shapes": "Blue deep: square",
        "layout": "Country\nBlue deep",
    }
