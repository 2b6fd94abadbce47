"""Checks that a seed and moves make the same game again, here and in other processes."""

import hashlib
import os
import pickle
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import zip_longest
from pathlib import Path

from rules import ENGINE
from rules.checks.bench import Bench, Case, Play, text_of
from rules.checks.watchdog import Fault, Trail
from rules.engine.state import REFEREE
from rules.processes import follow_parent

# The PYTHONHASHSEED and PLAYBENCH_PURE values of each child process.
OTHERS = (("1", "0"), ("2", "1"))
# How many times slower than this process a child may be, since it may run interpreted.
SLOWDOWN = 50
_CHILD = "from rules.checks.repeats import answer; answer()"

Steps = list[tuple[str, str]]


def _steps(play: Play) -> Steps:
    """Plays a game, and returns a fingerprint of it before each move and at the end.

    Each is a pair: the move with the state's digest, and a hash of the view and the new events.
    """
    steps, logged = [], 0

    def note(move: object) -> None:
        nonlocal logged
        shown = text_of([play.state.view(REFEREE), play.events[logged:]])
        logged = len(play.events)
        steps.append((f"{move} {play.state.digest()}", hashlib.sha256(shown.encode()).hexdigest()))

    for move in play.moves():
        note(move)
    note(None)
    return steps


def _require_same(
    case: Case, ours: Steps, theirs: Steps, how: str, trail: Trail, listened: bool = True
) -> None:
    for made, (one, other) in enumerate(zip_longest(ours, theirs, fillvalue=("", ""))):
        if one[0] != other[0] or (listened and one != other):
            # Replay up to here, so that the reported moves end where the games diverge.
            for _ in zip(range(made + 1), Play(case, trail).moves(), strict=False):
                pass
            part = "the state or the next move" if one[0] != other[0] else "the view or the log"
            raise Fault(
                f"The same seed gives another game {how}: after these moves, {part} differs."
            )


def replay(bench: Bench) -> None:
    for play in bench.games(600):
        case, trail, first = play.case, bench.trail, _steps(play)
        again = _steps(Play(case, trail, play.setup))
        _require_same(case, first, again, "when played again from the same Setup", trail)
        silent = _steps(Play(case, trail, listen=False))
        _require_same(case, first, silent, "when nobody listens", trail, listened=False)


def answer() -> None:
    """Runs in the child process: plays the cases in a file, and overwrites it with their steps."""
    follow_parent(int(sys.argv[2]))
    path, trail = Path(sys.argv[1]), Trail(0)
    steps = [_steps(Play(case, trail)) for case in pickle.loads(path.read_bytes())]
    path.write_bytes(pickle.dumps((ENGINE, steps)))


def _ask(cases: bytes, hash_seed: str, pure: str, seconds: float) -> tuple[str, list[Steps]]:
    environment = {
        **os.environ,
        "PYTHONHASHSEED": hash_seed,
        "PLAYBENCH_PURE": pure,
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games")
        path.write_bytes(cases)
        command = [sys.executable, "-c", _CHILD, str(path), str(os.getpid())]
        try:
            done = subprocess.run(
                command, env=environment, capture_output=True, text=True, timeout=seconds
            )
        except subprocess.TimeoutExpired:
            raise Fault(f"The games hang with PYTHONHASHSEED={hash_seed}.") from None
        if done.returncode:
            error = done.stderr.strip().rpartition("\n")[2] or f"exit code {done.returncode}"
            raise Fault(f"Another process could not load the game and play it: {error}")
        reply: tuple[str, list[Steps]] = pickle.loads(path.read_bytes())
        return reply


def processes(bench: Bench) -> str:
    began = time.monotonic()
    played = [(play.case, _steps(play)) for play in bench.games(600)]
    seconds = bench.trail.patience + SLOWDOWN * (time.monotonic() - began)
    bench.trail.begin()
    try:
        cases = pickle.dumps([case for case, _ in played])
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise Fault(f"Another process cannot import the game: {error}") from None
    bench.trail.allow(seconds)
    with ThreadPoolExecutor() as pool:
        asked = {seed: pool.submit(_ask, cases, seed, pure, seconds) for seed, pure in OTHERS}
    engines = {ENGINE}
    for hash_seed, future in asked.items():
        engine, replies = future.result()
        engines.add(engine)
        how = f"in another process ({engine}, PYTHONHASHSEED={hash_seed})"
        for (case, ours), theirs in zip(played, replies, strict=True):
            _require_same(case, ours, theirs, how, bench.trail)
    return "" if len(engines) > 1 else "There is no compiled build, so all ran interpreted."
