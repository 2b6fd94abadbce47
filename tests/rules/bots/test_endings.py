"""Bots play for the right ending, in Python and in written rules, with or without an estimate."""

from pathlib import Path

import pytest

import playbench
from playbench import action
from rules.bots import bot_named
from rules.bots.playouts import play_out
from rules.engine.rng import seeded
from rules.rulesets import preset
from tests.rules.workshop.language.texts import Played

SEARCHING = ["greedy", "mcts:100"]
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class Noughts(playbench.State):
    """Tic-tac-toe that declares no draws."""

    def setup(self):
        self.marks = [None] * 9

    def moves(self, seat):
        return [("mark", cell) for cell, mark in enumerate(self.marks) if mark is None]

    @action("Mark {0}")
    def mark(self, seat, cell):
        self.marks[cell] = seat
        if any(all(self.marks[each] == seat for each in line) for line in LINES):
            self.finish([seat])
        elif None in self.marks:
            self.end_turn()
        else:
            self.full()

    def full(self):
        self.finish([])


class SharedNoughts(Noughts):
    def full(self):
        self.finish([0, 1])


class MisledNoughts(Noughts):
    def estimate(self, seat):
        return self.marks[1::2].count(seat)


class Climb(playbench.State):
    """Six of eight steps win it for all, and nothing says so before the end."""

    def setup(self):
        self.height = 0

    def moves(self, seat):
        return [("step", 0), ("step", 1)]

    @action("Step {0}")
    def step(self, seat, up):
        self.height += up
        if self.turns < 7:
            self.end_turn()
        else:
            self.finish(self.seats if self.height >= 6 else [])


class Pairs(playbench.State):
    """Seat 0 may win with seat 2 at once, or score and leave the win to seat 1's pair."""

    def setup(self):
        self.points = 0

    def moves(self, seat):
        return [("act", "win"), ("act", "score")] if not self.turns else [("act", "on")]

    @action("{0}")
    def act(self, seat, how):
        self.points += (how == "score") + (how == "on" and self.random(2))
        if how == "win" or self.turns == 20:
            self.finish([0, 2] if how == "win" else [1, 3])
        else:
            self.end_turn()

    def score(self, seat):
        return 0 if seat % 2 else self.points


CLIMB = """\
players = seats(1, 4)
{above}
height = 0
def play():
    for player in turns(laps=8 // len(players)):
        height += choose(player, [0, 1], "Step {{}}")
    if height >= {goal}:
        finish(players)
    finish([])
{below}
"""
SCORE = "def score(player):\n    return height"
NIM = """\
players = seats(2)
sticks = shown(14)
def play():
    for player in turns():
        sticks -= choose(player, range(1, min(sticks, 3) + 1), "Take {}")
        if sticks == 0:
            finish(player)
"""
OWN_DECK = """\
players = seats(2)
class Card:
    rank: int
class Player:
    deck = pile()
shown_cards = row(cards)
def play():
    for card in list(shown_cards):
        card.move_to(players[card.rank].deck)
    for player in players:
        player.deck.shuffle()
    owner = choose(players[0], players, "Draw from {}")
    finish(players[1 - owner.deck.top.rank])
"""


def python(rules, players, **more):
    game = playbench.Game(slug="small", name="Small", state=rules, players=(players,) * 2, **more)
    return preset(game).prepare(players)


def written(text, players, rows=()):
    return Played(text, rows, players).setup


def games(setup, bots, count):
    for seed in range(count):
        state = setup.start(seeded(seed), None)
        play_out(state, [bot_named(bots[seat % len(bots)]) for seat in range(4)], seeded(seed, 1))
        yield state


def starter(name):
    return (
        Path(playbench.__file__).parents[1] / "rules/games/workshop/starters" / name
    ).read_text()


@pytest.mark.parametrize("bot", SEARCHING)
@pytest.mark.parametrize(("players", "teams"), [(1, None), (2, None), (4, None), (4, 1)])
def test_bots_try_for_a_common_goal_that_has_no_estimate(bot, players, teams):
    text = CLIMB.format(above="teams = teams_of(1)" if teams else "", below="", goal=6)
    for setup in (python(Climb, players, teams=teams), written(text, players)):
        assert all(state.winners() for state in games(setup, [bot], 3))


@pytest.mark.parametrize("bot", SEARCHING)
@pytest.mark.parametrize("above", ["", "teams = teams_of(1)"])
@pytest.mark.parametrize("players", [1, 4])
def test_bots_play_for_the_score_even_where_they_cannot_win(bot, above, players):
    setup = written(CLIMB.format(above=above, below=SCORE, goal=99), players)
    assert {state.scores()[0] for state in games(setup, [bot], 3)} == {8}


@pytest.mark.parametrize("bot", SEARCHING)
def test_a_win_with_an_undeclared_partner_is_a_whole_win(bot):
    assert {tuple(state.winners()) for state in games(python(Pairs, 4), [bot], 4)} == {(0, 2)}


@pytest.mark.parametrize("bot", SEARCHING)
@pytest.mark.parametrize("other", ["finish(draw=True)", "finish([])", "finish(players)"])
def test_a_bot_does_not_resign_in_written_rules(bot, other):
    text = f"""\
players = seats(2)
def play():
    if choose(players[0], [0, 1], "End {{}}") == 0:
        finish(players[1])
    {other}
"""
    assert all(state.winners() != [1] for state in games(written(text, 2), [bot], 6))


@pytest.mark.parametrize("bot", SEARCHING)
def test_a_bot_remembers_which_cards_went_into_which_deck(bot):
    rows = [{"name": f"Rank {rank}", "rank": rank, "copies": 5} for rank in (0, 1)]
    assert all(state.winners() == [0] for state in games(written(OWN_DECK, 2, rows), [bot], 6))


@pytest.mark.slow
def test_search_plays_a_game_without_an_estimate_to_its_end():
    assert all(state.winners() == [0] for state in games(written(NIM, 2), ["mcts:5000"], 3))


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Noughts, SharedNoughts, MisledNoughts, None])
def test_good_search_draws_at_tic_tac_toe(rules):
    setup = python(rules, 2) if rules else written(starter("tic-tac-toe/game.rules"), 2)
    count = 3 if rules else 20
    drawn = sum(len(state.winners()) != 1 for state in games(setup, ["mcts:2000"], count))
    assert drawn >= 0.95 * count
