import io
import zipfile

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image

MAGENTA = (255, 0, 255)


def picture(kind="PNG", size=(80, 60), color=MAGENTA, **options):
    Image.new("RGB", size, color).save(content := io.BytesIO(), kind, **options)
    return content.getvalue()


def share_of(color, image):
    pixels = image.width * image.height
    counts = image.convert("RGB").getcolors(pixels)
    near = (
        n for n, found in counts if all(abs(a - b) < 9 for a, b in zip(found, color, strict=True))
    )
    return sum(near) / pixels


def svg(inside, box="0 0 100 100"):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'<svg {spaces} viewBox="{box}">{inside}</svg>'.encode()


def font(family="Pond", weight=400, italic=False, flavor=None, side=600):
    """A font whose only letter, A, is a square."""
    builder, pen = FontBuilder(1000), TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in (0, side), (side, side), (side, 0):
        pen.lineTo(corner)
    pen.closePath()
    builder.setupGlyphOrder(names := [".notdef", "A"])
    builder.setupCharacterMap({ord("A"): "A"})
    builder.setupGlyf(dict.fromkeys(names, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(names, (700, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": "Regular"})
    builder.updateHead(macStyle=2 * italic, created=3 * 10**9, modified=3 * 10**9)
    builder.setupOS2(usWeightClass=weight, fsSelection=int(italic))
    builder.setupPost()
    builder.font.flavor, builder.font.recalcTimestamp = flavor, False
    builder.save(content := io.BytesIO())
    return content.getvalue()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, each in files.items():
            archive.writestr(name, each)
    return content.getvalue()


def mutated(content, rng):
    """Returns the bytes with a few of them changed, dropped or repeated."""
    changed = bytearray(content)
    for _ in range(rng.randint(1, 4)):
        at, length = rng.randrange(len(changed)), rng.choice([1, 1, 2, 4])
        others = [rng.randbytes(length), b"\xff" * length, bytes(length), b"", changed[at : at + 9]]
        changed[at : at + length] = rng.choices(others, [5, 3, 3, 1, 1])[0]
    return bytes(changed)
