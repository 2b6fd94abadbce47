"""Strategies from files on the command line, and from functions in scripts."""

import re
from pathlib import Path

import pytest

import playbench as api
from simulations import local
from tests.docs.pages import PAGES
from tests.sites import ROOT

GAME = "workshop:tic-tac-toe"
PYTHON = """\
def centre(sees, moves):
    return [move for move in moves if move.label == "Mark b2"] or moves

def broken(sees, moves):
    return moves[99]
"""


@pytest.fixture(autouse=True)
def _files(playbench):
    Path("mine.py").write_text(PYTHON)
    Path("Two corners.txt").write_bytes("Mark a1\r\nMark c3\r\nMark d4\r\n".encode("utf-16"))


def test_a_tournament_in_every_form(playbench):
    asked = f"tournament {GAME} --games 40", "--bots", "mine.py:centre,Two corners.txt,random"
    done = playbench(*asked, "--csv", "out", "--html", "out/report.html")
    for text in (done.out, Path("out/report.html").read_text()):
        assert "two-corners, line 3: No move on offer ever matched “Mark d4”." in text
        assert "early it favours b2" in text
    assert "Against two-corners" in done.out
    assert len(Path("out/tournament.csv").read_text().splitlines()) == 1 + 6
    assert len(Path("out/by_game.csv").read_text().splitlines()) == 1 + 3 * 40
    assert len(playbench(*asked, "--json").json["meetings"]) == 6


def test_a_study_without_a_report_still_tells_of_an_idle_line(playbench):
    done = playbench(f"sweep {GAME} --vary turn_limit=8,9 --games 2 --bots", "Two corners.txt")
    assert "! two-corners in some sample games, line 3: No move on offer" in done.out


@pytest.mark.slow
def test_a_files_function_reaches_other_processes(playbench, monkeypatch):
    line = f"simulate {GAME} --bots mine.py:centre,random --games 400 --json --workers"
    alone = playbench(line, "1").json
    monkeypatch.setattr(local, "WORTH_A_POOL_SECONDS", 0)
    monkeypatch.setattr(local, "WARM_UP_SECONDS", 0)
    monkeypatch.setattr("rules.pools._may_fork", lambda: False)
    assert playbench(line, "2").json | {"seconds": 0} == alone | {"seconds": 0}
    report = api.simulate(GAME, bots=[lambda sees, moves: moves], games=400, workers=2)
    assert report["games"] == 400


def test_a_strategy_is_a_rung_and_may_leave_the_rest_to_a_bot_that_learns(playbench, trainings):
    Path("a.strategy").write_text("Mark b2\notherwise learned")
    found = playbench(f"simulate {GAME} --ladder --bots random,a.strategy --games 4 --json").json
    assert (found["rungs"][0]["bot"], len(trainings)) == ("strategy:a", 1)


@pytest.mark.parametrize(
    ("bot", "text", "words"),
    [
        ("mine.py", "", "mine.py: Name one, as mine.py:"),
        ("mine.py:center", "", 'Did you mean "centre"'),
        ("bad.py", "x = 1\ndef f(:", "bad.py, line 2: "),
        ("bad.py", "x = 1\nimport nothing_of_the_kind", "bad.py, line 2: ModuleNotFound"),
        ("bad.strategy", "Pass\nPass if rich", "bad.strategy, line 2: "),
        ("bad.strategy", "Pass\nMark {highest cost}", "bad.strategy, line 2: No card"),
        ("gone.strategy", "", "gone.strategy: No such file"),
    ],
)
def test_a_bad_file_is_refused(playbench, bot, text, words):
    if text:
        Path(bot).write_text(text)
    done = playbench(f"simulate {GAME} --bots {bot}")
    assert (done.status, words in done.err) == (2, True), done.err


def test_a_fault_in_play_names_the_line(playbench):
    assert (
        "mine.py, line 5: IndexError" in playbench(f"simulate {GAME} --bots mine.py:broken").status
    )


def test_a_script_plays_functions_and_files():
    def counting(sees, moves):
        counts.append(sees.times("Mark {any}"))
        return moves[0]

    counts, match = [], api.Match(GAME)
    match.play_bot("mine.py:centre")
    assert "Mark b2" not in [move["label"] for move in match.moves()]
    match.play_bot("Two corners.txt")
    match.play_bot(counting)
    assert counts == [1]
    assert api.simulate(GAME, bots=[counting, "random"], games=2)["bots"][0] == "strategy:counting"


def test_the_moves_of_a_game_are_listed(playbench):
    names = playbench(f"moves {GAME} --json").json
    assert ({"Mark {any}", "Mark b2"} <= set(names["moves"]), "turn" in names["numbers"]) == (
        True,
        True,
    )


def test_the_manuals_example_is_the_benchmarks():
    (shown,) = re.findall(r'(?s)title="buy-money.strategy"\n(.*?)```', PAGES["docs/strategies.md"])
    assert shown == (ROOT / "benchmarks/buy-money.strategy").read_text()
