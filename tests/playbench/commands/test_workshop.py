"""Written rules on the command line: refusals, faults, comparisons, studies and exports."""

import csv
import re
from pathlib import Path

import pytest

from simulations.wording import OTHER_RULES
from tests.rules.games.workshop.written import CARDS, FAULTY_CARDS, SHOP

OWN = "workshop:tic-tac-toe --rules shop.rules --sheet cards=cards.csv"
# It has other settings, columns, metrics and players than SHOP, and teams and draws.
OTHER = (
    SHOP.replace("seats(2, 3)", "seats(3, 4)\nteams = teams_of(2)\nmoves = metric('Moves')")
    .replace("goal", "target")
    .replace("cost: int = 1", "cost: int = 1\n    rare: bool")
    .replace(
        "        pay(",
        "        moves += 1\n        if moves > 4:\n            finish(draw=True)\n        pay(",
    )
)


@pytest.fixture
def shop(playbench):
    Path("shop.rules").write_text(SHOP)
    Path("cards.csv").write_text(CARDS)
    assert playbench(f"export {OWN} --out shop.toml").status == 0


@pytest.mark.parametrize("command", ["simulate", "compare", "checkgame", "export --out x.toml"])
def test_refused_rules_exit_2_with_their_line(playbench, shop, command):
    Path("shop.rules").write_text(SHOP.replace("pay(player, card)\n", "pay(playr, card)\n"))
    done = playbench(f"{command} {OWN}")
    assert (done.status, "shop.rules, text rules, line 13:" in done.err) == (2, True)


def test_a_refused_cell_has_its_row_in_the_file(playbench, shop):
    Path("cards.csv").write_text(f"My cards,,\n,,\n{CARDS}Typo,1,me.cions += 1")
    done = playbench(f"simulate {OWN}")
    assert (done.status, "cards.csv, sheet cards, row 6, column effect" in done.err) == (2, True)


def test_a_fault_exits_1_with_its_line_game_and_values(playbench, shop):
    Path("cards.csv").write_text(FAULTY_CARDS)
    # Python prints a message given as the status, and exits with 1.
    told = playbench(f"simulate {OWN} --seed 7 --workers 1").status
    assert re.search(r"game \d+ of seed 7, with 2 players .*line 15: A number is divided", told)
    assert "player.coins += 2 // card.cost\n  in pay(), line 15\n  in play(), line 13" in told
    assert "  card = Dud" in told


def test_a_share_beyond_1_names_its_line(playbench, shop):
    rules = SHOP.replace(
        "def play():", "luck = metric('Luck', share=True)\ndef play():\n    luck = 2"
    )
    Path("shop.rules").write_text(rules)
    assert "line 9 makes it a share" in playbench(f"simulate {OWN} --games 2").status


def test_versions_that_differ_in_everything_are_compared(playbench, shop):
    Path("new.rules").write_text(OTHER)
    Path("new.csv").write_text(CARDS.replace("me.coins += 1", '"if me.coins:\n    me.coins += 1"'))
    line = "compare shop.toml --rules new.rules --sheet cards=new.csv --games 60 --workers 1"
    found = playbench(f"{line} --json --csv out --html out.html").json
    old, new = found["variants"]
    assert (old["players"], "teams" in old, new["teams"]) == (3, False, [[0, 2], [1]])
    assert (old["metrics"]["draws"]["value"], new["metrics"]["moves"]["value"]) == (0, 5)
    differences = {each["metric"]: each["verdict"] for each in found["differences"]}
    assert (differences["draws"], "moves" in differences) == ("higher", False)
    assert [OTHER_RULES in each["notes"] for each in (old, new)] == [False, True]
    assert len(Path("out/by_game.csv").read_text().splitlines()) == 121
    for text in (playbench(line).out, Path("out.html").read_text()):
        for words in ("The column rare of cards is new.", "if me.coins:", "teams_of", OTHER_RULES):
            assert words in text


def test_the_note_on_random_play_needs_other_rules_and_random_bots(playbench, shop):
    Path("new.rules").write_text(SHOP.replace("2 //", "3 //"))
    for change in ("--set goal=3", "--rules new.rules --bots greedy"):
        assert OTHER_RULES not in playbench(f"compare shop.toml {change} --games 4").out


def test_a_count_is_not_compared_with_a_share(playbench, shop):
    for name, share in (("a", False), ("b", True)):
        Path("new.rules").write_text(f"{SHOP}luck = metric('Luck', share={share})")
        playbench(f"export shop.toml --rules new.rules --out {name}.toml")
    found = playbench("compare a.toml b.toml --games 4 --json").json
    assert "luck" not in [each["metric"] for each in found["differences"]]
    assert playbench("compare a.toml b.toml --games 4").out.count("\nLuck") == 2


def test_versions_with_no_number_of_players_in_common_are_refused(playbench, shop):
    Path("new.rules").write_text(SHOP.replace("seats(2, 3)", "seats(4)"))
    done = playbench("compare shop.toml --rules new.rules")
    assert (done.status, "Shop is for 2 or 3" in done.err.replace("shop", "Shop")) == (2, True)


@pytest.mark.parametrize(
    "line",
    [
        "simulate shop.toml --all-players",
        "simulate shop.toml --ladder --bots random,greedy",
        "sweep shop.toml --vary goal=2..4",
        "variations shop.toml --sets 2",
        "variations shop.toml --vary cards.cost=1..3 --sets 2",
        "tune shop.toml --vary cards.cost=1..2 --vary goal=1..9 --target turns=3 --trials 6",
    ],
)
def test_every_study_works(playbench, shop, line):
    found = playbench(f"{line} --games 20 --workers 1 --json --html out.html").json
    assert found["headlines"]
    assert all("figures" in trial for trial in found.get("trials", ()))


def test_new_rules_say_what_they_drop(playbench, shop):
    Path("new.rules").write_text(SHOP.replace("    cost: int = 1\n", "").replace("card.cost", "1"))
    done = playbench("export shop.toml --rules new.rules --out new.toml")
    assert (done.status, "no column cost in cards, so it is dropped" in done.err) == (0, True)


def test_rules_sheets_and_print_files_are_exported(playbench, shop):
    assert playbench("export shop.toml --format rules --out again.rules").status == 0
    assert Path("again.rules").read_text() == SHOP
    for out in ("shop.pdf", "tts.zip --format tts", "shop.xlsx"):
        assert playbench(f"export shop.toml --out {out}").status == 0
        assert Path(out.split()[0]).stat().st_size > 1000


def test_checkgame_takes_a_variant_and_changes(playbench, shop):
    assert playbench("checkgame shop.toml --set goal=3 --effort 0.02").status == 0
    Path("cards.csv").write_text(FAULTY_CARDS)
    done = playbench(f"checkgame {OWN} --effort 0.02")
    assert (done.status, "line 15" in done.out) == (1, True)


def rows_of(file):
    return list(csv.DictReader(Path(file).read_text().splitlines()))


def test_every_form_of_a_comparison_has_the_changed_lines_and_the_new_metric(playbench, shop):
    Path("new.rules").write_text(OTHER)
    Path("new.csv").write_text(CARDS.replace("Purse,2", "Purse,1") + "Gem,1,\n")
    line = "compare shop.toml --rules new.rules --sheet cards=new.csv --games 8 --target moves=5"
    found = playbench(f"{line} --json --csv out --html out.html").json
    (changes,) = found["changes"]
    assert {"kind": "added", "number": 2, "text": "teams = teams_of(2)"} in changes["texts"][0][
        "lines"
    ]
    assert changes["settings"] == [
        {"name": "goal", "old": "6", "new": "undeclared"},
        {"name": "target", "old": "undeclared", "new": "6"},
    ]
    old, new = found["variants"]
    assert (old["targets"][0]["value"], new["targets"][0]["value"]) == (None, 5)
    assert "shop does not measure “Moves”." in old["notes"]

    listed = [tuple(row.values())[1:] for row in rows_of("out/changes.csv")]
    assert ("text", "rules", "1", "", "", "removed", "players = seats(2, 3)", "") in listed
    assert listed[-3:] == [
        ("setting", "target", "", "", "", "changed", "undeclared", "6"),
        ("sheet", "cards", "", "Purse", "cost", "changed", "2", "1"),
        ("sheet", "cards", "", "Gem", "", "added", "", ""),
    ]
    moves = [row for row in rows_of("out/summary.csv") if row["figure"] == "moves"]
    assert [(row["value"], row["verdict"]) for row in moves] == [("", "not measured"), ("5", "")]
    assert re.search(r"\nMoves +not measured +5 ", playbench(line).out)
    beside = Path("out.html").read_text().partition("What it did to 8 games")[2]
    assert re.match(r".*?Moves</th>\s*<td[^>]*>not measured", beside.partition("</table>")[0], re.S)


def test_a_metric_with_a_shared_ones_name_has_a_row_of_its_own(playbench, shop):
    Path("new.rules").write_text(f"{SHOP}choices = metric('Picks')")
    told = playbench("compare shop.toml --rules new.rules --games 4").out
    assert re.search(r"\nChoices a turn .* not measured\nPicks +not measured ", told)


def test_rules_that_cannot_draw_miss_a_target_for_draws(playbench, shop):
    Path("new.rules").write_text(OTHER)
    found = playbench("compare shop.toml --rules new.rules --games 40 --target draws=0.5 --json")
    assert "off_target" in [each["code"] for each in found.json["variants"][0]["findings"]]


def test_a_rules_file_is_known_by_its_ending(playbench, shop):
    assert playbench("export shop.toml --out again.rules").status == 0
    assert Path("again.rules").read_text() == SHOP
