from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageOps

from cards.paint.fonts import first_fonts
from cards.paint.painting import paint
from cards.paint.typesetting import MAX_CHARACTERS, line_width, typeset
from rules.drawing.faces import Box, Clipped, Face, Outline, Text

BOX = Box(50, 50, 300, 160)


def text(words, **options):
    return Text(words, **{"box": BOX, "size": 48, "color": "#000000", **options})


def painted(words, **options):
    return paint(Face("sample", "Sample", 1, (400, 260), (text(words, **options),)))


def inked(words, **options):
    return ImageOps.invert(painted(words, **options).image).getbbox()


def block(words, **options):
    return typeset(text(words, **options), BOX.width, BOX.height)


def lines(words):
    return [line.text for line in block(words).lines]


@pytest.mark.parametrize("typed", ["A & B", "<b>x</b>", "&amp;", '"it\'s"', "{0} %s"])
def test_markup_prints_as_typed(typed):
    assert lines(typed) == [typed]
    assert painted(typed).warnings == []


def test_an_entity_is_wider_than_its_sign():
    assert inked("&amp;", align="left")[2] > inked("&", align="left")[2] + 60


@pytest.mark.parametrize("typeface", ["display", "body", "bold"])
@pytest.mark.parametrize("typed", ["W" * 60, "三角形的勇士" * 10, "many short words " * 6])
def test_long_text_is_whole_and_clear_of_the_edges_of_its_box(typed, typeface):
    left, top, right, bottom = inked(typed, typeface=typeface)
    assert 50 < left < right < 350
    assert 50 < top < bottom < 210
    assert painted(typed, typeface=typeface).warnings == []
    assert "".join(lines(typed)).replace(" ", "") == typed.replace(" ", "")


def test_a_word_shrinks_before_it_is_split():
    assert lines("Incomprehensible") == ["Incomprehensible"]
    assert block("Incomprehensible").size < block("Short").size == 48


@pytest.mark.parametrize("between", ["\n", "\r\n", "\\n"])
def test_a_line_break_breaks_the_line(between):
    assert lines(f"a{between}b") == ["a", "b"]
    assert inked(f"a{between}b")[3] > inked("a b")[3] + 20


def test_alignment():
    left, center, right = (inked("H", align=align) for align in ("left", "center", "right"))
    assert left[0] < 60
    assert right[2] > 340
    assert (center[0] + center[2]) / 2 == pytest.approx(200, abs=2)
    assert (center[1] + center[3]) / 2 == pytest.approx(130, abs=2)


def test_an_outline_surrounds_the_letters():
    left, top, right, bottom = inked("H")
    grown = (left - 4, top - 4, right + 4, bottom + 4)
    assert inked("H", outline=Outline("#ff0000", 4)) == pytest.approx(grown, abs=1)


def test_each_word_falls_back_to_a_font_that_has_it():
    found = block("Go Łódź λόγος 勇", typeface="display")
    letters = [each for line in found.lines for each in line.clusters if each.text != " "]
    words = groupby(letters, lambda letter: letter.glyphs[0].font)
    assert [("".join(each.text for each in word), font) for font, word in words] == list(
        zip(["Go", "Łódź", "λόγος", "勇"], first_fonts("display"), strict=True)
    )


def test_a_character_with_no_glyph_is_reported_and_leaves_a_mark():
    result = painted("a 𓀀 b ➜")
    assert result.warnings == [
        'On "Sample", no font has U+13000 (egyptian hieroglyph a001), so a question mark in a '
        "diamond is printed for it."
    ]
    assert result.image == painted("a \ufffd b ➜").image != painted("a b ➜").image
    assert "and 2 more, so" in painted("𓀀𓀁𓀂𓀃𓀄𓀅𓀆").warnings[0]


def test_invisible_marks_and_loose_accents_need_no_warning():
    assert painted("e\u0301\u200d\ufe0f") == painted("é")


@pytest.mark.parametrize("typed", ["word " * 200, "x" * (MAX_CHARACTERS + 1), "a\n" * 20])
def test_text_that_cannot_fit_is_cut_and_reported(typed):
    (warning,) = painted(typed).warnings
    assert warning.startswith('On "Sample", the text')
    assert "does not fit" in warning
    assert lines(typed)[-1].endswith("…")


def test_a_box_with_no_room_is_reported():
    assert "does not fit" in painted("a", box=Box(9, 9, 0, 0)).warnings[0]


def test_clipped_text_is_reported_too():
    face = Face("sample", "Sample", 1, (400, 260), (Clipped((BOX,), (text("𓀀"),)),))
    assert "hieroglyph" in paint(face).warnings[0]


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.text(max_size=80) | st.text("Wi. \né勇。\u0301", max_size=200), st.integers(60, 300))
def test_any_text_fits_or_is_reported(typed, width):
    found = typeset(text(typed), width, BOX.height)
    assert all(line_width(line, found.size) <= width for line in found.lines)
    assert len(found.lines) * found.size <= BOX.height
    assert all(g.number for line in found.lines for each in line.clusters for g in each.glyphs)
    left, top, right, bottom = inked(typed, box=Box(50, 50, width, 160)) or (50, 50, 50, 50)
    assert 50 <= left <= right <= 50 + width
    assert 50 <= top <= bottom <= 210
