import csv
import re
from collections import Counter
from pathlib import Path

import pytest

from rules.loading.registry import games

TUNE = "tune shape-duel --vary characters.age=1..49 --workers 1"


def rows(file):
    with Path(file).open(encoding="utf-8", newline="") as opened:
        return list(csv.DictReader(opened))


def test_tuning_reaches_45_turns_and_the_file_plays_so(playbench):
    best = playbench(f"{TUNE} --target turns=45 --games 5000 --out best.toml --json").json["best"]
    assert best["verdict"] == "met"
    assert len(set(best["values"]["characters.age"])) > 5
    turns = playbench("simulate best.toml --seed 77 --json").json["metrics"]["turns"]["value"]
    assert turns == pytest.approx(45, rel=0.05)


def test_tuning_changes_few_cards_or_none(playbench):
    near = playbench(f"{TUNE} --target turns=46..53 --games 2000 --json").json["best"]
    assert (near["verdict"], 0 < near["changes"] < 14) == ("met", True)
    said = playbench(f"{TUNE} --target turns=20..70 --games 500 --out same.toml --html r.html").out
    assert said.startswith("No change is needed")
    assert "differs in:\n  nothing" in playbench("compare shape-duel same.toml --games 1").out


def test_15_turns_are_out_of_reach(playbench):
    headline = playbench(f"{TUNE} --target turns=15 --games 1000 --trials 36").out.split("\n")[0]
    nearest = re.match(r"Not reached in 36 tries.*nearest gives turns (\d+)", headline)
    assert 36 <= int(nearest[1]) <= 50


@pytest.mark.parametrize("slug", [slug for slug, game in games().items() if game.has_bots])
def test_every_games_csv_files_agree_with_its_report(playbench, slug):
    report = playbench(f"simulate {slug} --games 12 --csv out --html out/r.html --json").json
    played = rows("out/by_game.csv")
    assert [int(each["game"]) for each in played] == list(range(12))
    for name, estimate in report["metrics"].items():
        values = [float(each[name]) for each in played if each[name]]
        assert sum(values) / len(values) == pytest.approx(estimate["value"], abs=1e-5)
    turns = [int(each["turns"]) for each in played]
    for word, pick in (("shortest", min), ("longest", max)):
        assert report["examples"][word]["game"] == turns.index(pick(turns))
    assert float(rows("out/summary.csv")[0]["value"]) == pytest.approx(sum(turns) / 12)
    assert len(rows("out/by_component.csv")) == len(report["components"])
    assert "Length in turns" in Path("out/r.html").read_text()


def test_the_three_files_of_all_against_all(playbench):
    Path("c.csv").write_text(
        "name,edges,symmetry,age,reciprocal,bonus\n"
        '"=1+1, ""x""",4,1,9,1,attack\nB,0,1,9,3,escape\nC,6,1,20,2,defense\n'
    )
    line = "matchups shape-duel --sheet characters=c.csv --set stack_size=1 --fights 50 --sets 2"
    assert playbench(line, "--csv", "out", "--json").json["fights"] == 9 * 50 * 3
    fights = rows("out/stats.csv")
    assert (len(fights), fights[0]["attacker"]) == (1350, """'=1+1, "x\"""")
    wins = Counter(
        (each["set"], each[each["result"]])
        for each in fights
        if each["result"] in each and each["attacker"] != each["defender"]
    )
    counted = rows("out/stats_per_character.csv")
    assert Counter({(each["set"], each["name"]): int(each["wins"]) for each in counted}) == wins
    escapes = sum(int(each["escape"]) for each in rows("out/stats_summary.csv"))
    assert escapes == sum(each["result"] == "escape" for each in fights) > 0


def test_a_comparison_as_one_file(playbench):
    sheet = "name,edges,symmetry,age,reciprocal,copies\n<b>A</b>,4,1,{},1,6\nB,3,1,5,1,6\n"
    for name, age in (("old", 9), ("new", 2)):
        Path("c.csv").write_text(sheet.format(age))
        playbench(f"export shape-duel --sheet characters=c.csv --format variant --out {name}.toml")
    assert playbench("compare old.toml new.toml --games 20 --html r.html").status == 0
    page = Path("r.html").read_text()
    assert "&lt;b&gt;A&lt;/b&gt;: age 9 → 2" in page
    assert "<b>" not in page
    assert re.findall(r'(?:src=|href=|url\()"?(.{15})', page) == ["data:image/webp"] * 2


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("sweep shape-duel --vary stack_size=1..3 --games 20", "lowest with stack_size 1, at"),
        ("variations shape-duel --sets 2 --games 20 --csv out", "Set 2"),
        ("variations shape-duel --sets 1 --games 1", "Dot: age"),
        ("matchups shape-duel --fights 1 --vary ties", "in 11 sets"),
        ("matchups shape-duel --fights 1 --vary ties --sets 0", "Nothing was varied"),
        ("simulate shape-duel --all-players --games 20", "Seat 6 wins"),
        ("simulate shape-duel --ladder --bots random,mcts:2 --games 8", "one mcts:2 bot among"),
        ("simulate shape-duel --target turns=20..90 --games 200", "meets your target of 20 to 90"),
        ("matchups shape-duel --fights 20", "14,580 fights"),
    ],
)
def test_each_study_in_words(playbench, line, words):
    assert words in playbench(line, "--html", "r.html").out
    assert 'class="headline"' in Path("r.html").read_text()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (TUNE, "Name a target"),
        (f"{TUNE} --target turn=4", 'Did you mean "turns"?'),
        (f"{TUNE} --target cut_off=5", "is a share"),
        (f"{TUNE} --target turns=9..3", "lower number first"),
        (f"{TUNE} --target turns=9 --trials 0", "from 1 to the limit of 1,000"),
        (f"{TUNE} --target turns=9 --games 90000000", "over the limit of 100,000,000"),
        (f"{TUNE} --target turns=9 --out .", "Is a directory"),
        ("tune shape-duel --target turns=9 --vary characters.age=1..1000", "column age"),
        ("sweep shape-duel", "From: turn_limit, stack_size"),
        ("sweep shape-duel --vary die=1..3", "nothing that can be varied"),
        ("sweep shape-duel --vary characters.age=1..3", "one or two settings"),
        ("sweep shape-duel --vary stack_size=1..99:1", "the limit is 25"),
        ("sweep shape-duel --vary stack_size=8,9", "Too few cards"),
        ("sweep shape-duel --vary ties --out x", "needs a --target"),
        ("simulate shape-duel --ladder --bots greedy", "2 to 8 different bots"),
        ("simulate shape-duel --csv /dev/null", "/dev/null/by_game.csv"),
        ("matchups vines", "no cards that fight"),
    ],
)
def test_bad_input(playbench, line, words):
    done = playbench(line)
    assert (done.status, done.out) == (2, "")
    assert words in done.err
    assert list(Path().iterdir()) == []
