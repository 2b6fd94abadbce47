"""Unpacks a font to a plain TTF or OTF, and tries all that a worker will do with it."""

import io
from dataclasses import asdict

from fontTools.ttLib import TTFont
from PIL import ImageFont

from rules.drawing.font_styles import style_of
from variants.decoding.child import Answer, Unusable, serve

# A larger glyph would take a worker's memory at a title's size.
MAX_EMS = 12
_SIZE = 20
_SAMPLE = "Five quick waffles, 1/2 off -> fjord. אבג ابت क्षि"


def checked(content: bytes, most_bytes: str) -> Answer:
    try:
        font = TTFont(io.BytesIO(content), fontNumber=0, recalcTimestamp=False, lazy=True)
        if font.flavor or content.startswith(b"ttcf"):
            font.flavor = None
            font.save(plain := io.BytesIO())
            content = plain.getvalue()
        if len(content) > int(most_bytes):
            raise Unusable(f"Unpacked, the font is over the limit of {int(most_bytes):,} bytes.")
        style, letters = style_of(font), font.getBestCmap()
        if not letters:
            raise Unusable("This font has no Unicode characters.")
        _try(content, [chr(code) for code in letters if not 0xD800 <= code < 0xE000])
    except (Unusable, MemoryError):
        raise
    # fontTools has errors of every kind for a damaged file.
    except Exception:
        raise Unusable("This is not a whole TTF, OTF, WOFF or WOFF2 font with outlines.") from None
    return asdict(style), content


def _try(content: bytes, letters: list[str]) -> None:
    basic = ImageFont.truetype(io.BytesIO(content), _SIZE, layout_engine=ImageFont.Layout.BASIC)
    shaping = ImageFont.truetype(io.BytesIO(content), _SIZE)
    for font, text in (*((basic, letter) for letter in letters), (shaping, _SAMPLE)):
        left, top, right, bottom = font.getbbox(text)
        if max((right - left) / len(text), bottom - top) > MAX_EMS * _SIZE:
            raise Unusable(f"This font has a character of over {MAX_EMS} times its size.")
    shaping.getmask(_SAMPLE)


if __name__ == "__main__":
    serve(checked)
