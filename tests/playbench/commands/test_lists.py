"""Card lists on the command line."""

from pathlib import Path

import pytest

from tests.rules.sheets.lists.uploads import book

READ = "export free-table --out read.csv --sheet cards=bugs.csv"


@pytest.fixture(autouse=True)
def lists(tmp_path):
    (tmp_path / "bugs.csv").write_text("Cost,Title,Amount,Power\n1,Moth,3,2\n")
    more = book(hidden=["Fish"], Birds="Name;Owl", Fish="Name;Eel", Trees="Name;Ash")
    (tmp_path / "more.xlsx").write_bytes(more)


def exported():
    return Path("read.csv").read_text("utf-8-sig").splitlines()


def test_a_guess_is_said_and_can_be_overruled_for_good(playbench):
    assert '"Amount" is the number of copies' in playbench(READ).err
    assert exported() == ["cost,name,copies,power,text,icon,color,deck", "1,Moth,3,2,,,,"]
    choices = "--column number=Amount --column note=power"
    assert (
        playbench(f"export free-table --out mine.toml --sheet cards=bugs.csv {choices}").status == 0
    )
    playbench("export mine.toml --out read.csv --sheet cards=bugs.csv")
    assert exported()[0] == "cost,name,amount,power [note],text,icon,color,deck,copies"
    playbench("export mine.toml --out read.csv --column copies=Amount")
    assert exported() == ["cost,name,copies,power [note],text,icon,color,deck", "1,Moth,3,2,,,,"]


def test_files_and_tabs_are_decks(playbench):
    assert '"Fish" (hidden)' in playbench(f"{READ} --sheet cards=more.xlsx").err
    playbench(f"{READ} --sheet cards=more.xlsx --tab Fish --no-tab trees")
    rows = [line.split(",") for line in exported()[1:]]
    assert [(row[1], row[4]) for row in rows] == [
        ("Moth", "bugs"),
        ("Owl", "Birds"),
        ("Eel", "Fish"),
    ]


@pytest.mark.parametrize(
    ("flag", "words"),
    [
        ("--column name=Titel", 'headed "Titel". The columns are "Cost", "Title"'),
        ("--column title=Title", 'no role "title"'),
        ("--tab Fish", "The list has no tabs"),
    ],
)
def test_a_choice_that_names_nothing_is_refused(playbench, flag, words):
    done = playbench(f"{READ} {flag}")
    assert (done.status, words in done.err) == (2, True)
