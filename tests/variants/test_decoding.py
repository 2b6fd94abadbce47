import base64
import io
import random
import struct
from contextlib import suppress

import fontpkg
import pytest
from PIL import Image, ImageCms

from rules.drawing.font_styles import Style
from rules.problems import Refused
from tests.pictures import MAGENTA, font, mutated, picture, share_of, svg
from variants.decoding import child
from variants.decoding.font import checked
from variants.decoding.pixels import pixels_of
from variants.decoding.svg import drawn
from variants.fonts import font_path, store_font

GROUND = '<rect width="100" height="100" fill="white"/>'
FILLING = 'width="100" height="100" preserveAspectRatio="none"'


def embedded(content, kind="png"):
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def image(address, attribute="href"):
    return f'<image {attribute}="{address}" {FILLING}/>'


def drawing(content, folder):
    return Image.open(io.BytesIO(drawn(content, "20", str(folder))[1]))


def test_an_svg_reads_no_file(tmp_path):
    (png := tmp_path / "private.png").write_bytes(picture())
    other = tmp_path / "private.svg"
    other.write_bytes(svg(f'<rect id="a" {FILLING} fill="magenta"/>'))
    (tmp_path / "private.css").write_text("rect { fill: magenta !important }")
    (tmp_path / "private.xml").write_text(f'<rect {FILLING} fill="magenta"/>')
    for folder in ("#", "data:", "empty"):
        (tmp_path / folder).mkdir()
    blurred = f'<rect {FILLING} fill="white" filter="url(#f)"/>'
    ways = [
        image(png),
        image(png, "xlink:href"),
        image(png.as_uri()),
        image("../private.png"),
        image(f"#/..{png}"),
        image("data:/../private.png"),
        image(embedded(svg(image(png)), "svg+xml")),
        f'<use href="{other}#a"/>',
        f'<filter id="f"><feImage href="{png}"/></filter>{blurred}',
        f'<filter id="f"><feImage href="#/../private.png"/></filter>{blurred}',
        f'<style>@import url("{tmp_path}/private.css"); image {{ href: url({png}) }}</style>',
    ]
    for way in ways:
        assert share_of(MAGENTA, drawing(svg(GROUND + way), tmp_path)) == 0, way
    entity = f'<!DOCTYPE svg [<!ENTITY x SYSTEM "{tmp_path}/private.xml">]>'
    with pytest.raises(child.Unusable, match="not a whole SVG"):
        drawing(entity.encode() + svg("&x;"), tmp_path)


def test_an_svg_says_so_if_it_loses_text(tmp_path):
    def loses(inside):
        return drawn(svg(inside), "8", str(tmp_path))[0]["loses_text"]

    html = "<foreignObject><p>Hop</p></foreignObject>"
    assert loses(html)
    assert loses("<g><flowRoot><flowPara>Hop</flowPara></flowRoot></g>")
    assert not loses(f"<switch>{html}<g/></switch><flowRoot><flowPara/></flowRoot>")


def test_an_svg_shows_what_it_embeds_and_names_what_it_does_not(tmp_path):
    inner = svg(f'<rect {FILLING} fill="magenta"/>')
    for address in (
        embedded(picture()),
        embedded(picture("JPEG"), "png"),
        embedded(inner, "svg+xml"),
    ):
        assert share_of(MAGENTA, drawing(svg(image(address, "xlink:href")), tmp_path)) > 0.9
    made = pixels_of(svg(GROUND + image("pics/toad.png"), "0 0 100 50"), 60)
    assert (made.image.size, '"pics/toad.png"' in made.notice) == ((60, 30), True)


@pytest.mark.parametrize(
    "content",
    [
        b'\xef\xbb\xbf<svg width="1in" height="1in"><path d="M0 0H96V96H0" fill="#f0f"/></svg>',
        b'\n<?xml version="1.0"?><!DOCTYPE svg [<!ENTITY c "#f0f">]>'
        + svg(f"<style>rect {{ fill: &c; }}</style><rect {FILLING}/>"),
        svg(f'<defs><rect id="r" {FILLING} fill="#f0f"/></defs><use xlink:href="#r"/>')
        .decode()
        .encode("utf-16"),
    ],
    ids=["no namespace", "entities", "utf-16"],
)
def test_an_svg_is_read_as_programs_save_it(content, tmp_path):
    assert share_of(MAGENTA, drawing(content, tmp_path)) == 1


def test_an_svgs_text_is_drawn_with_our_fonts(tmp_path):
    def ink(words):
        text = f'<text y="70" font-size="60" font-family="Unheard Of">{words}</text>'
        return drawing(svg(text), tmp_path).tobytes()

    # Letters that no font has would all be the same box.
    assert len({*map(ink, ["A", "B", "א", "ב", "山", "川", ""])}) == 7


def test_a_square_icon_gets_transparent_corners_and_so_is_never_cropped(tmp_path):
    icon = svg(
        '<path d="M0 0h512v512H0z"/><circle r="99" cx="256" cy="256" fill="#fff"/>', "0 0 512 512"
    )
    made = drawing(icon, tmp_path)
    assert [made.getpixel(at)[3] < 99 for at in ((0, 0), (10, 0))] == [True, False]


@pytest.mark.slow
def test_an_svg_that_would_stall_is_refused(monkeypatch):
    with pytest.raises(Refused, match="100,000 elements"):
        pixels_of(svg("<g/>" * 100_001), 1500)
    monkeypatch.setattr(child, "MAX_SECONDS", 0.5)
    steps = '<feMorphology radius="40"/>' * 200
    slow = f'<filter id="f">{steps}</filter><rect {FILLING} filter="url(#f)"/>'
    uses = "".join(f'<g id="g{n}">' + f'<use href="#g{n + 1}"/>' * 9 + "</g>" for n in range(12))
    laughs = "".join(f'<!ENTITY e{n} "{f"&e{n + 1};" * 9}">' for n in range(12))
    for content, words in [
        (svg(slow), "takes over 0.5 seconds"),
        (svg(f'{uses}<rect id="g12" {FILLING}/>'), "SVG"),
        (f'<!DOCTYPE svg [{laughs}<!ENTITY e12 "ha">]>'.encode() + svg("<text>&e0;</text>"), "SVG"),
        (svg("<g>" * 5000 + "</g>" * 5000), "SVG"),
        (b"<html></html>", "not an SVG"),
    ]:
        with pytest.raises(Refused, match=words):
            pixels_of(content, 1500)


def profile(space, connection, tags):
    """Builds a colour profile from its tags."""
    tags = {b"wtpt": b"XYZ \0\0\0\0" + (white := struct.pack(">3i", 63190, 65536, 54061)), **tags}
    table, body = b"", b""
    for name, content in tags.items():
        table += name + struct.pack(">II", 132 + 12 * len(tags) + len(body), len(content))
        body += content
    head = struct.pack(">I4xI", 132 + len(table) + len(body), 0x02100000) + b"prtr" + space
    head += connection + bytes(12) + b"acsp" + bytes(28) + white
    return head.ljust(128, b"\0") + struct.pack(">I", len(tags)) + table + body


def saved(mode, color, kind, icc):
    Image.new(mode, (8, 8), color).save(content := io.BytesIO(), kind, icc_profile=icc)
    return pixels_of(content.getvalue(), 8)


def test_colour_profiles_are_applied():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"____").replace(b"gXYZ", b"rXYZ").replace(b"____", b"gXYZ")
    swapped = swapped.replace("sRGB".encode("utf-16-be"), "Swap".encode("utf-16-be"))
    assert saved("RGB", (200, 30, 90), "PNG", srgb).image.getpixel((0, 0)) == (200, 30, 90, 255)
    shown = saved("RGBA", (200, 30, 90, 77), "PNG", swapped).image.getpixel((0, 0))
    assert shown == pytest.approx((30, 200, 90, 77), abs=2)

    linear = profile(b"GRAY", b"XYZ ", {b"kTRC": b"curv" + bytes(8)})
    assert saved("L", 128, "PNG", linear).image.getpixel((0, 0))[0] == pytest.approx(188, abs=2)

    # In this press, any ink but black prints the same red, where the plain formula gives cyan.
    corners = [(255, 128, 128), *[(0, 128, 128), (130, 198, 178)] * 7, (0, 128, 128)]
    ramp, identity = bytes(range(256)), struct.pack(">9i", *([65536, 0, 0, 0] * 3)[:9])
    table = b"mft1" + bytes(4) + bytes([4, 3, 2, 0]) + identity
    press = profile(
        b"CMYK", b"Lab ", {b"A2B0": table + ramp * 4 + bytes(sum(corners, ())) + ramp * 3}
    )
    red, green, blue, _ = saved("CMYK", (255, 0, 0, 0), "JPEG", press).image.getpixel((0, 0))
    assert red > 200 > 90 > max(green, blue)


@pytest.mark.parametrize(("mode", "color"), [("RGB", (0, 255, 255)), ("CMYK", (255, 0, 0, 0))])
def test_a_damaged_profile_gives_the_plain_colours_and_a_notice(mode, color):
    made = saved(mode, color, "JPEG", b"no profile" * 20)
    assert made.image.getpixel((0, 0)) == pytest.approx((0, 255, 255, 255), abs=2)
    assert "colour profile is damaged" in made.notice


def test_a_web_font_is_stored_as_a_plain_one():
    key, style = store_font(font("Pond Serif", 700, True, "woff2"))
    assert style == Style("Pond Serif", 700, 700, True)
    plain = font_path(key).read_bytes()
    assert plain.startswith(b"\x00\x01\x00\x00")
    assert checked(plain, "99999")[1] == plain
    assert checked(font(flavor="woff"), "99999")[1].startswith(b"\x00\x01\x00\x00")


def test_a_variable_font_has_a_range_of_weights():
    about = checked(fontpkg.path("Oswald").read_bytes(), "9999999")[0]
    assert Style(**about) == Style("Oswald", 200, 700)


def test_what_is_no_usable_font_is_refused():
    for content, most, words in [
        (font()[:300], 9999, "not a whole TTF"),
        (font(side=30_000), 9999, "over 20 times its size"),
        (font(flavor="woff"), 99, "over the limit of 99 bytes"),
    ]:
        with pytest.raises(child.Unusable, match=words):
            checked(content, str(most))
    for content, words in (picture(), "not a TTF"), (bytes(20_000_001), "20,000,000 bytes"):
        with pytest.raises(Refused, match=words):
            store_font(content)


@pytest.mark.slow
def test_a_damaged_file_is_read_or_refused(tmp_path):
    rng, read = random.Random(5), 0
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    nested = embedded(svg(image(embedded(picture(size=(2, 2))))), "svg+xml")
    for content, reader in [
        (svg(f'{GROUND}<use href="#a"/>{image(nested)}'), lambda each: drawing(each, tmp_path)),
        (font(), lambda each: checked(each, "99999")),
        (font(flavor="woff2"), lambda each: checked(each, "99999")),
        (picture("JPEG", (8, 8), icc_profile=srgb), lambda each: pixels_of(each, 8)),
    ]:
        for _ in range(60):
            with suppress(Refused, child.Unusable):
                read += bool(reader(mutated(content, rng)))
    assert 30 < read < 210
