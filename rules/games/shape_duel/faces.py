"""The cards' faces: the frame, the numbers and the bonuses, around a character's picture."""

from collections.abc import Iterator
from decimal import Decimal

from rules.drawing.art import glyph
from rules.drawing.faces import MARGIN, POKER, Box, Color, Face, Outline, Picture, Shape, Text
from rules.drawing.pen import GOLD, INK, WHITE, Pen, mix, star
from rules.games.shape_duel.art import props
from rules.games.shape_duel.art.back import back
from rules.games.shape_duel.art.looks import Look
from rules.games.shape_duel.art.portraits import draw_portrait
from rules.games.shape_duel.art.scenery import SCENES, draw_scene
from rules.games.shape_duel.rulebook import either
from rules.games.shape_duel.settings import CHARACTERS, Bonus, Character, DuelSettings
from rules.sheets.sheet import face_key, row_keys

_WIDTH, _HEIGHT = POKER
_PAPER = "#fff6e0"
_COLORS: dict[Bonus, Color] = {"attack": "#d92f45", "defense": "#2568d4", "escape": "#12936a"}
_PLAQUE_WIDTH, _PLAQUE_HEIGHT, _PARTS_HEIGHT = 328, 146, 84
# The height of a bonus's line, indexed by how many bonuses the card has.
_BONUS_ROW_HEIGHTS = (0, 84, 62, 54)
# A longer list of die faces would not fit a bonus's line.
_MAX_ROLL_LETTERS = 22


def faces(settings: DuelSettings, characters: tuple[Character, ...]) -> Iterator[Face]:
    keys = row_keys(row.name for row in characters)
    rules = bonus_rules(settings)
    for key, row in zip(keys, characters, strict=True):
        copies, front = row.copies * settings.siblings, _front(row, settings, rules)
        yield Face(face_key(CHARACTERS.name, key), row.name, copies, POKER, front)
    yield Face("back", "Card back", 0, POKER, back())


def bonus_rules(settings: DuelSettings) -> dict[Bonus, str]:
    """Returns the card text of each bonus that can apply, in the order of rolling."""
    escape, attack, defense = (
        _roll(faces, settings.die)
        for faces in (settings.escape_on, settings.attack_on, settings.defense_on)
    )
    rules: dict[Bonus, str] = {}
    if escape and not settings.escape_needs_activation:
        rules["escape"] = f"Roll {escape}: escape an attack"
    elif escape and attack:
        rules["escape"] = f"Roll {attack}, then {escape}: escape an attack"
    if attack:
        rules["attack"] = f"Roll {attack}: attack × higher of 2 dice"
    if defense:
        sign = "+" if settings.defense_bonus == "add" else "×"
        rules["defense"] = f"Roll {defense}: defense {sign} higher of 2 dice"
    return rules


def _roll(faces: tuple[int, ...], die: tuple[int, ...]) -> str:
    roll = either(faces, die)
    return roll if len(roll) <= _MAX_ROLL_LETTERS else "(see rules)"


def _front(row: Character, settings: DuelSettings, rules: dict[Bonus, str]) -> tuple[Shape, ...]:
    look = Look(row.name)
    scene = look.pick("scene", SCENES)
    bonuses = {bonus: rule for bonus, rule in rules.items() if bonus in row.bonus}
    panel = len(bonuses) * _BONUS_ROW_HEIGHTS[len(bonuses)]
    floor = _HEIGHT - MARGIN - 2
    plaques = floor - (panel + 18 if panel else 0) - _PARTS_HEIGHT - _PLAQUE_HEIGHT

    pen = Pen()
    frame = pen.down(0, _HEIGHT, mix(scene.zenith, INK, 0.55), mix(scene.zenith, INK, 0.7), INK)
    pen.flat(frame, Box(0, 0, *POKER).inset(-MARGIN))
    window = Box(MARGIN + 2, 124, _WIDTH - 2 * MARGIN - 4, plaques - 120, 26)
    pen.inked(pen.down(80, plaques, "#ffe9a0", GOLD, "#c9801a"), window.inset(-9))
    ground = plaques - 40
    stage = pen.apart().at(_WIDTH / 2, ground, min((ground - 146) / 300, 1.6))
    draw_scene(stage.at(0, 0, max(1.4 / abs(stage.unit), 1)), scene, look)
    if art := glyph(row.art):
        stage.shapes.append(Picture(art, window))
    else:
        draw_portrait(stage, row, look.pick("skin", scene.skins))
    pen.flat(INK, window.inset(-2))
    pen.inside(window, drawn_by=stage)
    _banner(pen, row.name, mix(scene.zenith, scene.horizon, 0.35))

    left, right = MARGIN - 2, _WIDTH - MARGIN + 2 - _PLAQUE_WIDTH
    _parts(pen, left, plaques, {"EDGES": row.edges, "SYMMETRY": row.symmetry})
    _parts(pen, right, plaques, {"AGE": row.age, "RECIPROCAL": row.reciprocal})
    _plaque(pen, left, plaques, "attack", row.attack())
    _plaque(pen, right, plaques, "defense", row.defense(settings))
    clasp = pen.at(_WIDTH / 2, plaques + 8)
    clasp.inked(clasp.down(-30, 30, "#fff1a8", GOLD, "#d98f1c"), clasp.polygon(star(4, 32, 15)))
    if bonuses:
        _bonus_panel(pen, Box(left, floor - panel, _WIDTH - 2 * left, panel, 22), bonuses)
    return tuple(pen.shapes)


def _number(value: float | Decimal) -> str:
    return f"{Decimal(str(value)).normalize():z,f}"


def _banner(pen: Pen, name: str, color: Color) -> None:
    middle = pen.at(_WIDTH / 2, 0)
    for side in (1, -1):
        tail = middle.at(0, 0, mirror=side)
        tail.inked(color, tail.polygon("270,62 354,62 334,108 354,154 270,154"), width=5)
        tail.flat(INK, tail.polygon("270,138 304,138 270,158"))
    plate = Box(76, 34, _WIDTH - 152, 106, 18)
    pen.flat(f"{INK}70", plate.moved(0, 12), blur=6)
    pen.inked("#e2bd7c", plate, width=5)
    pen.flat(pen.down(34, 130, WHITE, _PAPER, "#ffe8b5"), Box(76, 34, plate.width, 98, 18))
    pen.flat("#d99a2b", *(middle.at(x, 85).polygon(star(4, 14, 5)) for x in (-274, 274)))
    pen.write(Text(name, Box(120, MARGIN, _WIDTH - 240, 96), 80, INK, "display", min_size=18))


def _icon(pen: Pen, bonus: Bonus) -> None:
    """Draws a bonus's icon, about 110 units across."""
    if bonus == "attack":
        props.sword(pen.at(-22, 27, 0.84, 36))
    elif bonus == "defense":
        props.shield(pen.at(0, 0, 0.92), "#4fa8ff")
    else:
        props.wing(pen.at(-44, 32, 0.92))


def _plaque(pen: Pen, x: float, y: float, kind: Bonus, value: Decimal) -> None:
    color, box = _COLORS[kind], Box(x, y, _PLAQUE_WIDTH, _PLAQUE_HEIGHT, 24)
    pen.inked(
        pen.down(y, y + box.height, mix(color, WHITE, 0.55), mix(color, INK, 0.5)), box, width=5
    )
    pen.flat(
        pen.down(y, y + box.height, mix(color, WHITE, 0.08), mix(color, INK, 0.28)), box.inset(6)
    )
    _icon(pen.at(x + 59, y + 59, 0.84), kind)
    pen.write(Text(kind.upper(), Box(x + 10, y + 107, 98, 30), 22, WHITE, "display"))
    place = Box(x + 102, y, 220, _PLAQUE_HEIGHT)
    pen.write(Text(_number(value), place, 112, WHITE, "display", outline=Outline(INK, 5)))


def _parts(pen: Pen, x: float, y: float, numbers: dict[str, float]) -> None:
    """Draws the two numbers that an attack or defense comes from, under its plaque."""
    top, half = y + _PLAQUE_HEIGHT, _PLAQUE_WIDTH / 2 - 10
    pen.inked(_PAPER, Box(x + 10, top - 30, 2 * half, _PARTS_HEIGHT + 30, 20))
    pen.flat("#dcc79a", Box(x + 9 + half, top + 16, 2, _PARTS_HEIGHT - 28))
    for column, (label, number) in enumerate(numbers.items()):
        left = x + 14 + column * half
        pen.write(Text(_number(number), Box(left, top + 5, half - 8, 52), 43, INK, "display"))
        pen.write(Text(label, Box(left, top + 52, half - 8, 27), 21, "#66547a", "bold"))


def _bonus_panel(pen: Pen, panel: Box, bonuses: dict[Bonus, str]) -> None:
    pen.inked(pen.down(panel.y, panel.y + panel.height, _PAPER, "#ffe8b5"), panel)
    height = panel.height / len(bonuses)
    for index, (bonus, rule) in enumerate(bonuses.items()):
        top = panel.y + index * height
        badge = pen.at(panel.x + 46, top + height / 2, (height - 12) / 140)
        badge.inked(_COLORS[bonus], badge.oval(0, 0, 64), width=5)
        _icon(badge.at(0, 0, 0.92), bonus)
        indent = 52 + height / 2
        line = Box(panel.x + indent, top + 1, panel.width - indent - 12, height - 2)
        pen.write(Text(rule, line, 30, INK, "bold", "left"))
