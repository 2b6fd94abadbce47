import json

import pytest

from tests.rules.sheets.decks import CLEAN, HEADER, LINES, ROWS, read, refusal, table


def test_copies():
    assert read(table(f"{HEADER},copies", f"{LINES[0]},100")).rows[0].copies == 100
    message = str(refusal(table(f"{HEADER},copies", f"{LINES[0]},2000000")))
    assert 'row 2, column copies: "2000000" is over the limit of 100.' in message


@pytest.mark.parametrize(
    "write",
    [
        lambda count: table(HEADER, *[LINES[0]] * count),
        lambda count: json.dumps([ROWS[0].model_dump()] * count),
    ],
)
def test_rows(write):
    assert len(read(write(1000)).rows) == 1000
    assert "limit of 1,000 rows" in str(refusal(write(1001)))


def test_rows_that_are_skipped_push_no_others_out():
    numbered_only = ["7,,,,,,"] * 1001
    assert read(table(f"id,{HEADER}", *numbered_only, *(f"1,{x}" for x in LINES))).rows == ROWS


def test_bytes():
    content = CLEAN.encode()
    content += (b" " * 999 + b"\n") * 999
    assert read(content.ljust(1_000_000)).rows == ROWS
    assert "limit of 1,000,000 bytes" in str(refusal(content.ljust(1_000_001)))


def test_columns():
    assert read(table(HEADER + ",x" * 194, *LINES)).rows == ROWS
    assert "limit of 200 columns" in str(refusal(table(HEADER + ",x" * 195, *LINES)))
    assert "limit of 200 columns" in str(refusal(json.dumps([dict.fromkeys(range(201))])))


def test_a_cell():
    assert "limit of 131,072 characters" in str(refusal(CLEAN.replace("Wedge", "W" * 140_000)))


def test_problems():
    problems = refusal(table(HEADER, *["A,x,1,1,1,"] * 80)).problems
    assert [problem.row for problem in problems[:-1]] == list(range(2, 52))
    assert problems[-1].message == "And 30 more."
