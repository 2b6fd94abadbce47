"""What holds for every starter."""

import re
from collections import Counter

import pytest

from rules.bots import RandomBot
from rules.bots.playouts import play_out
from rules.engine.rng import BOT_STREAM, seeded
from rules.games.workshop.game import GAME
from rules.rulesets import preset
from tests.rules.games.workshop.starters.table import tables

WITH_CARDS = ["crazy-eights", "whist", "draft", "duel", "co-op", "tile-laying"]


@pytest.mark.parametrize("name", GAME.presets)
def test_it_has_no_remark_and_credits_its_designer(name):
    ruleset = preset(GAME, name)
    assert ruleset.game.remarks(ruleset) == []
    assert re.search(
        "Pandaqi|Nicky Reinert|traditional|made for Playbench", ruleset.texts["rulebook"]
    )


@pytest.mark.parametrize("name", ["tic-tac-toe", "push-your-luck", "deck-builder", *WITH_CARDS])
def test_it_ends_for_every_number_of_players(name):
    ruleset = preset(GAME, name)
    for players in ruleset.player_counts():
        setup = ruleset.prepare(players)
        for index in range(20):
            state = setup.start(seeded(1, index), None)
            play_out(state, [RandomBot()] * players, seeded(1, index, BOT_STREAM))
            assert not state.cut_off


@pytest.mark.parametrize("name", WITH_CARDS)
def test_no_card_is_lost(name):
    def cards(table):
        return Counter(card["name"] for part in table.parts for card in part.get("cards", []))

    for table in tables(name, seeds=1):
        start = cards(table)
        while not table.over:
            table.play_any()
        assert cards(table) == start


def test_most_are_under_a_hundred_lines():
    lines = [each.texts["rules"].count("\n") for each in GAME.presets.values()]
    assert sum(count < 100 for count in lines) > len(lines) / 2
