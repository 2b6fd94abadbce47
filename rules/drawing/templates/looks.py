"""Spells a look out as boxes, for a piece's size and the columns that its template names.

Stored versions keep their faces, so what a released look draws must never change. Add a new one.
"""

import math
from collections.abc import Sequence

from rules.drawing.sizes import Size
from rules.drawing.templates.layout import Area, Layout, any_of, code, named, none_of
from rules.drawing.templates.model import Look, Template, TemplateBox
from rules.drawing.templates.styles import STYLES, Props, Style
from rules.sheets.columns import Column

LOOKS: dict[Look, str] = {
    **{name: style.about for name, style in STYLES.items()},
    "picture": "Finished card images, with nothing on them.",
    "plain": "The face that the game draws by itself.",
}
# Cutting is never exact, so words keep this many millimetres from the edge.
_SAFE = 3.4
# A piece with a shorter side is laid out as a token.
_SMALLEST_CARD = 40
# The shares of a hex's or a disc's width and height that a rectangle within it has.
_WITHIN = {"round": (0.7, 0.7), "hex": (0.74, 0.62)}


def boxes_of(
    template: Template, size: Size, columns: Sequence[Column], back: bool = False
) -> tuple[TemplateBox, ...]:
    layout = Layout(template, size, columns, template.color or ("deck" if back else "color"))
    style = STYLES.get(template.look, STYLES["classic"])
    if template.look in ("", "plain"):
        pass
    elif back:
        _back(layout, style)
    elif template.look == "picture":
        _finished(layout)
    elif size.cut in _WITHIN or min(size.millimetres) < _SMALLEST_CARD:
        _token(layout, style)
    else:
        _card(layout, style)
    return (*layout.boxes, *template.boxes)


def _finished(layout: Layout) -> None:
    missing = none_of(layout.template.picture)
    # A card whose image is missing must still be told from the others.
    layout.add("text", _within(layout), {"size": 14}, shows="{name}", when=missing)
    layout.add("picture", layout.whole, {}, shows=layout.picture, fit="card")


def _within(layout: Layout) -> Area:
    whole = layout.whole
    if layout.size.cut in _WITHIN:
        across, down = _WITHIN[layout.size.cut]
        return whole.inset(whole.width * (1 - across) / 2, whole.height * (1 - down) / 2)
    side = min(whole.width, whole.height)
    return whole.inset(min(side / 10, _SAFE * max(1, layout.unit)))


def _corners(template: Template) -> list[str]:
    return [*template.corners, "", "", "", ""][:4]


def _foot(template: Template) -> list[str]:
    """Lists the numbers at the foot, which lie between the lower corners'."""
    left, right = _corners(template)[2:]
    if not (left or right):
        return list(template.numbers)
    return [left, *(template.numbers or [""]), right]


def _card(layout: Layout, style: Style) -> None:
    template, unit, room = layout.template, layout.unit, _within(layout)
    layout.add("shape", layout.whole, style.ground)
    if style.full_art and template.picture:
        uploaded = f"{named(template.picture[0])} has picture"
        layout.add("picture", layout.whole, {}, shows=layout.picture, fit="cover", when=uploaded)
    if style.frame:
        layout.add("shape", room, style.frame)
        room = room.inset(1.8 * unit)
    elif not style.panel and not style.full_art:
        room = room.inset(1.2 * unit)
    room = _head(layout, style, room)
    if style.panel:
        layout.add("shape", room, style.panel)
        room = room.inset(1.7 * unit)
    room = _numbers(layout, style, room, _foot(template))
    _body(layout, style, room)


def _head(layout: Layout, style: Style, room: Area) -> Area:
    """Adds the title and the upper corners, and returns the room below them."""
    template, unit = layout.template, layout.unit
    left, right = _corners(template)[:2]
    if not (template.title or left or right):
        return room
    head, room = room.top((12 if left or right else 10) * unit, 1.3 * unit)
    if style.band:
        layout.add("shape", layout.whole.top(room.y - 0.3 * unit)[0], style.band)
    first, head = head.left(12 * unit * bool(left), 1.2 * unit)
    last, head = head.right(12 * unit * bool(right), 1.2 * unit)
    if template.title:
        layout.add("text", head, style.title, shows=code(template.title))
    layout.number(left, first, style.badge)
    layout.number(right, last, style.badge)
    return room


def _numbers(layout: Layout, style: Style, room: Area, keys: Sequence[str]) -> Area:
    """Adds rows of numbers at the foot, and returns the room above them."""
    if not any(keys):
        return room
    unit = layout.unit
    gap, rows = 1 * unit, math.ceil(len(keys) / max(1, int(room.width / (9 * unit))))
    across = math.ceil(len(keys) / rows)
    height = min(10.5 * unit, room.height * (0.62 if layout.template.text else 0.9) / rows - gap)
    width = min(22 * unit, (room.width + gap) / across - gap)
    strip, room = room.bottom(rows * (height + gap) - gap, 1.4 * unit)
    left = strip.x + (strip.width - across * (width + gap) + gap) / 2
    for place, key in enumerate(keys):
        row, column = divmod(place, across)
        area = Area(left + column * (width + gap), strip.y + row * (height + gap), width, height)
        layout.number(key, area, style.stat)
    return room


def _body(layout: Layout, style: Style, room: Area) -> None:
    """Shares the room between the picture and the words. Each grows if the other is missing."""
    template, gap = layout.template, 1.3 * layout.unit
    pictures, texts = template.picture, template.text
    subtitle = 5.4 * layout.unit * bool(template.subtitle)
    if pictures:
        share = template.picture_share / 100 + 0.1 * style.full_art
        if room.width > 1.5 * room.height:
            window, rest = room.left(room.width * min(share, 0.42), gap)
        else:
            window, rest = room.top((room.height - subtitle) * min(share, 0.9), gap)
        if texts:
            _window(layout, style, window, any_of(texts))
            _words(layout, style, rest, subtitle, any_of(pictures), any_of(texts))
        below, window = room.bottom(subtitle, gap)
        _window(layout, style, window, none_of(texts))
        if subtitle:
            when = " or ".join(
                " and ".join(filter(None, [named(key), none_of(texts)])) for key in pictures
            )
            layout.add("text", below, style.subtitle, shows=layout.subtitle, when=when)
    _words(layout, style, room, subtitle, none_of(pictures), "", larger=1.12)
    if template.title and (rest := room.top(subtitle, gap)[1]).height > 12 * layout.unit:
        # A card with nothing else to show repeats its name, large.
        large = {
            "font": style.title["font"],
            "size": 30,
            "color": style.text.get("color", "{color} deep"),
        }
        when = none_of([*pictures, *texts])
        layout.add("text", rest.inset(gap), large, shows=code(template.title), when=when)


def _window(layout: Layout, style: Style, area: Area, when: str) -> None:
    first, *others = layout.template.picture
    if style.full_art:
        # An upload fills the card already.
        icon = f"not {named(first)} has picture"
        when = " or ".join(f"{each} and {icon}" for each in when.split(" or ")) if when else icon
    layout.add("picture", area, style.window, shows=layout.picture, when=when)
    side = min(9 * layout.unit, area.height / 2)
    for place, key in enumerate(others):
        if when == any_of(layout.template.text) or not layout.template.text:
            corner = area.inset(layout.unit).top(side)[0].right(side * (place + 1))[0].left(side)[0]
            disc = {"shape": "circle", "fill": "white", "line": "{color} deep", "thickness": 0.25}
            layout.add("picture", corner, disc, shows=code(key), when=named(first))


def _words(
    layout: Layout,
    style: Style,
    room: Area,
    subtitle: float,
    when: str,
    also: str,
    larger: float = 1,
) -> None:
    """`when` and `also` are each alternatives. The subtitle shows where one of each holds."""
    above, room = room.top(subtitle, 1.3 * layout.unit)
    if subtitle:
        both = " or ".join(f"{a} and {b}" for a in when.split(" or ") for b in also.split(" or "))
        layout.add(
            "text", above, style.subtitle, shows=layout.subtitle, when=both if also else when
        )
    if layout.template.text:
        # The text is all that a card with no title has to show.
        size = style.text["size"] * (larger if layout.template.title else larger**3)
        area = room if "fill" in style.text else room.inset(0.8 * layout.unit, 0)
        layout.add("text", area, style.text, shows=layout.text, when=when, size=size)


def _token(layout: Layout, style: Style) -> None:
    """Stacks what a small, round or hexagonal piece shows. An uploaded picture fills it."""
    template, room = layout.template, _within(layout)
    numbers = [key for key in (*template.corners, *template.numbers) if key]
    words = "\n".join(filter(None, [layout.subtitle, layout.text]))
    layout.add("shape", layout.whole, style.ground)
    weights = [
        4.5 * bool(template.picture),
        2.4 * bool(template.title),
        4.5 * bool(words),
        3.6 * bool(numbers),
    ]
    areas = []
    for weight in weights:
        area, room = room.top(_within(layout).height * weight / (sum(weights) or 1))
        areas.append(area.inset(0, min(0.3, area.height / 10)))
    if template.picture:
        uploaded = f"{named(template.picture[0])} has picture"
        layout.add("picture", layout.whole, {}, shows=layout.picture, fit="cover", when=uploaded)
        layout.add("picture", areas[0], {}, shows=layout.picture, when=f"not {uploaded}")
    light = style.ground["fill"] == "white"
    ink: Props = (
        {"color": "ink", "halo": "white"} if light else {"color": "white", "halo": "{color} deep"}
    )
    if template.title:
        layout.add(
            "text",
            areas[1],
            style.title | ink,
            shows=code(template.title),
            align="center",
            size=24,
        )
    if words:
        layout.add("text", areas[2], {"fill": "paper", "radius": 2, "size": 12}, shows=words)
    for place, key in enumerate(numbers):
        width = min(areas[3].width / len(numbers), 2.2 * areas[3].height)
        left = areas[3].x + (areas[3].width - width * len(numbers)) / 2 + width * place
        area = Area(left, areas[3].y, width, areas[3].height).inset(min(0.25, width / 10), 0)
        layout.number(key, area, {"fill": "paper", "radius": 2, "font": "display", "size": 22})


def _back(layout: Layout, style: Style) -> None:
    """Adds the deck's name on an ornament, or else a card's own words or picture."""
    template, unit, whole, room = layout.template, layout.unit, layout.whole, _within(layout)
    light = style.ground["fill"] == "white"
    ink, trim = ("{color} dark", "{color}") if light else ("white", "#ffffff8c")
    layout.add(
        "shape", whole, {"fill": "white"} if light else {"fill": "{color}", "fade": "{color} deep"}
    )
    if layout.size.cut not in _WITHIN:
        layout.add("shape", room.inset(0.6 * unit), {"line": trim, "thickness": 0.5, "radius": 2.5})
        room = room.inset(3 * unit)
    own, shape = none_of(template.text), style.badge["shape"].replace("circle", "diamond")
    for share, fill in ((1, "#ffffff14"), (0.74, "#ffffff1f"), (0.46, "#ffffff2e"), (0.18, trim)):
        area = room.inset(room.width * (1 - share) / 2, room.height * (1 - share) / 2)
        layout.add(
            "shape", area, {"fill": fill, "line": trim, "thickness": 0.25}, shape=shape, when=own
        )
    # A list with no decks has one that is called Deck or Cards, which is not worth printing.
    titled = " and ".join(filter(None, [own, "deck != Deck and deck != Cards"]))
    plate = {
        "fill": "white" if light else "{color} deep",
        "line": trim,
        "radius": 2.5,
        "color": ink,
    }
    title = {"font": style.title["font"], "bold": style.title.get("bold", False), "size": 24}
    area = room.inset(0, max(0, room.height / 2 - 8.5 * unit))
    layout.add("text", area, plate | title, shows=code(template.title or "deck"), when=titled)
    if template.text:
        words = {"font": style.text.get("font", ""), "size": 16, "fill": "paper", "radius": 1.8}
        when = " and ".join(f"not {named(key)} has picture" for key in template.text)
        layout.add(
            "text", room, words, shows="\n".join(code(key) for key in template.text), when=when
        )
    for key in template.picture:
        layout.add(
            "picture", whole, {}, shows=code(key), fit="cover", when=f"{named(key)} has picture"
        )
