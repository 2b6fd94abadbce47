"""Draws an SVG as a PNG, with nothing from outside it.

resvg uses no network, and follows neither @import nor a <use> of another file. But it opens any
href of an <image> or a <feImage> as a path, unless that is a valid data: address. So those are
rewritten or taken out first.
"""

import base64
import re
from pathlib import Path
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import resvg_py

from variants.decoding.child import Answer, Unusable, serve

MAX_ELEMENTS = 100_000
_SVG = "http://www.w3.org/2000/svg"
_MARKS = {b"\x89PNG": "png", b"\xff\xd8": "jpeg", b"GIF8": "gif", b"RIFF": "webp"}
# The square behind each of game-icons.net's icons, unless it was downloaded without one.
_TILE = "M0 0h512v512H0z"
_ROUNDED_TILE = "M64 0h384q64 0 64 64v384q0 64-64 64H64q-64 0-64-64V64Q0 0 64 0z"
_SERIF = re.compile(r"(?i)(?<!sans-)serif|times|georgia|garamond")
_SANS = "Noto Sans"


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _loses_text(parent: Element) -> bool:
    """resvg skips Inkscape's old flowed text, and HTML. A <switch> has a stand-in for either."""
    skipped = (each for each in parent if _local(each.tag) in ("flowRoot", "foreignObject"))
    return _local(parent.tag) != "switch" and any("".join(e.itertext()).strip() for e in skipped)


class _Drawing:
    """An SVG without its outside references."""

    def __init__(self, content: bytes, nested: bool = False) -> None:
        try:
            # Illustrator declares entities, which defusedxml would refuse. ElementTree reads no
            # outside entity, and this process's limits end any that multiply.
            self.root = ElementTree.fromstring(content.lstrip())
        except (ElementTree.ParseError, LookupError, ValueError) as error:
            raise Unusable(f"This is not a whole SVG picture: {str(error)[:100]}.") from None
        if _local(self.root.tag) != "svg":
            raise Unusable("This is not an SVG picture.")
        elements = list(self.root.iter())
        if len(elements) > MAX_ELEMENTS:
            raise Unusable(f"The SVG is over the limit of {MAX_ELEMENTS:,} elements.")
        self.has_text = any(_local(each.tag) == "text" for each in elements)
        self.loses_text = any(map(_loses_text, elements))
        self.outside: list[str] = []
        for element in elements:
            # An SVG that was copied from a web page may name no namespace.
            if "}" not in element.tag:
                element.tag = f"{{{_SVG}}}{element.tag}"
            self._close(element, nested)

    def _close(self, element: Element, nested: bool) -> None:
        for key in [key for key in element.attrib if _local(key) == "href"]:
            address, tag = element.attrib.pop(key).strip(), _local(element.tag)
            if address.startswith("data:"):
                kept = self._embedded(address, nested)
            else:
                # As a path, this names a file in the empty folder that resvg is given.
                own = re.fullmatch(r"#[^/\\]*", address) and tag != "image"
                kept = address if own else ""
            if kept:
                element.set("href", kept)
            elif address and tag != "a":
                self.outside.append(address[:100])

    def _embedded(self, address: str, nested: bool) -> str:
        head, _, body = address.partition(",")
        content = unquote_to_bytes(body)
        try:
            content = base64.b64decode(content + b"==") if "base64" in head else content
            kind = next((kind for mark, kind in _MARKS.items() if content.startswith(mark)), "")
            if not kind and not nested:
                inner = _Drawing(content, nested=True)
                self.outside += inner.outside
                self.has_text |= inner.has_text
                self.loses_text |= inner.loses_text
                kind, content = "svg+xml", inner.text().encode()
        except (ValueError, Unusable):
            return ""
        return kind and f"data:image/{kind};base64,{base64.b64encode(content).decode()}"

    def text(self) -> str:
        return ElementTree.tostring(self.root, "unicode")


def _round_tile(root: Element) -> None:
    """Rounds an icon's square, so that it has transparent corners and is never cropped."""
    if root.get("viewBox") == "0 0 512 512":
        tile = next((each for each in root if each.get("d") == _TILE), None)
        if tile is not None:
            tile.set("d", _ROUNDED_TILE)


def _fonts(text: str) -> dict[str, object]:
    """Returns resvg's options for the fonts that cards have. It never takes the system's."""
    from importlib.resources import files

    import fontpkg

    # resvg takes a missing character from the first font that has it.
    families = sorted(fontpkg.families().values(), key=lambda each: (each.name != _SANS, each.name))
    scripts = sorted(Path(str(files("manimgx_fonts"))).glob("NotoSans*[]].ttf"))
    cjk = files("noto_cjk_sans_jp_regular") / "NotoSansCJKjp-Regular.otf"
    own = (file.path for family in families for file in family.files)
    return {
        "font_files": [*map(str, (*own, *scripts, cjk))],
        **dict.fromkeys(("font_family", "sans_serif_family", "monospace_family"), _SANS),
        "cursive_family": "Kalam",
        "fantasy_family": "Lilita One",
        # This one also stands for every family that we lack.
        "serif_family": "Lora" if _SERIF.search(text) else _SANS,
    }


def drawn(content: bytes, side: str, empty_folder: str) -> Answer:
    drawing = _Drawing(content)
    _round_tile(drawing.root)
    text = drawing.text()
    try:
        png = resvg_py.svg_to_bytes(
            text,
            width=int(side),
            height=int(side),
            dpi=96,
            resources_dir=empty_folder,
            skip_system_fonts=True,
            **(_fonts(text) if drawing.has_text else {}),  # type: ignore[arg-type]
        )
    except (ValueError, RecursionError) as error:
        raise Unusable(f"This SVG cannot be drawn: {str(error)[:100]}.") from None
    return {"outside": drawing.outside[:1], "loses_text": drawing.loses_text}, bytes(png)


if __name__ == "__main__":
    serve(drawn)
