from dataclasses import replace

import fontpkg
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps

from cards.paint import typesetting
from cards.paint.image_files import ensure_painted, recorded_warnings
from cards.paint.low_ink import paled
from cards.paint.painting import fingerprint, paint
from cards.paint.typesetting import line_width, typeset
from rules.drawing.art import PICTURE_FILES, glyph_of_file
from rules.drawing.faces import (
    FONTS,
    Box,
    Face,
    Family,
    Figure,
    Icon,
    Outline,
    Picture,
    RichText,
    Span,
    Turned,
)

BOX = Box(50, 50, 300, 160)
RED = "#ff0000"


def rich(*spans, **options):
    spans = tuple(Span(span) if isinstance(span, str) else span for span in spans)
    return RichText(spans, **{"box": BOX, "size": 48, "color": "#000000", **options})


def face(*shapes):
    return Face("sample", "Sample", 1, (400, 260), shapes)


def image(*spans, **options):
    return paint(face(rich(*spans, **options))).image


def inked(*spans, **options):
    return ImageOps.invert(image(*spans, **options)).getbbox()


def darkness(picture):
    return (255 - np.asarray(picture.convert("L"), int)).sum()


def colors(picture):
    return {color for _, color in picture.getcolors(1 << 16)}


@pytest.fixture
def upload(tmp_path):
    before = set(PICTURE_FILES)

    def stored(content):
        file = tmp_path / str(len(PICTURE_FILES))
        file.write_bytes(content)
        return glyph_of_file(file)[1:]

    yield stored
    for added in set(PICTURE_FILES) - before:
        del PICTURE_FILES[added]


@pytest.mark.parametrize("font", FONTS)
def test_each_font_has_four_styles(font):
    regular, bold, italic, both = (
        image(Span("Hop on", bold, italic), family=Family(font))
        for italic in (False, True)
        for bold in (False, True)
    )
    assert darkness(bold) > 1.08 * darkness(regular)
    assert darkness(both) > 1.08 * darkness(italic)
    assert italic != regular


def test_the_fonts_differ_and_each_centers_its_capitals():
    assert len({image("Hop", family=Family(font)).tobytes() for font in FONTS}) == len(FONTS)
    for font in FONTS:
        _, top, _, bottom = inked("H", family=Family(font))
        assert (top + bottom) / 2 == pytest.approx(130, abs=2)


def test_a_span_has_its_own_color_and_lines():
    assert {(255, 0, 0), (0, 0, 0)} <= colors(image("H", Span("H", color=RED)))
    assert inked(Span("H", underlined=True))[3] > inked("H")[3] + 4
    assert darkness(image(Span("o o", struck=True))) > darkness(image("o o"))


def test_text_is_placed_and_starts_on_its_own_side():
    assert inked("H", place="top")[1] < 65
    assert inked("H", place="bottom")[3] > 195
    assert inked("H", align="start")[0] < 60
    assert inked("א", align="start")[2] > 340
    assert inked("א", align="left")[0] < 60


def test_paragraphs_are_further_apart_than_lines_and_tall_letters_get_room():
    def height(words):
        return typeset(rich(words, min_size=48), 100, 999).height

    assert height("HH HH") < height("HH\nHH") < height("HH\n\nHH") < height("HH HH HH")
    assert height("ที่") > height("H")


@pytest.mark.parametrize("width", [1.5, 6, 30])
def test_an_outline_is_as_wide_as_asked(width):
    left, top, right, bottom = inked("H")
    grown = (left - width, top - width, right + width, bottom + width)
    assert inked("H", outline=Outline(RED, width)) == pytest.approx(grown, abs=2)


def test_a_number_stays_with_its_icon():
    found = typeset(rich("Gain 2 🪙", min_size=48), 160, 999)
    assert [line.text for line in found.lines] == ["Gain", "2 🪙"]


@pytest.mark.parametrize("emoji", ["🗡️", "🐸", "❤️"])
def test_an_emoji_is_as_large_as_the_type_and_centered_on_its_capitals(emoji):
    left, top, right, bottom = inked(emoji)
    assert max(right - left, bottom - top) == pytest.approx(50, abs=3)
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((200, 130), abs=2)


def test_a_sign_takes_the_text_s_color_unless_it_is_typed_as_an_emoji():
    assert (255, 0, 0) in colors(image("➡", color=RED)) - colors(image("➡️", color=RED))


def test_an_uploaded_icon_keeps_its_proportions(upload, tmp_path):
    Image.new("RGB", (40, 20), RED).save(tmp_path / "wide.png")
    left, top, right, bottom = inked("\x02" + upload((tmp_path / "wide.png").read_bytes()))
    assert (right - left, bottom - top) == (96, 48)


def test_an_uploaded_icon_that_is_missing_leaves_a_mark():
    result = paint(face(rich("\x02" + "0" * 32)))
    assert result.image == image("❓")
    assert "picture is missing" in result.warnings[0]


def test_an_uploaded_font_is_used_and_lends_what_it_lacks(upload):
    regular, bold = (upload(fontpkg.path("Kalam", weight).read_bytes()) for weight in (400, 700))
    assert image("Hop", family=Family(regular)) == image("Hop", family=Family("hand"))
    strong = Span("Hop", bold=True)
    assert image(strong, family=Family(regular, bold)) == image(strong, family=Family("hand"))
    assert darkness(image(strong, family=Family(regular))) > darkness(
        image("Hop", family=Family(regular))
    )
    assert paint(face(rich("Жаба → קפוץ", family=Family(regular)))).warnings == []


def test_an_uploaded_variable_font_has_its_own_bold(upload):
    font, strong = upload(fontpkg.path("Oswald").read_bytes()), Span("Hop", bold=True)
    assert image(strong, family=Family(font, font)) == image(strong, family=Family("narrow"))


@pytest.mark.parametrize("content", [b"", b"no font"])
def test_a_font_that_cannot_be_read_is_reported(upload, content):
    result = paint(face(rich("Hop", family=Family(upload(content)))))
    assert result.warnings == ['On "Sample", an uploaded font cannot be read, so another is used.']
    assert result.image == image("Hop", family=Family("sans"))


def test_a_damaged_font_still_paints(upload):
    chance, whole = np.random.default_rng(1), fontpkg.path("Lilita One").read_bytes()
    for _ in range(20):
        damaged = np.frombuffer(whole, np.uint8).copy()
        damaged[chance.integers(0, len(whole), 400)] = chance.integers(0, 256, 400)
        font = Family(upload(damaged.tobytes()))
        result = paint(face(rich("Quick fjords", family=font, outline=Outline(RED, 3))))
        assert darkness(result.image) or result.warnings


def test_a_face_is_painted_again_once_its_font_has_come():
    waiting = face(rich("Hop", family=Family("0" * 32)))
    assert "font is missing" in ensure_painted(waiting, fingerprint(waiting))[0]
    assert recorded_warnings(fingerprint(waiting)) is None


def test_a_font_with_too_many_points_gives_way(upload, monkeypatch):
    monkeypatch.setattr(typesetting, "MAX_POINTS", 200)
    font = Family(upload(fontpkg.path("Kalam").read_bytes()))
    assert paint(face(rich("H", family=font))).warnings == []
    assert "too intricate" in paint(face(rich("Hop " * 9, family=font))).warnings[0]


def test_text_is_whole_on_a_board():
    def share(scale):
        box = Box(0, 0, 420 * scale, 60 * scale)
        text = rich("HOP ON, TOAD", box=box, size=48 * scale, min_size=48 * scale)
        return darkness(paint(Face("a", "A", 1, (box.width, box.height), (text,))).image) / scale**2

    assert share(10) == pytest.approx(share(1), rel=0.03)


@pytest.mark.parametrize("degrees", [90, 180, -90, 30])
def test_turned_shapes_are_those_of_a_turned_picture(degrees):
    paper = Figure((Box(0, 0, 200, 200),), "#3a7a5a")
    box = Box(30, 50, 140, 60)
    shapes = (Figure((box,), "#ffffff80"), rich("Hop", box=box), Icon("🐸", (100, 140), 50))
    upright = paint(Face("a", "A", 1, (200, 200), (paper, *shapes))).image
    expected = upright.rotate(-degrees, Image.Resampling.BICUBIC, fillcolor="#3a7a5a")
    turned = paint(Face("a", "A", 1, (200, 200), (paper, Turned((100, 100), 95, degrees, shapes))))
    difference = np.abs(np.asarray(turned.image, int) - np.asarray(expected, int))
    assert difference.mean() < 0.5
    assert degrees % 90 or difference.max() <= 3


def test_turned_text_is_reported_too():
    assert "hieroglyph" in paint(face(Turned((200, 130), 170, 90, (rich("𓀀"),)))).warnings[0]


def test_low_ink_darkens_text_even_when_it_is_turned():
    white = rich("H", Span("H", color="#ffff00"), color="#ffffff")
    for shape in white, Turned((200, 130), 170, 180, (white,)):
        assert {(17, 17, 17), (136, 136, 8)} <= colors(paint(paled(face(shape))).image)


def test_low_ink_keeps_light_text_readable_on_a_dark_picture(upload, tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "night.png")
    night = Picture("\x02" + upload((tmp_path / "night.png").read_bytes()), Box(0, 0, 400, 260))
    assert (255, 255, 255) in colors(paint(paled(face(night, rich("H", color="#ffffff")))).image)


LETTERS = "Wi2 (\n勇。אبकि्ที่🐸\u0301\u20e0\u200d\u200b\u00a0\u200f\ufe0e"


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(
    st.lists(st.builds(Span, st.text(max_size=20) | st.text(LETTERS), st.booleans()), max_size=5),
    st.integers(0, 300),
)
def test_any_text_fits_or_is_reported(spans, width):
    text = rich(*spans, outline=Outline(RED, 2))
    found = typeset(text, width, BOX.height)
    assert found.cut or all(line_width(line, found.size) <= width + 0.01 for line in found.lines)
    assert found.height <= BOX.height + 0.01
    warnings = paint(face(replace(text, box=Box(50, 50, width + 8, 164)))).warnings
    assert len(warnings) == found.cut + bool(found.missing)
