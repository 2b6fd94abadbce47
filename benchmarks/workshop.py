"""Written rules: play and search beside OpenSpiel, memory, and how soon checks and limits answer.

python -m benchmarks.workshop [STARTER...]
"""

import re
import sys
import time
from contextlib import suppress

from benchmarks import peers
from benchmarks.engine import random_play, simulate
from benchmarks.search import ITERATIONS, search
from benchmarks.timing import Work, rates
from rules import ENGINE
from rules.engine.rng import seeded
from rules.games.workshop.game import GAME
from rules.rulesets import preset
from rules.workshop.faults import RulesFault

EIGHTS = "crazy-eights"
# As in OpenSpiel's game.
PLAYERS = 5
RUNAWAYS = {
    "An endless loop": "while True:\n        pass",
    "An endless loop of library calls": "while True:\n        sorted(range(4000))",
    "An endless log": 'while True:\n        say("Again")',
    "A huge list": "items = [0]\n    while True:\n        items.append(1)",
    "A million options": "choose(players[0], range(1000000))",
}


def long_text(lines: int) -> str:
    """Returns the duel with renamed copies of its functions, until it has this many lines."""
    text = preset(GAME, "duel").texts["rules"]
    functions = text[text.index("\ndef ") :]
    names = "|".join(re.findall(r"^def (\w+)", functions, re.MULTILINE))
    calls = ""
    while text.count("\n") < lines:
        text += re.sub(rf"(?<![.\w])({names})\b(?=[(,)])", rf"\1_{len(calls)}", functions)
        calls += f"    play_{len(calls)}()\n"
    return text.replace("def play():\n", f"def play():\n{calls}")


def checking(text: str) -> Work:
    ruleset, count = preset(GAME, "duel"), 0

    def work() -> float:
        nonlocal count
        count += 1
        changed = ruleset.changed(texts={"rules": f"{text}\n# {count}"})
        changed.game.remarks(changed)
        return 1

    return work


def stopping(body: str) -> float:
    """Returns the CPU seconds until a runaway game has been stopped and its fault explained."""
    text = f"players = seats(2)\ndef play():\n    {body}"
    setup = preset(GAME, "tic-tac-toe")._with({}, {}, {"rules": text}).prepare(2)
    start = time.process_time()
    with suppress(RulesFault):
        setup.start(seeded(1), [])
        raise SystemExit("The game was not stopped.")
    return time.process_time() - start


def main(names: list[str]) -> None:
    print(f"One core, {ENGINE} engine")
    plays = {n: random_play(f"workshop:{n}", PLAYERS if n == EIGHTS else None) for n in names}
    moves = rates({"peer": peers.open_spiel_native("crazy_eights")} | plays, 1.0)
    searches = {name: search(f"workshop:{name}") for name in names}
    steps = rates({"peer": peers.open_spiel_search(ITERATIONS, native=True)} | searches, 1.0)
    print(f"OpenSpiel (C++): {moves['peer']:,.0f} moves/s, {steps['peer']:,.0f} iterations/s")
    for name in names:
        print(
            f"{name}: {moves[name]:,.0f} moves/s, {moves[name] / moves['peer']:.2f} x; "
            f"{steps[name]:,.0f} iterations/s, {steps[name] / steps['peer']:.2f} x"
        )
    for count in (20_000, 200_000):
        print(f"{simulate(f'workshop:{EIGHTS}', count)[1]:.1f} MB at most for {count:,} games")
    text = long_text(500)
    seconds = 1 / rates({"check": checking(text)}, 1.0)["check"]
    print(f"{len(text.splitlines())} lines are checked in {1000 * seconds:.0f} ms")
    for name, body in RUNAWAYS.items():
        print(f"{name} is stopped after {1000 * stopping(body):.1f} ms")


if __name__ == "__main__":
    main(sys.argv[1:] or list(GAME.presets))
