"""Other engines' games, played at random. A move is a player's decision; chance is not counted."""

import importlib
import itertools
import math
import random
from typing import Any

import numpy as np
import pyspiel
import rlcard
from open_spiel.python.algorithms import ismcts, mcts

from benchmarks.timing import Work


def open_spiel_native(name: str) -> Work:
    """Plays whole games inside OpenSpiel's C++. A sample gives the moves of an average game."""
    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    seeds = itertools.count()

    def played() -> Any:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, next(seeds))
        return state

    sample = [played().full_history() for _ in range(2000)]
    moves = sum(step.player >= 0 for history in sample for step in history) / len(sample)

    def work() -> float:
        for _ in range(100):
            played()
        return 100 * moves

    return work


def _play_on(state: Any, rng: random.Random, limit: float = math.inf) -> int:
    moves = 0
    while moves < limit and not state.is_terminal():
        if state.is_chance_node():
            outcomes, odds = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(rng.choices(outcomes, odds)[0])
        else:
            state.apply_action(rng.choice(state.legal_actions()))
            moves += 1
    return moves


def open_spiel_from_python(name: str) -> Work:
    game, rng = pyspiel.load_game(name), random.Random(0)
    return lambda: _play_on(game.new_initial_state(), rng)


def open_spiel_dominoes() -> Work:
    """Plays block dominoes, one of the games that OpenSpiel implements in Python."""
    importlib.import_module("open_spiel.python.games.block_dominoes")
    return open_spiel_from_python("python_block_dominoes")


def open_spiel_search(iterations: int, native: bool) -> Work:
    """Runs ISMCTS on hearts, from positions after three tricks that have several legal moves."""
    game, rng = pyspiel.load_game("hearts(pass_cards=false)"), random.Random(0)
    if native:
        bot = pyspiel.ISMCTSBot(0, pyspiel.RandomRolloutEvaluator(1, 0), 20, iterations)
    else:
        chance = np.random.RandomState(0)
        playouts = mcts.RandomRolloutEvaluator(1, chance)
        bot = ismcts.ISMCTSBot(game, playouts, 20, iterations, random_state=chance)
    states = [game.new_initial_state() for _ in range(20)]
    for state in states:
        _play_on(state, rng, 12)
    positions = itertools.cycle(state for state in states if len(state.legal_actions()) > 1)

    def work() -> float:
        bot.step(next(positions))
        return iterations

    return work


def rlcard_uno() -> Work:
    """Plays RLCard's Uno directly, so that its environment's encoding of states is not timed."""
    game, rng = rlcard.make("uno", config={"seed": 0}).game, random.Random(0)

    def work() -> float:
        state, moves = game.init_game()[0], 0
        while not game.is_over():
            state = game.step(rng.choice(state["legal_actions"]))[0]
            moves += 1
        return moves

    return work
