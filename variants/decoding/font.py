"""Unpacks a font to a plain TTF or OTF, and tries each of its letters."""

import io
from dataclasses import asdict

import uharfbuzz as hb
from fontTools.ttLib import TTFont
from PIL import ImageFont

from rules.drawing.font_styles import style_of
from variants.decoding.child import Answer, Unusable, serve

# A larger glyph would take a worker's memory at a title's size.
MAX_EMS = 20
_SIZE = 20
_SAMPLE = "Five quick waffles, 1/2 off -> fjord."


def checked(content: bytes, most_bytes: str) -> Answer:
    try:
        font = TTFont(io.BytesIO(content), fontNumber=0, recalcTimestamp=False, lazy=True)
        if font.flavor or content.startswith(b"ttcf"):
            font.flavor = None
            font.save(plain := io.BytesIO())
            content = plain.getvalue()
        if len(content) > int(most_bytes):
            raise Unusable(f"Unpacked, the font is over the limit of {int(most_bytes):,} bytes.")
        style = style_of(font)
        _try(content)
    except (Unusable, MemoryError):
        raise
    # fontTools has errors of every kind for a damaged file.
    except Exception:
        raise Unusable("This is not a whole TTF, OTF, WOFF or WOFF2 font with outlines.") from None
    return asdict(style), content


def _try(content: bytes) -> None:
    """Workers use HarfBuzz, which passes over damage in silence. FreeType raises an error."""
    font = hb.Font(face := hb.Face(content))
    strict = ImageFont.truetype(io.BytesIO(content), _SIZE, layout_engine=ImageFont.Layout.BASIC)
    for code in face.unicodes:
        strict.getbbox(chr(code))
    inks = [*filter(None, map(font.get_glyph_extents, range(face.glyph_count)))]
    if not face.unicodes or not any(ink.width for ink in inks):
        raise Unusable("This font has no characters that can be drawn.")
    if max(abs(length) for ink in inks for length in ink) > MAX_EMS * face.upem:
        raise Unusable(f"This font has a character of over {MAX_EMS} times its size.")
    sample = hb.Buffer()
    sample.add_str(_SAMPLE)
    sample.guess_segment_properties()
    hb.shape(font, sample)


if __name__ == "__main__":
    serve(checked)
