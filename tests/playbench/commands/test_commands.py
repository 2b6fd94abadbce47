import re
from pathlib import Path

import pytest
from PIL import Image

from rules import ENGINE
from rules.loading.registry import games
from tests.rules.checks.broken_games import BROKEN
from tests.rules.sheets.decks import CLEAN, HEADER, LINES, table
from tests.toy_games import HIGH_CARD, HighCardState

SMALL = "--sheet characters=deck.csv --set siblings=4"


def figures(report):
    return {name: value for name, value in report.items() if name not in ("seconds", "variant")}


def test_games(playbench):
    assert {
        "slug": "shape-duel",
        "name": "Shape Duel",
        "players": [2, 6],
        "presets": ["standard", "as-described", "no-dice"],
    } in playbench("games --json").json
    assert re.search(r"shape-duel +Shape Duel +Nicky Reinert +2-6", playbench("games").out)


def test_simulate_json(playbench):
    done = playbench("simulate shape-duel:no-dice --players 3 --games 400 --seed 9 --json")
    report = done.json
    assert done.err == ""
    given = {"game": "shape-duel", "players": 3, "games": 400, "seed": 9, "engine": ENGINE}
    assert report.items() >= given.items()
    assert report["moves"] >= 400
    assert report["seconds"] > 0
    assert len(report["seat_wins"]) == 3
    shares = [report["cut_off"], report["bot_wins"]["random"], *report["seat_wins"]]
    for estimate in [*shares, *report["metrics"].values()]:
        assert estimate.keys() == {"value", "low", "high"}
        assert estimate["low"] <= estimate["value"] <= estimate["high"]
    assert report["findings"][0].keys() == {"code", "message", "example", "check"}
    assert report["findings"][0]["code"] == "endless_games"


def test_a_number_is_taken_as_a_report_writes_it(playbench):
    assert playbench("simulate shape-duel --games 1,200 --json").json["games"] == 1200


def test_help_is_a_command_too(playbench):
    assert playbench("help tune").out == playbench("tune --help").out
    assert playbench("help").out == playbench("--help").out == playbench("").err


def test_the_seed_decides_the_report(playbench):
    one, again, other = (
        playbench(f"simulate shape-duel --games 50 --json --seed {seed}").json for seed in (0, 0, 1)
    )
    assert figures(one) == figures(again)
    assert one["lengths"] != other["lengths"]


@pytest.mark.parametrize("games", [1, 200])
def test_simulate_leads_with_the_answer(playbench, games):
    done = playbench(f"simulate shape-duel --games {games}")
    assert (done.status, done.err) == (0, "")
    assert re.match(r"Games last \d+ \(.*\) turns on average, and .* are cut off\.\n", done.out)
    assert "Seat 4 wins" in done.out
    assert "counts in the turns at the limit of 1,000" in done.out


def test_compare_applies_changes_to_each_variant(playbench):
    found = playbench(
        "compare shape-duel shape-duel:no-dice --set turn_limit=300 --games 500 --json"
    ).json
    assert [report["turn_limit"] for report in found["variants"]] == [300, 300]
    turns = found["differences"][0]
    assert turns.keys() == {"variant", "metric", "value", "low", "high", "verdict", "more_games"}
    assert (turns["variant"], turns["metric"], turns["verdict"]) == (1, "turns", "higher")
    first, second = (report["metrics"]["turns"]["value"] for report in found["variants"])
    assert turns["value"] == pytest.approx(second - first)


def test_compare_one_variant_without_and_with_changes(playbench):
    out = playbench("compare shape-duel --set stack_size=1 --set ties=nobody --games 300").out
    assert "turns shorter" in out.splitlines()[0]
    clear, unclear = out.partition("\nClear differences")[2].split("\nUnclear")
    assert re.search(r"\nTurns, on average +-\d+ \(-\d+ to -\d+\) +lower\n", clear)
    assert "more games would tell" in unclear
    assert "  stack_size 3 → 1\n  ties defender → nobody\n" in out


def test_names_are_not_read_as_markup(playbench):
    Path("v.toml").write_text('game = "shape-duel"\nname = "[/b] :cat: {0}"')
    assert playbench("compare shape-duel v.toml --games 5").out.count("[/b] :cat: {0}") == 4


def test_a_notice_goes_to_stderr(playbench):
    Path("deck.csv").write_bytes(table(f"{HEADER},notes", *LINES).encode())
    done = playbench(f"simulate shape-duel {SMALL} --games 5 --json")
    assert done.json["games"] == 5
    assert done.err == 'deck.csv: These columns are not used: "notes".\n'


def test_an_exported_variant_plays_the_same_games(playbench):
    Path("deck.csv").write_bytes(CLEAN.encode())
    changed = f"shape-duel:as-described {SMALL} --set die=[1,3,6]"
    assert playbench(f"export {changed} --format variant --out new/my.toml").out == "new/my.toml\n"
    direct, from_file = (
        playbench(f"simulate {each} --games 100 --json").json for each in (changed, "new/my.toml")
    )
    assert from_file["variant"] == "my"
    assert figures(direct) == figures(from_file)


def test_export_png(playbench):
    Path("deck.csv").write_bytes(table(HEADER, LINES[2]).encode())
    done = playbench(f"export shape-duel {SMALL} --set siblings=6 --format png --out cards")
    files = done.out.splitlines()
    assert sorted(files) == sorted(map(str, Path("cards").iterdir()))
    assert "cards/characters-wedge.png" in files
    assert files.pop() == "cards/about.txt"
    for file in files:
        with Image.open(file) as image:
            assert image.format == "PNG"


@pytest.mark.parametrize(
    ("game", "status"), [(HIGH_CARD, 0), (BROKEN["ViewSortsDeck"].game, 1)], ids=["sound", "broken"]
)
def test_checkgame(playbench, monkeypatch, game, status):
    from rules.checks import CHECKS

    # The checks have tests of their own; one is enough to show the command's part.
    monkeypatch.setattr("rules.checks.running.CHECKS", {"read-only": CHECKS["read-only"]})
    monkeypatch.setitem(games(), "high-card", game)
    done = playbench("checkgame high-card")
    assert done.status == status
    assert done.out.startswith("FAIL" if status else "ok")
    assert f"{1 - status} checks passed, {status} failed" in done.out


def test_a_game_that_raises_is_named_with_its_seed(playbench, monkeypatch):
    monkeypatch.setitem(games(), "high-card", HIGH_CARD)
    monkeypatch.setattr(HighCardState, "roll", lambda self: 1 // 0)
    assert "raised an error in game 0 of seed 4" in playbench("simulate high-card --seed 4").status
