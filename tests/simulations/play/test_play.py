"""Choices, leads and margins."""

import math

import pytest

from rules.bots import RandomBot
from rules.bots.playouts import play_games, watch
from rules.engine.rng import seeded
from rules.engine.state import NOBODY
from rules.loading.registry import games
from rules.rulesets import preset
from tests.simulations.lottery import covers, report
from tests.simulations.market import MarketState, market


class Scripted(MarketState):
    """After each turn, the points are the next of a list."""

    def legal_moves(self, seat):
        return [0, 1, 2] if self.turns == 0 else [0]

    def apply(self, seat, move):
        self.points = self.script[self.turns]
        self.end_turn(1 - seat if self.turns + 1 < len(self.script) else NOBODY)


@pytest.mark.parametrize(
    ("script", "changes", "comeback"),
    [
        ([[1, 0], [2, 0], [2, 3], [2, 4]], 1, 1),
        ([[1, 0], [1, 1], [2, 1], [3, 1]], 0, 0),
        ([[1, 0], [1, 2], [2, 2], [2, 3]], 1, 0),
        ([[0, 1], [2, 1], [2, 3], [4, 3]], 3, 0),
    ],
)
def test_what_a_watched_game_yields(script, changes, comeback):
    state, seen = Scripted(market().settings, 2, seeded(1), None), []
    state.script = script
    assert watch(state, [RandomBot()] * 2, seeded(2), seen) == 4
    assert seen == [3 / 4, 3 / 4, changes, comeback]


@pytest.mark.parametrize("slug", [slug for slug, game in games().items() if game.has_bots])
def test_watching_changes_no_game(slug):
    ruleset, rows = preset(games()[slug]), ([], [])
    players = ruleset.usual_players()
    for each, seen in zip(rows, (None, []), strict=True):
        play_games(ruleset.prepare(players), [RandomBot()] * players, 1, 0, 5, each, None, seen)
    assert repr(rows[0]) == repr(rows[1])
    assert len(seen) == 20
    assert not math.isnan(seen[0])


def test_the_figures_of_two_rolls():
    """The first roll leads at half time, and two uniform rolls lie a third of their range apart."""
    found = report(market(), games=2000)
    truths = {"winning_margin": 333.3, "ties": 0.001, "choices": 6, "comebacks": 0.5}
    assert all(covers(found["metrics"][name], truth) for name, truth in truths.items())
    assert (found["watched_games"], "first 500 games" in found["notes"][1]) == (500, True)
    assert report(market(), players=1, games=5)["metrics"].keys().isdisjoint({"ties", "comebacks"})
