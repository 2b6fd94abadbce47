import datetime
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook
from python_calamine import CalamineWorkbook

from rules.games.shape_duel.settings import CHARACTERS
from rules.loading.registry import games
from rules.problems import Refused
from rules.sheets.writing import FORMATS, WORKBOOK_FORMATS, sheet_file, workbook
from tests.rules.sheets.decks import HEADER, ROWS, characters, places, quick, read, refusal

TITLES = HEADER.split(",")
CELLS = [
    ["Zoë", 3, 0.25, 11, 2, "attack"],
    ["Größe", 8.0, "2,5", " 40 ", 6.45 + 0.1 + 0.2, None],
    ["Wedge", "5", 1, 9, 4, "defense escape"],
]


def xlsx(**tabs):
    book = Workbook()
    book.remove(book.active)
    for name, lines in tabs.items():
        tab = book.create_sheet(name)
        for line in lines:
            tab.append(line)
    book.save(content := io.BytesIO())
    return content.getvalue()


def zipped(name, content):
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return output.getvalue()


def ods(rows, start=""):
    spaces = " ".join(
        f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for short, name in (("o", "office"), ("t", "table"), ("x", "text"))
    )
    header = "".join(f"<t:table-cell><x:p>{title}</x:p></t:table-cell>" for title in TITLES)
    table = f'<t:table t:name="Sheet1"><t:table-row>{header}</t:table-row>{rows}</t:table>'
    return zipped(
        "content.xml", f"{start}<o:document-content {spaces}>{table}</o:document-content>"
    )


def ods_row(name, repeats=1):
    number = '<t:table-cell o:value-type="float" o:value="2" t:number-columns-repeated="4">'
    cells = f"<t:table-cell>{name}</t:table-cell>{number}<x:p>2,00</x:p></t:table-cell>"
    padding = '<t:table-cell t:number-columns-repeated="16379"/>'
    return f'<t:table-row t:number-rows-repeated="{repeats}">{cells}{padding}</t:table-row>'


def test_a_workbook_reads_like_its_csv_below_a_title_and_beside_notes():
    lines = [["My deck"], [], [None, *TITLES], *([None, *line, None, "check"] for line in CELLS)]
    reading = read(xlsx(Notes=[["name", "to do"]], Cards=lines), "deck.xlsx")
    assert reading.rows == ROWS
    assert ['"Cards" is read' in reading.notices[0], "column 9" in reading.notices[1]] == [True] * 2


def test_the_tab_of_the_sheets_name_comes_first():
    assert read(xlsx(Old=[TITLES, CELLS[0]], Characters=[TITLES, *CELLS])).rows == ROWS


def test_all_bad_cells_are_named_by_the_spreadsheets_own_rows():
    lines = [[], TITLES, ["A", datetime.date(2024, 6, 1), 1, 1, 1], [], ["#REF!", 1, "=1+1", 1, 1]]
    assert places(xlsx(Cards=lines)) == [(3, "edges"), (5, "name"), (5, "symmetry")]
    assert "no saved result" in str(refusal(xlsx(Cards=lines)))


def test_ods_repeats_comments_and_padding():
    name = "<o:annotation><x:p>Hm</x:p></o:annotation>"
    name += '<x:p>A<x:s x:c="2"/><x:span>b</x:span></x:p><x:p>c</x:p>'
    empty = '<t:table-row t:number-rows-repeated="1048000"><t:table-cell/></t:table-row>'
    rows = read(ods(ods_row(name, 2) + empty)).rows
    assert [(row.name, row.edges, row.reciprocal) for row in rows] == [("A  b\nc", 2, 2)] * 2


def far_corner():
    book = Workbook()
    book.active["A1"] = book.active["A9000"] = book.active["XFD1048576"] = "name"
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: ods(ods_row("<x:p>A</x:p>", 10**9)), "limit of row 5,000"),
        (far_corner, "limit of row 5,000"),
        (lambda: zipped("content.xml", bytes(30_000_001)), "limit of 30,000,000"),
        (lambda: zipped("content.xml", bytes(8_000_001)), "limit of 8,000,000"),
        (lambda: b"PK\x03\x04" + bytes(10_000_000), "limit of 10,000,000"),
        (
            lambda: ods(ods_row("<x:p>&a;</x:p>"), '<!DOCTYPE d [<!ENTITY a "A">]>'),
            "not a readable",
        ),
        (lambda: zipped("word/document.xml", "<a/>"), "not a readable"),
    ],
)
def test_a_workbook_that_would_swell_is_refused(make, words):
    assert words in str(refusal(make()))


@pytest.mark.parametrize("kind", FORMATS)
@quick(15)
@given(st.lists(characters(), min_size=1, max_size=3), st.sampled_from(["", "🐉", "=a_x0041_.png"]))
def test_an_exported_sheet_imports_back_the_same(kind, rows, art):
    rows = (rows[0].model_copy(update={"art": art}), *rows[1:])
    assert read(sheet_file(CHARACTERS, rows, kind), f"deck.{kind}").rows == rows


@pytest.mark.parametrize("kind", WORKBOOK_FORMATS)
@pytest.mark.parametrize("game", games().values(), ids=lambda game: game.slug)
def test_a_games_workbook_holds_all_its_sheets(game, kind):
    content = workbook([(sheet, sheet.standard_rows) for sheet in game.sheets], kind)
    assert [sheet.read(content).rows for sheet in game.sheets] == [
        sheet.standard_rows for sheet in game.sheets
    ]


@pytest.mark.parametrize("kind", WORKBOOK_FORMATS)
def test_another_program_reads_text_as_text_and_numbers_as_numbers(kind):
    content = sheet_file(CHARACTERS, [ROWS[0].model_copy(update={"name": "=1+1 & <b>"})], kind)
    lines = CalamineWorkbook.from_filelike(io.BytesIO(content)).get_sheet_by_name("characters")
    assert lines.to_python()[1] == ["=1+1 & <b>", 3, 0.25, 11, 2, "attack", 1]


@pytest.mark.parametrize("kind", WORKBOOK_FORMATS)
@quick(25)
@given(st.data())
def test_a_damaged_part_is_read_or_refused_with_a_reason(kind, data):
    whole = zipfile.ZipFile(io.BytesIO(sheet_file(CHARACTERS, ROWS, kind)))
    hit = data.draw(st.sampled_from(whole.namelist()))
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        for name in whole.namelist():
            part = whole.read(name)
            at = data.draw(st.integers(0, 900)) if name == hit else len(part)
            archive.writestr(name, part[:at] + part[at + 3 :])
    try:
        outcome = read(output.getvalue()).rows
    except Refused as error:
        outcome = error.problems[0].message
    assert outcome
