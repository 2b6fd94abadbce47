"""What the searching bots find. That they play fair is part of `checkgame`."""

import pytest

from rules.bots import bot_named
from rules.bots.playouts import play_games
from rules.engine.rng import seeded
from rules.engine.state import NOBODY, State
from rules.problems import Refused
from rules.rulesets import preset
from tests.toy_games import HIGH_CARD, SEALED_BID


class Maze(State):
    """Nested lists are choices. A tuple ends a turn: the seats' points, then what follows."""

    def __init__(self, tree, players, points=None):
        super().__init__(players, 99, seeded(0), None)
        self.tree, self.points = tree, points or (0,) * players

    def legal_moves(self, seat):
        return list(range(len(self.tree)))

    def apply(self, seat, move):
        self.tree = self.tree[move]
        if isinstance(self.tree, tuple):
            *self.points, self.tree = self.tree
            self.end_turn((seat + 1) % self.players if self.tree else NOBODY)

    def winners(self):
        return [self.points.index(max(self.points))]

    def estimate(self, seat):
        return float(self.points[seat])

    def clone(self):
        twin = Maze(self.tree, self.players, self.points)
        twin.copy_progress(self)
        return twin

    view = label = why_not = snapshot = pieces = None


def choices(bot, tree, players):
    return {bot_named(bot).choose(Maze(tree, players), 0, seeded(seed)) for seed in range(10)}


def goes_on(*points):
    """A position whose points never change again."""
    tree = None
    for _ in range(9):
        tree = [(*points, tree)]
    return (*points, tree)


@pytest.mark.parametrize("bot", ["greedy", "mcts"])
def test_a_turn_is_judged_by_its_best_end(bot):
    tree = [[goes_on(3, 0), goes_on(3, 0)], [goes_on(0, 0), [goes_on(0, 0), goes_on(9, 0)]]]
    assert choices(bot, tree, 2) == {1}


@pytest.mark.parametrize("bot", ["greedy", "mcts", "mcts:4"])
def test_a_win_beats_any_lead(bot):
    assert choices(bot, [goes_on(90, 0), (0, 1, None), (1, 0, None)], 2) == {2}


def test_only_mcts_sees_the_opponents_best_reply():
    trap = (5, 0, [goes_on(9, 0), goes_on(9, 0), goes_on(0, 9)])
    tree = [trap, goes_on(2, 0)]
    assert (choices("greedy", tree, 2), choices("mcts", tree, 2)) == ({0}, {1})


def test_a_lone_player_plays_for_the_score():
    tree = [(4, None), (1, [(0, None), (7, None)])]
    assert (choices("greedy", tree, 1), choices("mcts", tree, 1)) == ({0}, {1})


@pytest.mark.parametrize("bot", ["greedy", "mcts"])
def test_the_best_of_hundreds_of_moves_is_found(bot):
    assert choices(bot, [goes_on(-abs(move - 123), 0) for move in range(300)], 2) == {123}


@pytest.mark.parametrize("bot", ["greedy", "mcts:30"])
@pytest.mark.parametrize("game", [HIGH_CARD, SEALED_BID], ids=lambda game: game.slug)
def test_runs_repeat(game, bot):
    runs = [[], []]
    for rows in runs:
        play_games(preset(game).prepare(3), [bot_named(bot)] * 3, 5, 0, 2, rows)
    assert runs[0] == runs[1]


@pytest.mark.parametrize("name", ["mcts:", "mcts:0", "mcts:x", "mcts:100001", "greedy:2", "Mcts"])
def test_a_bad_name_is_refused(name):
    with pytest.raises(Refused, match=r"iterations|no bot"):
        bot_named(name)
