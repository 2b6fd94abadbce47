import ctypes
import ctypes.util
import random
import subprocess
import sys

import pytest

from cards.paint import bidi
from cards.paint.fonts import loaded
from cards.paint.painting import fingerprint, paint
from cards.paint.typesetting import typeset
from rules.drawing.faces import Box, Face, RichText, Span, Text

BOX = Box(50, 50, 300, 160)
SAMPLES = (
    "→ ← ⇒ ➜ ◆ ● ★ ♠ ≥ ≠ ½ ① ⚀ ♔ ✓ ∞",
    "λόγος Жаба Ẩn sĩ ქართული Հայերեն አማርኛ",
    "קְפוֹץ اسحب ورقتين می‌خواهم ۱۲ ٹھیک",
    "शक्ति বৃদ্ধি கொடு కార్డు ಶಕ್ತಿ രണ്ട് કાર્ડ ਖਿੱਚੋ ଶକ୍ତି ශ්‍රී",
    "ผู้เล่นที่ ខ្ញុំ ບັດ ကတ်",
    "两张牌 兩張 カードを引く 카드",
)


def plain(words, size=48):
    return Text(words, BOX, size, "#000000", min_size=12)


def rich(words, size=48):
    return RichText((Span(words),), BOX, size, "#000000", min_size=12)


both = pytest.mark.parametrize("shape", [plain, rich])


def face(shape):
    return Face("sample", "Sample", 1, (400, 260), (shape,))


def clusters(shape):
    (line,) = typeset(shape, 9999, 9999).lines
    return line.from_the_left()


def glyphs(shape):
    return [glyph for cluster in clusters(shape) for glyph in cluster.glyphs]


def lines(shape, ems):
    return [line.text for line in typeset(shape, ems * 12, 9999).lines]


@both
@pytest.mark.parametrize("words", SAMPLES)
def test_every_character_has_a_glyph(shape, words):
    assert paint(face(shape(words))).warnings == []
    assert all(glyph.number for glyph in glyphs(shape(words)))


@both
def test_hebrew_runs_leftwards_around_its_numbers_and_icons(shape):
    shown = clusters(shape("אב 12 🐸 (גד VP)!"))
    assert "".join(each.icon or each.text for each in shown) == "!)VP דג( 🐸 12 בא"
    assert shown[1].glyphs[0].number == glyphs(shape("("))[0].number


@both
def test_wrapped_hebrew_starts_on_the_first_line(shape):
    assert lines(shape("אבגד הוזח", 12), 3) == ["אבגד", "הוזח"]


def test_a_paragraph_takes_the_direction_of_most_of_its_letters_or_of_the_whole_text():
    found = typeset(rich("VP אבגד הוזח\n2 + 2\nVP of אב"), 9999, 9999)
    assert [line.rtl for line in found.lines] == [True, True, False]


@both
def test_arabic_letters_join_unless_told_not_to(shape):
    def forms(words):
        return [each.glyphs[-1].number for each in clusters(shape(words)) if each.width]

    assert len({*forms("ععع"), *forms("ع")}) == 4
    assert forms("ع\u200cع") == forms("ع") * 2


def test_arabic_joins_across_a_change_of_color():
    two = RichText((Span("عع"), Span("ع", color="#ff0000")), BOX, 48, "#000000")
    assert glyphs(two) == glyphs(rich("ععع"))


@both
def test_a_hindi_vowel_is_written_before_its_letter_and_letters_merge(shape):
    (letter,) = glyphs(shape("क"))
    assert glyphs(shape("कि"))[-1].number == letter.number
    assert len(glyphs(shape("क्ष"))) == 1


@both
def test_thai_breaks_between_words(shape):
    assert lines(shape("วันนี้อากาศดี", 12), 3.8) == ["วันนี้", "อากาศดี"]


def test_asian_lines_keep_brackets_with_their_words_and_korean_words_whole():
    assert lines(rich("一二「三」四", 12), 3.2) == ["一二", "「三」", "四"]
    assert lines(rich("카드를 버립니다", 12), 5) == ["카드를", "버립니다"]


def test_chinese_takes_its_own_letter_forms():
    assert glyphs(rich("直这"))[0].number != glyphs(rich("直す"))[0].number


@both
@pytest.mark.parametrize("words", ["if: \u20e0 heron", "\u20e0", "🐸\u20e0", "A\u20e0"])
def test_the_no_sign_is_drawn_alone_or_over_what_it_follows(shape, words):
    (cluster,) = (each for each in clusters(shape(words)) if "\u20e0" in each.text)
    sign = cluster.glyphs[-1]
    assert sign.number == loaded(sign.font).get_nominal_glyph(0x20E0)
    assert cluster.width > 1
    assert paint(face(shape(words))) != paint(face(shape(words.replace("\u20e0", ""))))


@pytest.mark.parametrize(
    ("words", "stored", "was_right"),
    [
        ("Hop twice.", "4a15e9ec65be", True),
        ("Łódź λόγος Жаба 🐸 ⌛ ©\nb", "b876143cbf70", True),
        ("勇者の剣 → ◆", "776ee2ce2252", True),
        ("קפוץ", "4109f9b55bc2", False),
        ("शक्ति", "b83c9ee41f71", False),
        ("if: \u20e0", "9c6fee5def99", False),
        ("a ➜ b", "a6350b1dbd90", False),
        ("抽两张牌", "e9815b7a3c0e", False),
    ],
)
def test_a_stored_image_is_kept_unless_it_was_misprinted(words, stored, was_right):
    assert fingerprint(face(Text(words, BOX, 48, "#000000"))).startswith(stored) == was_right


@pytest.mark.slow
def test_the_pixels_are_the_same_without_pillow_s_text_engine_which_loads_fribidi():
    script = f"""
import sys
sys.modules["PIL._imagingft"] = None
from cards.paint.painting import paint
from rules.drawing.faces import *
sys.stdout.buffer.write(paint({face(rich(" ".join(SAMPLES)))!a}).image.tobytes())
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert done.stdout == paint(face(rich(" ".join(SAMPLES)))).image.tobytes()


@pytest.mark.slow
def test_the_order_of_mixed_text_is_fribidi_s():
    if not (library := ctypes.util.find_library("fribidi")):
        pytest.skip("FriBiDi is not installed")
    reorder, chance = ctypes.CDLL(library).fribidi_log2vis, random.Random(1)
    for _ in range(3000):
        text = "".join(chance.choices("ab אב اب12٣ ()[]+-,.:%$!\ufffc\u200f", k=14)).strip()
        rtl, length = chance.random() < 0.5, len(text)
        direction = ctypes.byref(ctypes.c_uint32(0x110 + rtl))
        order, levels = (ctypes.c_int * length)(), (ctypes.c_int8 * length)()
        codes = (ctypes.c_uint32 * length)(*map(ord, text))
        reorder(codes, length, direction, None, None, order, levels)
        assert bidi.levels(text, rtl) == list(levels), text
        assert bidi.visual_order(list(levels)) == list(order), text
