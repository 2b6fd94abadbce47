import unicodedata
from dataclasses import replace

import pytest

from rules.games.shape_duel.settings import CHARACTERS
from tests.rules.sheets.decks import CLEAN, HEADER, LINES, ROWS, places, read, refusal, table

GERMAN = CLEAN.replace(",", ";").replace(".", ",")

SAME = {
    "clean": CLEAN,
    "byte-order mark and CRLF": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "line ends translated twice": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.rstrip(),
    "German Excel": GERMAN.encode("cp1252"),
    "Excel's Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "Excel's sep line": f"sep=;\n{GERMAN}",
    "bars": CLEAN.replace(",", "|"),
    "quoted decimal commas": CLEAN.replace("0.25", '"0,25"').replace("2.5", '"2,5"'),
    "title and gaps": table("Our deck,,,", ",,,", HEADER, LINES[0], ",,,,,", "", *LINES[1:], ",,"),
    "a title that starts like JSON": f"[Draft] deck\n{CLEAN}",
    "stray case and spaces": CLEAN.replace("edges", " EDGES ").replace("attack", " Attack\xa0"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "full-width typing": CLEAN.replace("0.25", "０．２５").replace("attack", "ａｔｔａｃｋ"),
    "whole numbers with .0": CLEAN.replace(",11,", ",11.0,"),
    "scientific format": CLEAN.replace(",11,", ",1.1E+01,").replace(",3,", ",3E+00,"),
    "German scientific format": GERMAN.replace(";40;", ";4,000E+01;").replace("0,25", "2,5E-01"),
    "a number kept as text": CLEAN.replace(",11,", ",'11,"),
    "header repeated": table(HEADER, LINES[0], HEADER, *LINES[1:]),
    "columns reversed": table(*(",".join(line.split(",")[::-1]) for line in CLEAN.splitlines())),
    "bonuses in any order": CLEAN.replace("defense escape", '"escape, defense, escape"'),
    "a space after a quotation mark": CLEAN.replace("Wedge,", '"Wedge" ,'),
    "short rows": CLEAN.replace("6.75,", "6.75"),
    "a thousand empty columns": CLEAN.replace("\n", "," * 1000 + "\n"),
}


@pytest.mark.parametrize("form", SAME)
def test_forms_that_mean_the_same(form):
    reading = read(SAME[form])
    assert (reading.rows, reading.notices) == (ROWS, [])


def test_qty_is_copies_zero_leaves_out_and_unused_columns_are_named():
    lines = [f'{70 + n},{line},{n + 1},"Weak?\nSay ""so"""' for n, line in enumerate(LINES)]
    reading = read(table(f"id,{HEADER},Qty,notes", *lines, "99,Half done,,,,,,0,later"))
    assert [(row.name, row.copies) for row in reading.rows] == [
        ("Zoë", 1),
        ("Größe", 2),
        ("Wedge", 3),
    ]
    assert reading.notices == ['These columns are not used: "id", "notes".']


def test_a_remark_in_a_column_with_no_name_is_noticed():
    reading = read(table(f"{HEADER},,", f"{LINES[0]},,check this", *LINES[1:]))
    assert reading.rows == ROWS
    assert reading.notices == ["These columns are not used: column 8 (no name)."]


@pytest.mark.parametrize("total", ["Total,16,3.75,60,12.75,", "Summe:,,,60,,"])
def test_a_row_of_totals_is_left_out(total):
    reading = read(table(HEADER, *LINES, total))
    assert reading.rows == ROWS
    assert reading.notices == ["Row 5 adds up the rows above it, and is left out."]


def test_a_card_may_be_named_total():
    reading = read(table(HEADER, *LINES, "Total,16,3.75,7,1,"))
    assert reading.rows[-1].name == "Total"
    assert "Row 5" in reading.notices[0]


@pytest.mark.parametrize("name", ["Two\\nlines", '"Two\nlines"', '"Two\r\nlines"'])
def test_line_breaks(name):
    assert read(CLEAN.replace("Wedge", name)).rows[2].name == "Two\nlines"


def test_a_windows_path_to_a_picture_has_no_line_break():
    assert read(CLEAN.replace("Wedge", r"C:\new\night.PNG")).rows[2].name == r"C:\new\night.PNG"


@pytest.mark.parametrize(
    ("old", "new", "row", "column", "words"),
    [
        (",8,", ",eight,", 3, "edges", '"eight" is not a whole number'),
        (",8,", ",8.5,", 3, "edges", "not a whole number"),
        (",8,", ",8.5E+00,", 3, "edges", "not a whole number"),
        (",8,", ",2²,", 3, "edges", "not a whole number"),
        (",8,", ",-1,", 3, "edges", "minimum of 0"),
        (",8,", ",1.000,", 3, "edges", "Write 1000 or 1."),
        (",8,", f",{'9' * 5000},", 3, "edges", "too long"),
        (",8,", ",,", 3, "edges", "empty"),
        ("2.5", "NaN", 3, "symmetry", "not a number"),
        ("2.5", "#DIV/0!", 3, "symmetry", "formula fails with #DIV/0!"),
        ("2.5", "2.55555", 3, "symmetry", "4 decimal places"),
        ("2.5", '"2,500"', 3, "symmetry", "Write 2500 or 2.500"),
        ("2.5", "2,5", 3, "", "7 cells under 6"),
        ("attack", "attac", 2, "bonus", 'Did you mean "attack"?'),
        ("Wedge", "W" * 81, 4, "name", "limit of 80 characters"),
        ("Wedge", "\x1b[31mWedge", 4, "name", "U+001B"),
        ("edges", "egdes", 1, "edges", 'Is "egdes" meant'),
        ("bonus", "bonuses", 1, "bonus", 'Is "bonuses" meant'),
        ("bonus", "age", 1, "age", "more than once"),
    ],
)
def test_a_fault_is_named_by_row_and_column(old, new, row, column, words):
    text = CLEAN.replace(old, new)
    if not column:
        text = text.replace("6.75,", "6.75,attack")
    (problem,) = refusal(text).problems
    assert (problem.file, problem.row, problem.column) == ("deck.csv", row, column)
    assert words in problem.message
    assert str(problem).isprintable()
    assert len(str(problem)) < 200


def test_three_decimals_follow_the_files_own_mark():
    assert read(GERMAN.replace("2,5", "2,125")).rows[1].symmetry == 2.125
    assert read(CLEAN.replace("2.5", "2.125")).rows[1].symmetry == 2.125
    assert places(GERMAN.replace("2,5", "2.125")) == [(3, "symmetry")]


def test_rows_are_numbered_as_a_spreadsheet_shows_them_and_all_faults_come_at_once():
    text = table("Title", "", HEADER, '"Two\nlines",x,1,1,1,', "", "B,1,1,y,1,flee")
    assert places(text) == [(4, "edges"), (6, "age"), (6, "bonus")]


@pytest.mark.parametrize("later", ["fine", '"fine"'])
def test_an_open_quotation_mark_does_not_swallow_rows(later):
    lines = [f"{LINES[0]},", f'{LINES[1]},"too big', f"{LINES[2]},{later}"]
    (problem,) = refusal(table(f"{HEADER},notes", *lines)).problems
    assert problem.row == 3
    assert "quotation mark" in problem.message


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b" \n", "empty"),
        (HEADER, "no rows"),
        ("a,b\n1,2", "No row names the columns"),
        (b"PK\x03\x04rest", "not a readable XLSX or ODS workbook"),
        (b"\xd0\xcf\x11\xe0rest", "old .xls workbook"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "not text"),
    ],
)
def test_files_that_are_no_sheet(content, words):
    assert words in str(refusal(content))


@pytest.mark.parametrize("content", ["", " \n", HEADER, "[]"])
def test_a_sheet_that_may_be_empty_reads_as_no_rows(content):
    assert read(content, sheet=replace(CHARACTERS, may_be_empty=True)).rows == ()
