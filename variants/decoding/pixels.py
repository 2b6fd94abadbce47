"""Turns a picture's bytes into sRGB pixels. An SVG is drawn in a child process."""

import io
import re
import tempfile
import warnings
from typing import NamedTuple

from PIL import Image, ImageCms, ImageOps, ImageStat

from rules.problems import Refused, quoted
from variants.decoding.child import decoded_apart

MAX_PIXELS = 25_000_000
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_XML = re.compile(rb"(\xef\xbb\xbf)?\s*<|\xff\xfe<\x00|\xfe\xff\x00<")
# The mode in which a picture's profile describes its pixels, if that is not RGB.
_PROFILED = {"CMYK": "CMYK", "L": "L", "LA": "L", "1": "L", "I": "L"}


class Pixels(NamedTuple):
    # RGBA, or LA for a stencil: an SVG that is all black or all white, and so is only a shape.
    image: Image.Image
    notice: str = ""


def pixels_of(content: bytes, side: int, as_stored: bool = False) -> Pixels:
    """Reads a picture, upright and within `side`. `as_stored` is for a PNG that we wrote."""
    if _XML.match(content) and not as_stored:
        return _drawn(content, side)
    too_large = Refused(f"The picture is over the limit of {MAX_PIXELS:,} pixels.")
    try:
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(io.BytesIO(content), formats=_FORMATS)
            if opened.width * opened.height > MAX_PIXELS:
                raise too_large
            opened.draft(None, (side, side))
            image, profile = ImageOps.exif_transpose(opened), opened.info.get("icc_profile")
            if image.mode == "I;16":
                image = image.point(lambda level: level / 257).convert("L")
            mode = _PROFILED.get(image.mode, "RGB")
            if not (mode == "CMYK" and profile) and not (as_stored and image.mode == "LA"):
                image = image.convert("RGBA")
    except Refused:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    # Each of Pillow's decoders has errors of its own for a damaged file.
    except Exception:
        raise Refused("This is not a whole PNG, JPEG, WebP, GIF or SVG picture.") from None
    image.thumbnail((side, side))
    pixels = _in_srgb(image, mode, profile) if profile else Pixels(image)
    # Only the pixels are kept: a photograph may say where it was taken.
    pixels.image.info.clear()
    return pixels


def _in_srgb(image: Image.Image, mode: str, profile: bytes) -> Pixels:
    try:
        own = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        # Most pictures say that they are sRGB, and rounding must not give them another id.
        if mode == "RGB" and (own.profile.profile_description or "").startswith("sRGB"):
            return Pixels(image)
        # As Photoshop shows a picture: white stays white, and the darkest ink is black.
        transform = ImageCms.buildTransform(
            own,
            ImageCms.createProfile("sRGB"),
            mode,
            "RGB",
            ImageCms.Intent.RELATIVE_COLORIMETRIC,
            ImageCms.Flags.BLACKPOINTCOMPENSATION,
        )
        shown = transform.apply(image.convert(mode)).convert("RGBA")
    except (OSError, ValueError, TypeError, ImageCms.PyCMSError):
        notice = "Its colour profile is damaged or does not fit it, so its colours may be off."
        return Pixels(image.convert("RGBA"), notice)
    if image.mode == "RGBA":
        shown.putalpha(image.getchannel("A"))
    return Pixels(shown)


def _drawn(svg: bytes, side: int) -> Pixels:
    with tempfile.TemporaryDirectory() as empty:
        about, png = decoded_apart("svg", "SVG", svg, str(side), empty)
    image = Image.open(io.BytesIO(png)).convert("RGBA")
    image.info.clear()
    left_out = [f"It refers to {quoted(o)}, which is left out: embed it." for o in about["outside"]]
    left_out += ["Its flowed or HTML text is left out: turn that into paths."] * about["loses_text"]
    notice = " ".join(left_out)
    if not image.getbbox():
        raise Refused(f"This SVG draws nothing. {notice}".strip())
    return Pixels(_as_stencil(image) or image, notice)


def _as_stencil(image: Image.Image) -> Image.Image | None:
    alpha = image.getchannel("A")
    for level in (0, 255) if alpha.getextrema()[0] == 0 else ():
        paper = Image.new("RGB", image.size, (level,) * 3)
        paper.paste(image, mask=alpha)
        if all(abs(end - level) < 8 for band in ImageStat.Stat(paper).extrema for end in band):
            return Image.merge("LA", (Image.new("L", image.size, level), alpha))
    return None
