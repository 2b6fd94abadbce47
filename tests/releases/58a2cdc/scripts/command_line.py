"""Runs the `playbench` command in the current folder, and prints what it got as JSON."""

import json
import os
import shlex
import subprocess
import tomllib
from pathlib import Path


def run(line, status=0, **env):
    done = subprocess.run(
        ["playbench", *shlex.split(line)], capture_output=True, text=True, env=os.environ | env
    )
    assert done.returncode == status, f"playbench {line}: {done.returncode}\n{done.stderr}"
    return done.stdout


def figures(line):
    return json.loads(run(f"{line} --seed 4 --workers 1 --json"))


def names_in(folder):
    return {path.name: True for path in Path(folder).iterdir()}


got = {"games": {game["slug"]: game for game in json.loads(run("games --json"))}}
assert run("--version").strip()

Path("cards.csv").write_text("name,text,copies,cost\nImp,Bites twice.,9,1\n")
run("export free-table --set 'rules=Draw a card.' --sheet cards=cards.csv --out first.toml")
run(r"""export first.toml --set 'rules="# Aim\nWin."' --set hand_size=2 --out second.toml""")
for name in ("first.toml", "second.toml"):
    got[name] = tomllib.loads(Path(name).read_text("utf-8"))
run("export second.toml --format json --out sheets")
got["sheet"] = json.loads(Path("sheets/cards.json").read_text("utf-8"))
run("export second.toml --paper letter --bleed --low-ink --no-backs --no-rulebook --out cards.pdf")
assert Path("cards.pdf").read_bytes().startswith(b"%PDF")
run("export second.toml --format tts --base-url https://example.org/cards --out tts")
got["tts"] = names_in("tts")

got["simulate"] = figures(
    "simulate orchard:wet --players 3 --games 30 --bots random,greedy --target turns=10"
    " --csv tables --html report.html"
)
got["csv"] = names_in("tables")
assert "<html" in Path("report.html").read_text("utf-8")
got["all players"] = figures("simulate orchard --all-players --games 20")
got["ladder"] = figures("simulate orchard --ladder --bots random,greedy --games 10")
got["compare"] = figures("compare shape-duel --set stack_size=2 --set ties=nobody --games 40")
got["sweep"] = figures("sweep orchard --vary hand_size=1..2 --games 20")
got["variations"] = figures("variations orchard --vary hand_size=1..3 --sets 2 --games 20")
got["matchups"] = figures("matchups shape-duel --fights 2")
# Which candidates a search tries is not promised, so only its fields are kept.
tuned = figures(
    "tune orchard --vary hand_size=1..3 --target turns=9 --trials 3 --games 20 --out best.toml"
)
got["tune"] = dict.fromkeys([*tuned, *tuned["best"]], True)
got["best"] = tomllib.loads(Path("best.toml").read_text("utf-8"))["game"]

run("startgame my-game", PLAYBENCH_GAMES="games")
run("checkgame my-game --effort 0.02", PLAYBENCH_GAMES="games")
run("simulate orchard --set no_such_setting=1", status=2)
print(json.dumps(got))
