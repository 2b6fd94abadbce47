"""Two games that a language model wrote from the manual alone play as they were designed."""

import csv
import json
import re
from collections import Counter
from pathlib import Path

import pytest

from playbench import Match

SEEDS = range(4)


def variant_file(name, folder):
    """Joins a game's rules and sheets into one variant file."""
    game = Path(__file__).with_name(name)
    rules = (game / "game.rules").read_text()
    lines = [f'name = "{name}"', "format = 2", 'game = "workshop"', "language = 1"]
    lines += ["[texts]", f"rules = {json.dumps(rules)}"]
    for sheet in game.glob("*.csv"):
        for row in csv.DictReader(sheet.read_text().splitlines(keepends=True)):
            lines.append(f"[[sheets.{sheet.stem}]]")
            lines += [f"{column} = {json.dumps(cell)}" for column, cell in row.items() if cell]
    path = folder / f"{name}.toml"
    path.write_text("\n".join(lines))
    return str(path)


def played(variant, players, seed):
    match = Match(variant, players=players, seed=seed)
    while not match.result:
        match.play_bot()
    assert not match.result["cut_off"]
    return match


def part(match, name, owner=None, seen_by=None):
    parts = match.view(seen_by)["tabletop"]
    return next(each for each in parts if (each["name"], each["owner"]) == (name, owner))


def known_wreckers(match, players, seen_by):
    return {
        seat
        for seat in range(players)
        for card in part(match, "Role", seat, seen_by)["cards"]
        if card.get("name") in ("Wrecker", "Lamplighter")
    }


@pytest.mark.parametrize("players", range(4, 8))
def test_the_ferry_hides_its_wreckers_and_one_side_wins(players, tmp_path):
    variant, seats = variant_file("night_ferry", tmp_path), set(range(players))
    for seed in SEEDS:
        start, end = Match(variant, players=players, seed=seed), played(variant, players, seed)
        wreckers = known_wreckers(end, players, None)
        assert len(wreckers) == (1 if players == 4 else 2)
        for seat in seats:
            assert known_wreckers(start, players, seat) == (wreckers if seat in wreckers else set())

        rowed = re.findall(r"The party rows (-?\d+), and needs (-?\d+)", "\n".join(end.log()))
        safe = Counter(int(total) >= int(need) for total, need in rowed)
        assert part(end, "Landed")["value"] == safe[True]
        assert part(end, "Wrecked")["value"] == safe[False]
        assert min(safe[True], safe[False]) < max(safe.values()) == 3

        crew_wins = safe[True] == 3
        if not crew_wins:
            votes = Counter(part(end, "Suspect", seat)["value"]["seat"] for seat in seats)
            accused = max(
                range(players), key=lambda seat: (votes[seat], part(end, "Coins", seat)["value"])
            )
            crew_wins = accused in wreckers
        assert set(end.result["winners"]) == (seats - wreckers if crew_wins else wreckers)


def worth(trait, food):
    pearls = sum(token["count"] for token in trait.get("tokens", []))
    return {"Hoarder": food // 2, "Oyster Friend": 2 * pearls}.get(trait["name"], 1)


@pytest.mark.parametrize("players", range(1, 5))
def test_the_shore_grows_for_five_tides_and_scores_pools_and_traits(players, tmp_path):
    variant = variant_file("tide_pools", tmp_path)
    for seed in SEEDS:
        end = played(variant, players, seed)
        log, shore = "\n".join(end.log()), part(end, "Shore")
        assert end.result["turns"] == 5 * 3 * players
        assert sum(piece["shape"] == "hex" for piece in shore["cards"]) == 1 + 5 * players
        assert part(end, "Sea")["count"] + part(end, "Washed up")["count"] == 12

        eaten = log.count("The gull eats")
        assert players == 1 or not eaten
        left = sum(part(end, "Limpets", seat)["value"] for seat in range(players))
        assert left + len(shore.get("marks", [])) + eaten == 8 * players

        standings = []
        for seat in range(players):
            food = part(end, "Food", seat)["value"]
            pools = sum(map(int, re.findall(rf"Seat {seat} scores (\d+) for the pool", log)))
            traits = sum(worth(trait, food) for trait in part(end, "Grown", seat)["cards"])
            standings.append((pools + traits, food))
        assert end.result["scores"] == [points for points, _ in standings]
        needed = max(standings) if players > 1 else (12, 0)
        assert end.result["winners"] == [s for s in range(players) if standings[s] >= needed]
