"""Tic-tac-toe, Crazy Eights and Whist, refereed from their rulebooks."""

import pytest

from rules.games.workshop.game import GAME
from rules.rulesets import preset
from tests.rules.games.workshop.starters.table import Table, stacked, tables

RANKS = [*map(str, range(2, 11)), "Jack", "Queen", "King", "Ace"]


def rank(card):
    return card.split()[0]


def suit(card):
    return card.split()[-1]


@pytest.mark.parametrize(
    ("settings", "cells", "winners"),
    [
        ({}, "a1 a2 b1 b2 c1", [0]),
        ({}, "a1 c1 b1 b2 c3 a3", [1]),
        ({}, "a1 b2 c3 b1 b3 a3 c1 c2 a2", []),
        ({"size": 5, "needed": 4}, "b2 a1 c3 a2 e5 a3 d4", [0]),
    ],
)
def test_a_whole_line_wins_tic_tac_toe(settings, cells, winners):
    table = Table(preset(GAME, "tic-tac-toe").changed(settings))
    for cell in cells.split():
        table.play(f"Mark {cell}")
        assert table.over or f"Mark {cell}" not in table.moves()
    assert (table.over, table.state.winners()) == (True, winners)


def test_crazy_eights_allows_what_fits_and_else_three_draws():
    seen = set()
    for table in tables("crazy-eights", seeds=3):
        assert {len(table.cards("Hand", seat)) for seat in table.seats} == {5}
        drawn = 0
        while not table.over:
            seat, top = table.seat, table.cards("Discard")[-1]
            allowed = {
                f"Play the {card}"
                for card in table.cards("Hand", seat)
                if suit(card) == table.value("Suit") or rank(card) in (rank(top), "8")
            }
            draws = drawn < 3 and table.cards("Stock")
            assert set(table.moves()) == (allowed or {"Draw a card" if draws else "Pass"})
            last = table.play_any()
            drawn = drawn + 1 if last == "Draw a card" else 0
            if last.startswith("Play the 8"):
                assert (table.seat, len(table.moves())) == (seat, 4)
                last = table.play_any()
            if last.startswith(("Play", "Name")):
                assert table.value("Suit") == suit(last)
            assert table.over or table.seat == (seat + (not drawn)) % len(table.seats)
            seen.add(last.split()[0])
        assert (table.state.winners(), table.cards("Hand", seat)) == ([seat], [])
    assert seen == {"Play", "Name", "Draw", "Pass"}


def test_crazy_eights_ends_when_nobody_can_play_or_draw():
    cards = dict.fromkeys(["2 of spades", "3 of spades", "4 of hearts"], 1)
    table = Table(stacked("crazy-eights", cards)).play("Pass", "Pass")
    assert (table.over, table.state.winners()) == (True, [0, 1])


def play_trick(table, leader, trumps):
    """Returns the seat that should have won it."""
    trick = {}
    for seat in ((leader + step) % 4 for step in range(4)):
        hand = table.cards("Hand", seat)
        following = [card for card in hand if trick and suit(card) == suit(trick[leader])]
        assert table.seat == seat
        assert set(table.moves()) == {f"Play the {card}" for card in following or hand}
        trick[seat] = table.play_any().removeprefix("Play the ")
    best = trumps if trumps in map(suit, trick.values()) else suit(trick[leader])
    rivals = [seat for seat in trick if suit(trick[seat]) == best]
    return max(rivals, key=lambda seat: RANKS.index(rank(trick[seat])))


def test_whist_has_thirteen_tricks_that_follow_suit():
    for table in tables("whist"):
        points, dealer = [0, 0], 0
        while max(points) < 5:
            assert {len(table.cards("Hand", seat)) for seat in table.seats} == {13}
            trumps, leader, tricks = table.value("Trumps"), (dealer + 1) % 4, [0, 0]
            assert trumps in map(suit, table.cards("Hand", dealer))
            for _ in range(13):
                leader = play_trick(table, leader, trumps)
                tricks[leader % 2] += 1
            points = [had + max(won - 6, 0) for had, won in zip(points, tricks, strict=True)]
            assert [table.value("Points", team) for team in (0, 1)] == points
            dealer += 1
        assert (table.over, table.state.winners()) == (True, [0, 2] if points[0] >= 5 else [1, 3])
