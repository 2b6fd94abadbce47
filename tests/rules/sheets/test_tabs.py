"""A workbook reads as its designer sees it."""

import io
import zipfile

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.drawing.image import Image
from PIL import Image as Pillow

from rules.fields import Kind
from rules.sheets.cells import formula_fault, read_cell, styled
from rules.sheets.workbooks import pictures_in, tabs
from tests.rules.sheets.decks import HEADER, read, refusal


def book_of(*lines, merges=()):
    """A cell may be a pair of its value and its number format."""
    book = Workbook()
    for number, line in enumerate(lines, 1):
        for place, cell in enumerate(line, 1):
            value, code = cell if isinstance(cell, tuple) else (cell, "General")
            book.active.cell(number, place, value).number_format = code
    for merge in merges:
        book.active.merge_cells(merge)
    return book


def saved(book, **changes):
    """Returns the file. Each change replaces a text in all its parts."""
    book.save(content := io.BytesIO())
    with zipfile.ZipFile(content) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for old, new in changes.values():
        parts = {name: part.replace(old.encode(), new.encode()) for name, part in parts.items()}
    return zipped(parts)


def zipped(parts):
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return output.getvalue()


def ods(*tables):
    names = {"o": "office", "t": "table", "x": "text", "s": "style", "d": "drawing", "f": "fo"}
    spaces = " ".join(
        f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for short, name in names.items()
    )
    styles = (
        '<s:style s:name="gone"><s:table-properties t:display="false"/></s:style>'
        '<s:style s:name="bold"><s:text-properties f:font-weight="bold"/></s:style>'
    )
    body = f"<o:document-content {spaces}>{styles}{''.join(tables)}</o:document-content>"
    return zipped({"content.xml": body, "Pictures/fox.png": b"fox"})


def row(*cells, more=""):
    whole = (cell if cell.startswith("<t:") else ods_cell(cell) for cell in cells)
    return f"<t:table-row {more}>{''.join(whole)}</t:table-row>"


def ods_cell(text, more=""):
    return f"<t:table-cell {more}><x:p>{text}</x:p></t:table-cell>"


def character(edges=3, symmetry=1, copies=1):
    line = ["Orb", edges, symmetry, 1, 1, "", copies]
    return saved(book_of([*HEADER.split(","), "copies"], line))


def test_cells_are_the_texts_that_are_shown():
    line = [(0.25, "0%"), (2, "+0;-0"), (45293, "m/d"), True, (7, "000"), (5, '_(0" gold"_)'), "=x"]
    [tab] = tabs(saved(book_of(line), text=("<f>x</f><v />", "<f>x</f><v>0.5</v>")))
    assert tab.rows == [(1, ["25%", "+2", "1/2", "TRUE", "007", "5 gold", "0.5"])]


@pytest.mark.parametrize(
    ("cells", "values", "notice"),
    [
        ({"symmetry": (0.25, "0%"), "copies": (3, '"x"0')}, {"symmetry": 0.25, "copies": 3}, ""),
        ({"symmetry": (0.5, "?/?"), "edges": (0, '0;0;"–"')}, {"symmetry": 0.5, "edges": 0}, ""),
        ({"symmetry": (10 / 3, "0.0"), "copies": (2.6, "0")}, {"symmetry": 3.3, "copies": 3}, ""),
        ({"symmetry": (2.25, "0.0")}, {"symmetry": 2.25}, 'shows "2.3" and holds 2.25'),
        ({"symmetry": 1.234}, {"symmetry": 1.234}, ""),
        ({"symmetry": "12.5%"}, {"symmetry": 0.125}, ""),
    ],
)
def test_a_column_of_numbers_gets_the_number(cells, values, notice):
    reading = read(character(**cells))
    assert reading.rows[0].model_dump(include=set(values)) == values
    assert [notice in each for each in reading.notices] == ([True] if notice else [])


@pytest.mark.parametrize(
    ("cell", "words"),
    [((45293, "m/d"), '"1/2" is not'), (2.5, '"2.5" is not'), ((0.25, "0%"), '"25%" is not')],
)
def test_what_is_no_whole_number_is_refused_as_it_is_shown(cell, words):
    assert words in str(refusal(character(edges=cell)))


def test_an_ods_cell_has_its_text_and_its_value():
    cells = (
        ods_cell("1.000 €", 'o:value-type="currency" o:value="1000"'),
        ods_cell("WAHR", 'o:value-type="boolean" o:boolean-value="true"'),
        ods_cell("01.02.", 'o:value-type="date" o:date-value="2024-02-01"'),
        '<t:table-cell o:value-type="float" o:value="0.50"/>',
    )
    [(_, line)] = tabs(ods(f"<t:table>{row(*cells)}</t:table>"))[0].rows
    assert line == ["1.000 €", "WAHR", "01.02.", "0.5"]
    kinds = [Kind(item, False, ()) for item in (int, bool, str, float)]
    values = [read_cell(cell, kind, ",") for cell, kind in zip(line, kinds, strict=True)]
    assert values == ["1000", "true", "01.02.", "0.5"]


def test_merged_cells_count_for_their_rows_and_a_tall_card_is_one_card():
    lines = [
        ["All my cards"],
        ["Name", "Type", "Attack", "Defence", "Text", "Quote"],
        ["Fox", "Beast", 1, 2, "Runs far.", "Yip"],
        ["Owl", None, 3, None, "Sees at night."],
        ["Elm", "Tree", 0, 9],
    ]
    merges = ["A1:F1", "B3:B4", "C4:D4", "E4:F4", "A5:A6", "B5:B6"]
    [tab] = tabs(saved(book_of(*lines, merges=merges)))
    assert tab.rows[0] == (1, ["All my cards", "", "", "", "", ""])
    assert tab.rows[3:] == [
        (4, ["Owl", "Beast", "3", "3", "Sees at night.", ""]),
        (5, ["Elm", "Tree", "0", "9", "", ""]),
    ]


def test_a_merge_of_the_whole_tab_is_read_without_its_billions_of_cells():
    content = saved(book_of(["a"], merges=["A1:B2"]), size=('"A1:B2"', '"A1:XFD1048576"'))
    assert tabs(content)[0].rows == [(1, ["a"])]


def test_formats_count_towards_a_tabs_limit(monkeypatch):
    monkeypatch.setattr("rules.sheets.tabs.MAX_BYTES", 100)
    assert tabs(saved(book_of([1, 1])))[0].refusal is None
    assert "limit of 100" in str(tabs(saved(book_of([(1, "#" * 250)] * 2)))[0].refusal)


def test_what_is_hidden_is_read_and_marked():
    book = book_of(["Name", "Plan"], ["Fox", "a"], ["Owl"], ["Elm"], ["Yew"])
    book.create_sheet("Old").sheet_state = "veryHidden"
    book.active.column_dimensions["B"].hidden = True
    for number in (2, 4, 5, 9):
        book.active.row_dimensions[number].hidden = True
    tab, old = tabs(saved(book))
    assert (len(tab.rows), tab.hidden, old.hidden, tab.hidden_columns) == (5, False, True, {1})
    assert 'read like the others: rows 2, 4, 5 of "Sheet".' in tab.notices[0]


def test_ods_has_hidden_parts_merges_styles_and_pictures_too():
    picture = '<t:table-cell><d:frame><d:image d:href="Pictures/fox.png"/></d:frame></t:table-cell>'
    covered = "<t:covered-table-cell><x:p>unseen</x:p></t:covered-table-cell>"
    columns = '<t:table-column/><t:table-column t:visibility="collapse"/>'
    text = 'Draw <x:span x:style-name="bold">two</x:span>.'
    rows = (
        row("Type", "Text", "Art")
        + row(ods_cell("Beast", 't:number-rows-spanned="2"'), text, picture)
        + row(covered, "Hide.", more='t:visibility="filter"')
    )
    content = ods('<t:table t:style-name="gone"/>', f"<t:table>{columns}{rows}</t:table>")
    old, tab = tabs(content)
    assert (old.hidden, tab.hidden, tab.hidden_rows, tab.hidden_columns) == (True, False, {3}, {1})
    assert [list(map(styled, line)) for _, line in tab.rows[1:]] == [
        ["Beast", "Draw <b>two</b>.", "fox.png"],
        ["Beast", "Hide.", ""],
    ]
    assert pictures_in(content) == {"fox.png": b"fox"}


def test_only_a_style_that_a_part_of_the_cell_has_is_marked():
    bold, slanted, both = InlineFont(b=True), InlineFont(i=True), InlineFont(b=True, i=True)
    cells = [
        CellRichText(TextBlock(bold, "Flying. "), "Draw ", TextBlock(slanted, "one")),
        CellRichText(TextBlock(slanted, "So "), TextBlock(both, "far")),
        CellRichText(TextBlock(bold, "All of it")),
    ]
    [(_, line)] = tabs(saved(book_of(cells)))[0].rows
    assert line == ["Flying. Draw one", "So far", "All of it"]
    assert list(map(styled, line)) == ["<b>Flying.</b> Draw <i>one</i>", "So <b>far</b>", line[2]]


def test_a_picture_over_a_row_is_named_in_it_and_any_other_is_counted():
    book = book_of(["Name", "Cost"], ["Fox", 1], ["Owl", 2])
    Pillow.new("RGB", (4, 4)).save(png := io.BytesIO(), "png")
    for anchor in ("B3", "F20"):
        book.active.add_image(Image(io.BytesIO(png.getvalue())), anchor)
    [tab] = tabs(content := saved(book))
    assert tab.rows[1:] == [(2, ["Fox", "1", ""]), (3, ["Owl", "2", "image1.png"])]
    assert tab.notices == ['Left out of "Sheet": a picture that has no row to go to.']
    assert pictures_in(content) == {"image1.png": png.getvalue()}
    assert pictures_in(b"name\nFox") == {}


def test_a_picture_that_excel_has_placed_in_a_cell_is_named_there():
    def links(**targets):
        return "".join(
            f'<Relationship Id="{kind}" Type="x/{kind}" Target="{target}"/>'
            for kind, target in targets.items()
        )

    own = links(sheetMetadata="m", rdRichValue="v", rdRichValueStructure="s", richValueRel="r")
    content = saved(
        book_of(["Name", "Art"], ["Fox", "#VALUE!"]),
        cell=('t="e"', 't="e" vm="1"'),
        links=("</Relationships>", f"{own}</Relationships>"),
    )
    parts = {
        "xl/m": '<m><futureMetadata name="XLRICHVALUE"><bk><rvb i="0"/></bk></futureMetadata>'
        '<valueMetadata><bk><rc t="1" v="0"/></bk></valueMetadata></m>',
        "xl/v": '<d><rv s="0"><v>0</v><v>5</v></rv></d>',
        "xl/s": '<d><s><k n="_rvRel:LocalImageIdentifier"/><k n="CalcOrigin"/></s></d>',
        "xl/r": '<d xmlns:r="r"><rel r:id="image"/></d>',
        "xl/_rels/r.rels": f"<d>{links(image='media/fox.png')}</d>",
        "xl/media/fox.png": "fox",
    }
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        content = zipped(parts | {name: archive.read(name) for name in archive.namelist()})
    assert tabs(content)[0].rows[1] == (2, ["Fox", "fox.png"])


def test_an_error_value_is_named_in_any_language():
    errors = (
        "#WERT! #BEZUG! #NV #N/D #¡VALOR! #¿NOMBRE? #¡DIV/0! #NOM? #ЗНАЧ! #ДЕЛ/0! #Н/Д #DEEL/0! "
        "#DZIEL/0! #SAYI/0! #ÉRTÉK! #PUUTTUU! #CALC! #スピル! Err:502 Fehler:508"
    )
    assert [text for text in errors.split() if text not in formula_fault(text)] == []
    assert not any(map(formula_fault, ["#1", "#WIN!", "#FF0000", "#NAME", "N/A", "Cost:500"]))
    [tab] = tabs(saved(book_of(["#N/A"]), error=("#N/A", "#NEW")))
    assert formula_fault(tab.rows[0][1][0]) == "Its formula fails with #NEW."
