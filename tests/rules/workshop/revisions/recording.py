"""Recorded games of rules that never change, since stored rules must play the same for ever.

Each folder in `1/` has a text of that revision of the language, its sheets, and the games that
random bots played with it. For a new word, add a folder and record it:

    python -m tests.rules.workshop.revisions.recording

That leaves what is recorded as it is. `--anew` records everything again, which is right only for a
revision that has not been released. `--check` replays, and prints what differs.
"""

import hashlib
import json
import sys
from pathlib import Path

from rules.engine.rng import BOT_STREAM, seeded
from rules.loading.registry import game_named
from rules.rulesets import preset
from rules.viewing import named, result_of

FOLDERS = sorted(file.parent for file in Path(__file__).parent.glob("*/*/game.rules"))
NAMES = [f"P{seat + 1}" for seat in range(16)]
GAMES_FOR_EACH_COUNT = 2


def file_of(folder):
    return folder / "playthroughs.json"


def _hash(*values):
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:8]


def sources_of(folder):
    files = [folder / "game.rules", *sorted(folder.glob("*.csv"))]
    return {file.name: _hash(file.read_text("utf-8")) for file in files}


def ruleset_of(folder):
    blank = preset(game_named("workshop"), "tic-tac-toe")
    texts = {"rules": (folder / "game.rules").read_text("utf-8"), "rulebook": ""}
    sheets = {
        sheet.name: sheet.read((folder / f"{sheet.name}.csv").read_bytes(), "sheet.csv").rows
        for sheet in blank.game_after(texts).sheets
    }
    return blank.changed(sheets=sheets, texts=texts)


def play(setup, seed, steps=None):
    """Follows these steps, or else plays at random, and returns the recording.

    A step is the seat, the move's number, a hash of all legal moves and the state, and the label.
    """
    state, bots, made = setup.start(seeded(seed), None), seeded(seed, 0, BOT_STREAM), []
    while seats := state.to_move():
        if steps is None:
            # Sealed choices are answered in any order.
            seat = seats[bots.below(len(seats))]
            move = state.random_move(seat, bots)
        else:
            if len(made) == len(steps):
                break
            seat, move = map(int, steps[len(made)].split()[:2])
            if seat not in seats or not state.allows(seat, move):
                break
        position = _hash([state.legal_moves(each) for each in seats], seats, state.digest())
        made.append(f"{seat} {move} {position} {named(state.label(seat, move), NAMES)}")
        state.apply(seat, move)
    return {
        "players": state.players,
        "seed": seed,
        "result": result_of(state),
        "metrics": state.metrics(),
        "digest": state.digest(),
        "steps": made,
    }


def record(folder):
    ruleset = ruleset_of(folder)
    counts = ruleset.player_counts()
    games = [
        play(ruleset.prepare(players), seed)
        for seed, players in enumerate([counts[0], counts[-1]] * GAMES_FOR_EACH_COUNT)
    ]
    return {"made_by": "random bots", "sources": sources_of(folder), "games": games}


def differences(folder, ruleset=None):
    """Replays a folder's games, and says where each first differs from its recording."""
    ruleset, found = ruleset or ruleset_of(folder), []
    for old in json.loads(file_of(folder).read_text("utf-8"))["games"]:
        new = play(ruleset.prepare(old["players"]), old["seed"], old["steps"])
        if new != old:
            steps = zip(old.pop("steps"), [*new.pop("steps"), "(refused)"], strict=False)
            was, now = next(((was, now) for was, now in steps if was != now), (old, new))
            found.append(f"{folder.name}, seed {old['seed']}: {was} is now {now}")
    return found


if __name__ == "__main__":
    for folder in FOLDERS:
        if "--check" in sys.argv:
            print(*differences(folder) or [f"{folder.name} is the same"], sep="\n")
        elif "--anew" in sys.argv or not file_of(folder).exists():
            text = json.dumps(record(folder), indent=0, ensure_ascii=False)
            file_of(folder).write_text(text + "\n", "utf-8")
            print(f"Recorded {file_of(folder)}")
