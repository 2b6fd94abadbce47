"""A TSV's cells keep the quotation marks that their designer typed."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.sheets.grids import grid
from tests.rules.sheets.decks import quick


def cells(text, delimiter="\t"):
    return [line for _, line in grid(text, delimiter)]


@pytest.mark.parametrize(
    "lines",
    [
        [["Fox", '"Run!" she said.']],
        [["Fox", '"Run!"'], ["Owl", '"Stay, and see."']],
        [["Fox", '"Run, Fox!"'], ["Owl", "Draw, then pass."]],
        [["Fox", '"Never closed'], ["Owl", "Plain"]],
        [["Fox", '"Opens here'], ["Elm", ""], ["Owl", 'Move 5"']],
        [["Fox", '"Opens here'], ['Ruler 6"', "Plain"]],
        [['"Big', 'Move 5"']],
    ],
)
def test_cells_that_were_never_quoted_are_read_as_typed(lines):
    lines = [["name", "text"], *lines]
    assert cells("\n".join(map("\t".join, lines))) == lines


@pytest.mark.parametrize(
    ("text", "second"),
    [
        ('name\ttext\nFox\t"One\n""Two"""\nOwl\t"Hoo"', ["Fox", 'One\n"Two"']),
        ('name\ttext\nFox\t"Draw, then pass."\nOwl\t"""Hoo"""', ["Fox", "Draw, then pass."]),
        ('name\t"mana\ncost"\ttext\nFox\t2\tRun', ["Fox", "2", "Run"]),
        ('"name"\t"cost"\n"Fox"\t2', ["Fox", "2"]),
    ],
)
def test_cells_that_a_program_quoted_lose_only_those_marks(text, second):
    assert cells(text)[1] == second


def test_speech_typed_into_a_csv_keeps_its_marks():
    line = 'Fox,"Run, Owl!" she said., "a ""b""" ,""'
    assert cells(line, ",") == [["Fox", '"Run, Owl!" she said.', 'a "b"', ""]]


_CELL = st.text('a",\n ', max_size=6).map(lambda text: text.strip() or "a")


@quick(150)
@given(st.lists(st.lists(_CELL, min_size=3, max_size=3), max_size=4), st.sampled_from("\t,"))
def test_what_a_csv_writer_quotes_reads_back(lines, delimiter):
    lines = [["name", "text", "more"], *lines]
    csv.writer(output := io.StringIO(), delimiter=delimiter, lineterminator="\n").writerows(lines)
    assert cells(output.getvalue(), delimiter) == lines
