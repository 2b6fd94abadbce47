"""Games with no secrets, whose answers are known from elsewhere."""

import json
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from rules.engine.rng import seeded
from rules.loading.registry import game_named
from rules.rulesets import preset
from tests.rules.workshop.known_answers.open_spiel_games import FILE, GAMES, LETTERS


def after(state, move):
    child = state.clone()
    child.apply(state.seat, move)
    return child


def ending(state):
    outcome = state.outcome()
    assert not outcome.cut_off
    assert outcome.draw == (not outcome.winners)
    return tuple(outcome.winners)


@pytest.fixture
def empty_board():
    return preset(game_named("workshop"), "tic-tac-toe").prepare(2).start(seeded(0), None)


def test_tic_tac_toe_has_its_positions_games_and_odds(empty_board):
    positions, games, odds = 0, Counter(), Counter()
    # For each digest: the state, the number of ways to reach it, and its chance in random play.
    layer = {empty_board.digest(): (empty_board, 1, Fraction(1))}
    while layer:
        positions += len(layer)
        earlier, layer = layer, {}
        for state, ways, chance in earlier.values():
            if not state.to_move():
                games[ending(state)] += ways
                odds[ending(state)] += chance
                continue
            moves = state.legal_moves(state.seat)
            for child in (after(state, move) for move in moves):
                digest = child.digest()
                _, more_ways, more_chance = layer.get(digest, (None, 0, 0))
                layer[digest] = child, ways + more_ways, chance / len(moves) + more_chance
    assert positions == 5478
    assert games.total() == 255_168
    assert odds == {(0,): Fraction(737, 1260), (1,): Fraction(121, 420), (): Fraction(8, 63)}


@pytest.mark.slow
def test_every_game_of_tic_tac_toe_played_out(empty_board):
    def endings(state):
        if not state.to_move():
            yield ending(state)
            return
        for move in state.legal_moves(state.seat):
            yield from endings(after(state, move))

    assert Counter(endings(empty_board)) == {(0,): 131_184, (1,): 77_904, (): 46_080}


def set_up(name):
    """In these texts, a move's label is OpenSpiel's number for it."""
    text = Path(__file__).with_name(f"{name}.rules").read_text()
    return preset(game_named("workshop"), "tic-tac-toe").changed(texts={"rules": text}).prepare(2)


def follow(setup, game):
    state = setup.start(seeded(0), None)
    for number, (made, *legal) in enumerate(game["steps"].split()):
        seat = number % 2
        assert state.to_move() == [seat]
        moves = [(LETTERS[int(state.label(seat, move))], move) for move in state.legal_moves(seat)]
        assert [letter for letter, _ in moves] == legal, (game["seed"], number)
        state.apply(seat, dict(moves)[made])
    assert list(ending(state)) == game["winners"]


@pytest.mark.parametrize("name", GAMES)
def test_legal_moves_and_results_are_open_spiels(name):
    setup, games = set_up(name), json.loads(FILE.read_text())[name]
    for game in games:
        follow(setup, game)
    assert {tuple(game["winners"]) for game in games} == {(0,), (1,), ()}
    assert name != "othello" or any(" .. " in game["steps"] for game in games), "Nobody passes."
