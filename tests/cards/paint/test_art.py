import io
import struct
import zlib

import pytest
from django.core.files.storage import default_storage
from PIL import Image

from cards.paint import uploads
from cards.paint.image_files import ensure_painted
from cards.paint.painting import fingerprint, paint
from rules.drawing.art import glyph, reference
from rules.drawing.faces import Box, CardImage, CoverPicture, Ellipse, Face, Figure, Icon, Text
from rules.drawing.printed import illustrated_faces, undrawable
from rules.loading.registry import game_named, games
from rules.problems import Refused
from rules.rulesets import preset
from tests.pictures import MAGENTA, picture, share_of, svg
from variants.pictures import MAX_PICTURE_BYTES, MAX_SIDE, open_picture, store_picture


def with_art(ruleset, sheet, art):
    rows = [row.model_copy(update={"art": art}) for row in ruleset.sheets[sheet]]
    return ruleset.changed(sheets={sheet: rows})


@pytest.mark.parametrize("game", games().values(), ids=lambda game: game.slug)
def test_uploaded_art_is_painted_in_every_game(game):
    standard, art = preset(game), reference("spot.png", store_picture(picture()))
    faces = illustrated_faces(with_art(standard, game.sheets[0].name, art))
    changed = next(
        face for face in faces if glyph(art) in repr(face.shapes).replace("\\x02", "\x02")
    )
    painted = paint(changed)
    assert (share_of(MAGENTA, painted.image) > 0.002, painted.warnings) == (True, [])


def test_an_emoji_replaces_the_drawn_picture_and_other_words_are_reported():
    standard = preset(game_named("shape-duel"))
    plain, dragon, wordy = (with_art(standard, "characters", art) for art in ("", "🐉", "to do"))
    first = [fingerprint(next(illustrated_faces(each))) for each in (plain, dragon, wordy)]
    assert first[0] == first[2] != first[1]
    assert (undrawable(dragon), '"to do"' in undrawable(wordy)[0]) == ([], True)


def test_art_stands_inside_text_as_an_emoji_does():
    art = glyph(reference("a.png", store_picture(picture())))
    text = Text(f"Take {art} now", Box(0, 0, 400, 100), 50, "#000000")
    painted = paint(Face("", "", 1, (400, 100), (text,)))
    assert (share_of(MAGENTA, painted.image) > 0.03, painted.warnings) == (True, [])


def test_a_missing_picture_is_reported_and_drawn_once_it_comes():
    key = store_picture(content := picture(size=(41, 43)))
    default_storage.delete(f"art/{key[:2]}/{key}.png")
    face = Face("", "Card", 1, (50, 50), (Icon(glyph(f"a#{key}"), (25, 25), 40),))
    assert "picture is missing" in ensure_painted(face, fingerprint(face))[0]
    store_picture(content)
    assert ensure_painted(face, fingerprint(face)) == []


def test_an_upload_is_turned_upright_made_small_and_stripped():
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "Taken at home"
    key = store_picture(picture("JPEG", (3000, 1500), exif=exif) + b"<script>")
    assert open_picture(key).size == (MAX_SIDE // 2, MAX_SIDE)
    with default_storage.open(f"art/{key[:2]}/{key}.png") as file:
        stored = file.read()
    assert (b"Taken at home" in stored, b"<script>" in stored) == (False, False)
    assert store_picture(stored) == key


def test_a_picture_of_16_bits_keeps_its_greys():
    Image.new("I;16", (4, 4), 257 * 100).save(content := io.BytesIO(), "PNG")
    assert open_picture(store_picture(content.getvalue())).getpixel((0, 0)) == (100, 100, 100, 255)


def claiming(side):
    header = b"IHDR" + struct.pack(">II5B", side, side, 8, 2, 0, 0, 0)
    return picture()[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture()[33:]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "draws nothing"),
        (picture("BMP"), "not a whole PNG"),
        (picture()[:60], "not a whole PNG"),
        (claiming(6000), "25,000,000 pixels"),
        (claiming(100_000), "25,000,000 pixels"),
        (bytes(MAX_PICTURE_BYTES + 1), "10,000,000 bytes"),
    ],
    ids=["svg", "bmp", "cut", "large", "huge", "long"],
)
def test_what_is_no_usable_picture_is_refused(content, words):
    with pytest.raises(Refused, match=f"art.png: .*{words}"):
        store_picture(content, "art.png")


def framed(size):
    """Returns the glyph of a white picture with a magenta edge and a blue top left corner."""
    image = Image.new("RGB", size, MAGENTA)
    image.paste("white", (4, 4, size[0] - 4, size[1] - 4))
    image.paste("blue", (4, 4, 30, 30))
    image.save(content := io.BytesIO(), "PNG")
    return f"\x02{store_picture(content.getvalue())}"


def whole(shape, art, size=(150, 210), bleed=False):
    return paint(Face("", "", 1, size, (shape(art, Box(0, 0, *size)),)), bleed).image


def test_a_picture_that_covers_a_card_is_mirrored_into_the_bleed():
    art = framed((150, 210))
    cut, bled = whole(CoverPicture, art), whole(CoverPicture, art, bleed=True)
    assert cut.tobytes() == open_picture(art[1:]).convert("RGB").tobytes()
    assert bled.crop((38, 38, 188, 248)).tobytes() == cut.tobytes()
    assert [bled.getpixel(at) for at in ((20, 20), (190, 250))] == [(0, 0, 255), MAGENTA]


def test_a_picture_with_a_bleed_of_its_own_loses_only_that():
    art = framed((226, 286))
    assert share_of(MAGENTA, whole(CardImage, art)) == 0
    assert whole(CardImage, art, bleed=True).getpixel((1, 100)) == MAGENTA


def test_a_finished_card_of_another_shape_is_turned_or_given_margins():
    turned, square = (whole(CardImage, framed(size)) for size in ((210, 150), (150, 150)))
    assert [turned.getpixel(at) for at in ((10, 200), (75, 1))] == [(0, 0, 255), MAGENTA]
    assert [square.getpixel((1, y)) for y in (10, 100)] == [(255, 255, 255), MAGENTA]


@pytest.mark.parametrize(("ink", "hidden_on"), [("#000000", "#101020"), ("#ffffff", "#fffff0")])
def test_an_icon_in_black_or_white_is_seen_on_any_ground(ink, hidden_on):
    art = "\x02" + store_picture(svg(f'<circle cx="50" cy="50" r="40" fill="{ink}"/>'))

    def middle(ground):
        shapes = (Figure((Ellipse((50, 50), 60, 60),), ground), Icon(art, (50, 50), 40))
        return paint(Face("", "", 1, (100, 100), shapes)).image.getpixel((50, 50))[0]

    assert (middle("#808080"), middle(hidden_on)) == (int(ink[1:3], 16), 255 - int(ink[1:3], 16))


def test_only_so_many_scaled_pictures_are_kept(monkeypatch):
    monkeypatch.setattr(uploads, "MAX_KEPT_PIXELS", 30_000)
    key = store_picture(picture(size=(50, 50)))
    first = uploads.scaled(key, (100, 100))
    assert uploads.scaled(key, (100, 100)) is first
    for side in range(101, 105):
        uploads.scaled(key, (side, side))
    assert uploads.scaled(key, (100, 100)) is not first
