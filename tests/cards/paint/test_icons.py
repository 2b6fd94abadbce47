import pytest
from PIL import ImageOps
from pydantic import TypeAdapter, ValidationError

from cards.paint.painting import paint
from rules.drawing.faces import Box, Face, Icon, Text
from rules.drawing.icons import Emoji, icon_code


def painted(shape):
    return paint(Face("sample", "Sample", 1, (300, 200), (shape,)))


def text(words):
    return painted(Text(words, Box(50, 50, 200, 100), 40, "#000000"))


def colorful(image):
    return image.convert("HSV").getextrema()[1][1] > 100


def test_an_icon_fills_its_square_and_turns():
    upright = painted(Icon("🍎", (100, 100), 120)).image
    left, top, right, bottom = ImageOps.invert(upright).getbbox()
    assert 40 <= left < 70 < 130 < right <= 160
    assert 40 <= top < 70 < 130 < bottom <= 160
    assert painted(Icon("🍎", (100, 100), 120, turn=90)).image != upright


@pytest.mark.parametrize("emoji", ["🍎", "☀️", "☀", "🧙‍♀️", "👍🏽", "🇳🇱", "1️⃣"])
def test_an_emoji_in_text_is_one_icon(emoji):
    result = text(emoji)
    left, _, right, _ = ImageOps.invert(result.image).getbbox()
    assert (result.warnings, colorful(result.image)) == ([], True)
    assert right - left <= 48
    assert TypeAdapter(Emoji).validate_python(emoji) == emoji


def test_many_icons_wrap_and_shrink_inside_their_box():
    result = text("🍎🐟 and 🍞" * 4)
    left, top, right, bottom = ImageOps.invert(result.image).getbbox()
    assert (result.warnings, left >= 50, top >= 50, right <= 250, bottom <= 150) == (
        [],
        *[True] * 4,
    )


def test_signs_that_a_font_has_stay_letters():
    assert not colorful(text("1 # © ™").image)


@pytest.mark.parametrize("typed", ["apple", "🍎🍎", "../x"])
def test_what_is_not_one_emoji_is_refused_or_reported(typed):
    with pytest.raises(ValidationError, match="not one emoji"):
        TypeAdapter(Emoji).validate_python(typed)
    assert "there is no icon" in painted(Icon(typed, (9, 9), 9)).warnings[0]


def test_the_site_serves_icons(client):
    assert b"<svg" in client.get(f"/icons/{icon_code('☀️')}.svg").content
    assert client.get("/icons/0041.svg").status_code == 404
