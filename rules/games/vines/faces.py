"""The faces: tiles, a card for each object and reward, sun spots and obstacles."""

from collections.abc import Iterator

from rules.drawing.faces import MARGIN, Box, Color, Face, Outline, Text
from rules.drawing.pen import WHITE, Pen, mix
from rules.fields import as_text
from rules.games.vines.art import plants
from rules.games.vines.box import Contents, item_of, tiles_of
from rules.games.vines.geometry import UNIT
from rules.games.vines.pieces import GROUPS, REWARD_KINDS, Tile
from rules.games.vines.rulebook import object_rule
from rules.games.vines.settings import (
    OBJECTS,
    OBSTACLES,
    REWARDS,
    TILES,
    ObjectRow,
    ObstacleRow,
    RewardRow,
)
from rules.games.vines.tracing import length
from rules.games.vines.wording import gift_text
from rules.sheets.sheet import face_key, row_keys

_SIDE = 675
_TILE, _CARD = (_SIDE, _SIDE), (525, 750)
_PAPER = "#fffaea"
_GROUPS: dict[str, tuple[Color, str]] = {
    "plain": ("#2f7d46", "Plain"),
    "separator": ("#96601f", "Separator: scores"),
    "branch": ("#1f7391", "Branch: scores"),
    "finisher": ("#b8432b", "Finisher: scores, no end"),
    "special": ("#7a45b5", "Special"),
}
# The y of a tile's joint, and the room above it and to each side, in pixels.
_JOINT, _HEADROOM, _ELBOW_ROOM = 522, 400, 290


def faces(box: Contents) -> Iterator[Face]:
    settings = box.settings
    width = length(settings.stem_width)
    tiles = tiles_of(box.tiles, box.objects, width)
    # One scale for all, so that the stems of printed tiles match.
    beads = [(int(bead.x), int(bead.y)) for tile in tiles for bead in tile.shape.beads]
    scale = min(
        _HEADROOM / max(UNIT + 120, *(y + 120 for _, y in beads)),
        _ELBOW_ROOM / max(abs(x) + 120 for x, _ in beads),
        (_SIDE - MARGIN - _JOINT) / max(1, *(120 - y for _, y in beads)),
    )
    yield from (_tile(tile, width, scale) for tile in tiles)
    for key, item in zip(row_keys(row.name for row in box.objects), box.objects, strict=True):
        yield _object(face_key(OBJECTS.name, key), item)
    for key, gift in zip(row_keys(row.name for row in box.rewards), box.rewards, strict=True):
        if gift.kind in settings.reward_kinds:
            yield _reward(face_key(REWARDS.name, key), gift)
    obstacles = box.obstacles if settings.use_obstacles else ()
    for key, obstacle in zip(row_keys(row.name for row in obstacles), obstacles, strict=True):
        yield _obstacle(face_key(OBSTACLES.name, key), obstacle)
    if settings.suns:
        yield _sun_spot(settings.suns, round(2 * length(settings.sun_radius) * scale))
    yield _back(f"back/{TILES.name}", _TILE)
    yield _back(f"back/{REWARDS.name}", _CARD)


def _framed(size: tuple[int, int], color: Color, title: str, foot: int) -> Pen:
    """Starts a face with a title and a window on the sky, leaving `foot` pixels free below."""
    width, height = size
    pen = Pen()
    pen.flat(
        pen.down(0, height, mix(color, WHITE, 0.12), mix(color, plants.DEEP, 0.35)), _bleed(size)
    )
    window = Box(30, 112, width - 60, height - 112 - foot, 34)
    pen.flat(mix(color, WHITE, 0.6), window.inset(-6))
    scene, floor = pen.apart(), window.y + window.height
    scene.flat(scene.down(window.y, floor, "#c4e9fb", "#eef9f3", _PAPER), window)
    for x, y in ((0.16, 70), (0.86, 130)):
        cloud = scene.at(width * x, window.y + y)
        puffs = (cloud.oval(0, 0, 62, 18), cloud.oval(-14, -14, 26), cloud.oval(20, -10, 20))
        cloud.flat("#ffffffd0", *puffs)
    scene.flat("#dff0c4", scene.oval(width * 0.15, floor + 30, width * 0.5, 110))
    scene.flat("#cfe8ad", scene.oval(width * 0.9, floor + 40, width * 0.55, 100))
    pen.inside(window, drawn_by=scene)
    pen.write(Text(title, Box(MARGIN, MARGIN, width - 2 * MARGIN, 64), 56, WHITE, "display"))
    return pen


def _bleed(size: tuple[int, int]) -> Box:
    return Box(0, 0, *size).inset(-MARGIN)


def _caption(pen: Pen, text: str) -> None:
    panel = Box(MARGIN, 530, _CARD[0] - 2 * MARGIN, 180, 24)
    pen.flat(_PAPER, panel)
    pen.write(Text(text, panel.inset(16), 40, plants.DEEP, "bold"))


def _tile(tile: Tile, width: int, scale: float) -> Face:
    color, label = _GROUPS[GROUPS[tile.group]]
    pen = _framed(_TILE, color, tile.name, 96)
    plants.vine(pen.at(_SIDE / 2, _JOINT, scale), tile, width)
    pen.write(Text(label, Box(MARGIN, 591, _SIDE - 2 * MARGIN, 46), 36, WHITE, "bold"))
    return Face(tile.face, tile.name, tile.weight, _TILE, tuple(pen.shapes))


def _object(key: str, row: ObjectRow) -> Face:
    pen = _framed(_CARD, "#a33a3a" if row.effect in ("aphid", "wasp") else "#2f7d46", row.name, 245)
    item, middle = item_of(row), _CARD[0] / 2
    if item.icon:
        pen.icon(item.icon, middle, 310, 330)
    elif item.flower:
        plants.sprig(pen.at(middle - 135, 440, 0.68), item, 0)
        plants.flower(pen.at(middle + 75, 310, 0.56))
    else:
        plants.sprig(pen.at(middle - 40, 465, 0.78), item, 12)
    rule = object_rule(row)
    _caption(pen, rule[0].upper() + rule[1:])
    return Face(key, row.name, 1, _CARD, tuple(pen.shapes))


def _reward(key: str, row: RewardRow) -> Face:
    color = {"suns": "#b86a00", "specials": "#7a45b5", "tiles": "#1f7391"}[row.kind]
    pen = _framed(_CARD, color, row.name, 245)
    middle = pen.at(_CARD[0] / 2, 305)
    if row.kind == "suns":
        plants.sun(middle.at(0, 0, 0.33))
    elif row.kind == "specials":
        middle.icon("🐦", 0, 0, 330)
    else:
        for turn in (-55, 55, 0):
            plants.leaf(middle.at(0, 120, 0.6 if turn == 0 else 0.5, turn))
    amount = Box(320, 380, 165, 120)
    pen.write(Text(f"+{row.amount}", amount, 110, WHITE, "display", outline=Outline(color, 9)))
    _caption(pen, gift_text(REWARD_KINDS.index(row.kind), row.amount))
    return Face(key, row.name, row.weight, _CARD, tuple(pen.shapes))


def _obstacle(key: str, row: ObstacleRow) -> Face:
    pen = _framed(_CARD, "#5d6470", row.name, 245)
    wide, high = row.width, row.height or row.width
    middle = pen.at(_CARD[0] / 2, 308, 165 / max(wide, high) / 100)
    x, y = 100 * wide, 100 * high
    if row.shape == "circle":
        middle.inked(
            middle.around(-x / 3, -x / 3, 1.5 * x, "#d5d8dc", "#7c8490"), middle.oval(0, 0, x)
        )
        middle.flat(
            "#00000020", middle.oval(x / 3, x / 4, x / 5), middle.oval(-x / 4, x / 2, x / 9)
        )
        size = f"{as_text(wide)} across"
    else:
        corners = [(-x, -y), (x, -y), (x, y), (-x, y)]
        middle.inked(middle.down(-y, y, "#d9a866", "#a06b32"), middle.polygon(corners))
        size = f"{as_text(wide)} wide, {as_text(high)} high"
    side = "left" if row.x < 0 else "right"
    place = f"{as_text(abs(row.x))} {side} of the root and {as_text(row.y)} up"
    _caption(pen, f"{size}, centered {place}")
    return Face(key, row.name, 1, _CARD, tuple(pen.shapes))


def _sun_spot(copies: int, across: int) -> Face:
    size = (across + 2 * MARGIN, across + 2 * MARGIN)
    pen = Pen()
    pen.flat(pen.down(0, size[1], "#c4e9fb", _PAPER), _bleed(size))
    plants.sun(pen.at(size[0] / 2, size[1] / 2, across / 1000))
    return Face("sun", "Sun spot", copies, size, tuple(pen.shapes))


def _back(key: str, size: tuple[int, int]) -> Face:
    x, y = size[0] / 2, size[1] / 2
    pen = Pen()
    pen.flat(pen.around(x, y, 480, "#fff3c4", "#bfe39a", "#4f9d55"), _bleed(size))
    plants.wreath(pen.at(x, y, size[0] / 2000), 660)
    title = Box(x - size[0] / 4.6, y - 70, size[0] / 2.3, 140)
    pen.write(Text("Vines", title, 120, plants.DEEP, "display", outline=Outline(_PAPER, 6)))
    return Face(key, "Back", 0, size, tuple(pen.shapes))
