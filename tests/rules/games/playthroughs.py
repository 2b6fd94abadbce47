"""Recorded games, which guard against changing a game's rules by accident.

After changing rules on purpose, raise the game's `revision` and record again:

    python -m tests.rules.games.playthroughs GAME

A starter is only a preset of `workshop`, and stored versions have their own rules. After changing
one, record again but leave the revision.

Random bots made all the recordings.
"""

import hashlib
import json
import sys
from pathlib import Path

from rules.engine.rng import BOT_STREAM, seeded
from rules.engine.state import NOBODY
from rules.loading.registry import game_named
from rules.rulesets import preset
from rules.viewing import result_of

FOLDER = Path(__file__).with_name("recordings")
DIGEST_EVERY = 25


def file_of(game):
    return FOLDER / f"{game.slug}.json"


def replay(game, name, players, seed, moves=None):
    """Plays these moves ("seat:move ..."), or else random ones, and returns the recording."""
    state = preset(game, name).prepare(players).start(seeded(seed), None)
    bots, script = seeded(seed, 0, BOT_STREAM), iter((moves or "").split())
    made, digests, running = [], [state.digest()[:8]], hashlib.sha256()
    while state.seat != NOBODY:
        if moves is None:
            seat, move = state.seat, state.random_move(state.seat, bots)
        else:
            seat, move = map(int, next(script, "-1:0").split(":"))
            if seat not in state.to_move() or not state.allows(seat, move):
                break
        state.apply(seat, move)
        made.append(f"{seat}:{move}")
        # Each digest covers all the states before it.
        running.update(state.digest().encode())
        if len(made) % DIGEST_EVERY == 0 or state.seat == NOBODY:
            digests.append(running.hexdigest()[:8])
    return {
        "preset": name,
        "players": players,
        "seed": seed,
        "moves": " ".join(made),
        "digests": " ".join(digests),
        "result": result_of(state),
    }


def record(game):
    playthroughs = []
    for name in game.presets:
        counts = preset(game, name).player_counts()
        for seed, players in enumerate([counts[0], preset(game, name).usual_players(), counts[-1]]):
            playthroughs.append(replay(game, name, players, seed))
    return {"made_by": "random bots", "revision": game.revision, "playthroughs": playthroughs}


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    FOLDER.mkdir(exist_ok=True)
    for slug in sys.argv[1:]:
        game = game_named(slug)
        file_of(game).write_text(json.dumps(record(game), indent=1) + "\n")
        print(f"Recorded {file_of(game)}")
