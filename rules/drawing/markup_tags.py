"""What the tags in a card's text mean: HTML's, BBCode's, and those of other card makers."""

import html
import re

from rules.drawing.templates.colors import color_named

# Each style that a tag sets, with "on" or a color.
Styles = dict[str, str]

_STYLES = {
    "bold": "b strong bold h1 h2 h3 h4 h5 h6",
    "italic": "i em italic cite",
    "underlined": "u ins",
    "struck": "s strike del",
    "raised": "sup",
    "lowered": "sub",
}
_STYLE_OF = {tag: style for style, tags in _STYLES.items() for tag in tags.split()}
_COLORING = ("color", "colour", "fc")
BREAKS = ("br", "hr")
# These stand on lines of their own.
BLOCKS = ("p", "div", "center", "ul", "ol", "li", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6")
PICTURES = ("img", "image", "icon", "sprite")
# A template sets the font, size and alignment, so only the words of these count.
_NEUTRAL = ("span", "font", "small", "big", "size", "fs", "nobr", "align", "a", "html", "body")
KNOWN = frozenset((*_STYLE_OF, *_COLORING, *BREAKS, *BLOCKS, *PICTURES, *_NEUTRAL))

_VALUE = r"""(?:"[^"<>\n]{0,300}"|'[^'<>\n]{0,300}'|[“”][^“”<>\n]{0,300}[“”]|[^\s<>\]]{1,300}+)"""
# What follows a tag's name: "=red", or attributes that each have a value.
ATTRIBUTES = rf"(?>(?:[=:]{_VALUE})?(?:\s{{1,9}}[\w-]{{1,30}}\s?=\s?{_VALUE}){{0,12}})"
_ATTRIBUTE = re.compile(rf"(?:^[=:]|\s([\w-]+)\s?=\s?)({_VALUE})")
_CSS = {
    "bold": r"font-weight: ?(?:bold|[6-9]00)",
    "italic": r"font-style: ?(?:italic|oblique)",
    "underlined": r"text-decoration[^;]*underline",
    "struck": r"text-decoration[^;]*line-through",
}
_CSS_COLOR = re.compile(r"(?<![\w-])color ?:([^;]*)")
_RGB = re.compile(r"rgba?\( ?(\d{1,3})[, ]+(\d{1,3})[, ]+(\d{1,3})\b")


def attributes(typed: str) -> dict[str, str]:
    """Returns a tag's attributes. The value in <color=red> has the name ""."""
    return {
        name.lower(): html.unescape(value.rstrip("/").strip("\"'“”"))
        for name, value in _ATTRIBUTE.findall(typed)
    }


def styles_of(tag: str, given: dict[str, str]) -> Styles:
    css = given.get("style", "").lower()
    styles = {style: "on" for style, pattern in _CSS.items() if css and re.search(pattern, css)}
    if tag in _STYLE_OF:
        styles[_STYLE_OF[tag]] = "on"
    in_css = _CSS_COLOR.search(css)
    word = in_css[1] if in_css else given.get("" if tag in _COLORING else "color", "")
    if color := _color(word.strip().lower()):
        styles["color"] = color
    return styles


def _color(word: str) -> str:
    if rgb := _RGB.match(word):
        return "#" + bytes(min(int(part), 255) for part in rgb.groups()).hex()
    return color_named(re.sub("^(dark|light) ?", r"\1 ", word)) or color_named(f"#{word}")
