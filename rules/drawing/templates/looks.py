"""Spells a look out as boxes, for a piece's size and the columns that its template names.

Stored versions keep their faces, so what a released look draws must never change. Add a new one.
"""

import math
from collections.abc import Sequence

from rules.drawing.sizes import Size
from rules.drawing.templates.layout import Area, Layout, all_of, any_of, code, has_upload, none_of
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
# The share of its height, at the top and at the bottom, that is too narrow to use.
_FREE_ENDS = {"round": 0.12, "hex": 0.16}
# Among more numbers than this, the zeros would hide the few that matter.
_MOST_WITH_ZEROS = 8
_GAP, _SUBTITLE = 1.3, 5.4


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
        uploaded = has_upload(template.picture)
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
    foot = _foot(template)
    if not (template.picture or template.text) and 2 < len(foot) <= room.height / (8 * unit):
        _table_of_numbers(layout, style, room, foot)
    elif any(foot):
        _body(layout, style, _numbers(layout, style, room, foot), any_of(foot))
    _body(layout, style, room, none_of(foot))


def _head(layout: Layout, style: Style, room: Area) -> Area:
    """Adds the title and the upper corners, and returns the room below them."""
    template, unit = layout.template, layout.unit
    left, right = _corners(template)[:2]
    if not (template.title or left or right):
        return room
    head, room = room.top((12 if left or right else 10) * unit, 1.3 * unit)
    if style.band:
        layout.add("shape", layout.whole.top(room.y - 0.3 * unit)[0], style.band)
    first, between = head.left(12 * unit * bool(left), 1.2 * unit)
    last, between = between.right(12 * unit * bool(right), 1.2 * unit)
    if template.title:
        title, corners = code(template.title), [left, right]
        if any(corners):
            layout.add("text", between, style.title, shows=title, when=any_of(corners))
        layout.add("text", head, style.title, shows=title, when=none_of(corners))
    layout.number(left, first, style.badge)
    layout.number(right, last, style.badge)
    return room


def _numbers(layout: Layout, style: Style, room: Area, keys: Sequence[str]) -> Area:
    """Adds rows of numbers at the foot, and returns the room above them."""
    unit = layout.unit
    # In millimetres. A label's smallest type does not shrink with the card.
    labelled = min(2 + 0.8 * max(len(layout.heading(key)) for key in keys), room.width / 2)
    gap, rows = 1 * unit, math.ceil(len(keys) / max(1, int(room.width / max(9 * unit, labelled))))
    across = math.ceil(len(keys) / rows)
    height = min(10.5 * unit, room.height * (0.62 if layout.template.text else 0.9) / rows - gap)
    width = min(max(22 * unit, labelled), (room.width + gap) / across - gap)
    strip, room = room.bottom(rows * (height + gap) - gap, 1.4 * unit)
    left = strip.x + (strip.width - across * (width + gap) + gap) / 2
    for place, key in enumerate(keys):
        row, column = divmod(place, across)
        area = Area(left + column * (width + gap), strip.y + row * (height + gap), width, height)
        filled = {"when": f"{any_of([key])} != 0"} if len(keys) > _MOST_WITH_ZEROS else {}
        layout.number(key, area, style.stat | filled)
    return room


def _table_of_numbers(layout: Layout, style: Style, room: Area, keys: Sequence[str]) -> None:
    """Fills a card that has nothing but numbers with a line for each."""
    gap = _GAP * layout.unit
    if layout.template.subtitle:
        above, room = room.top(_SUBTITLE * layout.unit, gap)
        layout.add("text", above, style.subtitle, shows=layout.subtitle, when=any_of(keys))
    height = min((room.height + gap) / len(keys) - gap, room.width / 3.8)
    room = room.inset(0, (room.height - len(keys) * (height + gap) + gap) / 2)
    for key in keys:
        line, room = room.top(height, gap)
        layout.number(key, line, style.stat | {"size": 24})


def _body(layout: Layout, style: Style, room: Area, when: str) -> None:
    """Shares the room between the picture and the words. Each grows if the other is missing."""
    template, gap = layout.template, _GAP * layout.unit
    pictures, texts = template.picture, template.text
    subtitle = _SUBTITLE * layout.unit * bool(template.subtitle)
    if pictures and texts:
        is_wide = room.width > 1.5 * room.height
        share = template.picture_share / 100 + 0.1 * (style.full_art and not is_wide)
        # Words beside a picture that fills the card would cover its middle.
        if is_wide and not style.full_art:
            window, rest = room.left(room.width * min(share, 0.42), gap)
        else:
            window, rest = room.top((room.height - subtitle) * share, gap)
        both = all_of(when, any_of(pictures), any_of(texts))
        _window(layout, style, window, both)
        _words(layout, style, rest, both, 1)
    if pictures:
        below, window = room.bottom(subtitle, gap)
        alone = all_of(when, any_of(pictures), none_of(texts))
        _window(layout, style, window, alone)
        if subtitle:
            layout.add("text", below, style.subtitle, shows=layout.subtitle, when=alone)
    # The text is all that a card with no picture and no title has to show.
    larger = 1 if layout.headed else 1.1 if template.title else 1.5
    _words(layout, style, room, all_of(when, none_of(pictures)), larger)
    if template.title and (rest := room.top(subtitle, gap)[1]).height > 12 * layout.unit:
        # A card with nothing else to show repeats its name, large.
        large = style.title | {"size": 28, "align": "center"}
        large["color"] = style.text.get("color", "{color} deep")
        bare = all_of(when, none_of([*pictures, *texts]))
        layout.add("text", rest.inset(gap), large, shows=code(template.title), when=bare)


def _window(layout: Layout, style: Style, area: Area, when: str) -> None:
    pictures = layout.template.picture
    # With full art, an upload fills the card already.
    small = f"not {has_upload(pictures)}" if style.full_art else ""
    layout.add("picture", area, style.window, shows=layout.picture, when=all_of(when, small))
    side, row = min(9 * layout.unit, area.height / 2), area.inset(layout.unit)
    disc = {"shape": "circle", "fill": "white", "line": "{color} deep", "thickness": 0.25}
    for place, key in enumerate(pictures[1:], 1):
        corner, row = row.top(side)[0].right(side, side / 10)
        beside = all_of(when, any_of(pictures[:place]))
        layout.add("picture", corner, disc, shows=code(key), fit="contain", when=beside)


def _words(layout: Layout, style: Style, room: Area, when: str, larger: float) -> None:
    if layout.template.subtitle:
        above, room = room.top(_SUBTITLE * layout.unit, _GAP * layout.unit)
        layout.add("text", above, style.subtitle, shows=layout.subtitle, when=when)
    if layout.template.text:
        area = room if "fill" in style.text else room.inset(0.8 * layout.unit, 0)
        size = style.text["size"] * larger
        # Several headings are found more easily one below the other.
        props = style.text | ({"align": "start"} if layout.headed[1:] else {})
        layout.add("text", area, props, shows=layout.text, when=when, size=size)


def _rows_across(layout: Layout, weights: Sequence[float]) -> list[Area]:
    """Shares a token's height out, and makes each row as wide as the token is there."""
    whole, cut = layout.whole, layout.size.cut
    column = whole.inset(0, whole.height * _FREE_ENDS[cut]) if cut in _WITHIN else _within(layout)
    height, rows = column.height / (sum(weights) or 1), []
    for weight in weights:
        row, column = column.top(height * weight)
        # From 0 at the token's middle to 1 at its top and bottom.
        far = max(abs(2 * y / whole.height - 1) for y in (row.y, row.y + row.height))
        if cut in _WITHIN:
            share = math.sqrt(1 - far**2) if cut == "round" else min(1, 2 - 2 * far)
            row = row.inset(whole.width * (1 - 0.88 * share) / 2, 0)
        rows.append(row.inset(0, min(0.25, row.height / 10)))
    return rows


def _token(layout: Layout, style: Style) -> None:
    """Stacks what a small, round or hexagonal piece shows. An uploaded picture fills it."""
    template = layout.template
    numbers = [key for key in (*template.corners, *template.numbers) if key]
    words = "\n".join(filter(None, [layout.subtitle, layout.text]))
    weights = [4.5 * bool(template.picture), 2.6 * bool(template.title), 3.4 * bool(numbers)]
    picture, title, row, text = _rows_across(
        layout, [*weights, 5 if template.text else 2.4 * bool(words)]
    )
    layout.add("shape", layout.whole, style.ground)
    if template.picture:
        uploaded = has_upload(template.picture)
        layout.add("picture", layout.whole, {}, shows=layout.picture, fit="cover", when=uploaded)
        disc = {"shape": "circle", "fill": "{color} pale"}
        side = min(picture.height * 1.12, picture.width)
        spot = Area((layout.whole.width - side) / 2, picture.y - side * 0.1, side, side)
        layout.add("picture", spot, disc, shows=layout.picture, when=f"not {uploaded}")
    light = style.ground["fill"] == "white"
    ink: Props = (
        {"color": "ink", "halo": "white"} if light else {"color": "white", "halo": "{color} deep"}
    )
    if template.title:
        layout.add(
            "text", title, style.title | ink, shows=code(template.title), align="center", size=26
        )
    for place, key in enumerate(numbers):
        width = min(row.width / len(numbers), 2 * row.height)
        area = row._replace(
            x=row.x + (row.width - width * len(numbers)) / 2 + width * place, width=width
        )
        plate = {"fill": "paper", "radius": 2, "font": "display", "size": 24}
        layout.number(key, area.inset(min(0.2, width / 10), 0), plate)
    if words:
        layout.add("text", text, {"fill": "paper", "radius": 2, "size": 13}, shows=words)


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
    titled = all_of(own, "deck != Deck", "deck != Cards")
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
        when = f"not {has_upload(template.text)}"
        layout.add(
            "text", room, words, shows="\n".join(code(key) for key in template.text), when=when
        )
    for key in template.picture:
        layout.add("picture", whole, {}, shows=code(key), fit="cover", when=has_upload([key]))
