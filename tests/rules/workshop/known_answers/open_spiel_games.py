"""Records OpenSpiel's legal moves and results in seeded games, so that tests need not have it.

    python -m tests.rules.workshop.known_answers.open_spiel_games

It needs the extra `bench`. Each step is the move made and then all the legal ones, a letter each.
"""

import json
import random
from importlib.metadata import version
from itertools import count, islice
from pathlib import Path
from string import ascii_letters, digits

FILE = Path(__file__).with_name("open_spiel_games.json")
GAMES = ("connect_four", "othello")
LETTERS = digits + ascii_letters + "+-."
DECIDED, DRAWN = 30, 3


def played(name, seed):
    import pyspiel

    state, rng, steps = pyspiel.load_game(name).new_initial_state(), random.Random(seed), []
    while not state.is_terminal():
        assert state.current_player() == len(steps) % 2
        legal = state.legal_actions()
        action = rng.choice(legal)
        steps.append("".join(LETTERS[each] for each in (action, *legal)))
        state.apply_action(action)
    winners = [seat for seat, payoff in enumerate(state.returns()) if payoff > 0]
    return {"seed": seed, "steps": " ".join(steps), "winners": winners}


def some_games(name):
    """Draws are rare, so they are looked for."""

    def first(number, decided):
        games = (played(name, seed) for seed in count())
        return list(islice((game for game in games if bool(game["winners"]) == decided), number))

    return first(DECIDED, True) + first(DRAWN, False)


if __name__ == "__main__":
    made_by = f"random moves in OpenSpiel {version('open_spiel')}"
    recording = {"made_by": made_by, **{name: some_games(name) for name in GAMES}}
    FILE.write_text(json.dumps(recording, indent=1) + "\n")
    print(f"Recorded {FILE}")
