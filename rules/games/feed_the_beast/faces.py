"""The faces of menus, beasts, victims and tokens, worded from the cells that the rules run on."""

from collections.abc import Iterator

from rules.drawing.faces import MARGIN, POKER, Box, Color, Face, Outline, Shape, Text
from rules.drawing.pen import GOLD, INK, WHITE, Pen, mix, polar, star
from rules.engine.words import capitalized
from rules.games.feed_the_beast.art import props, scenery
from rules.games.feed_the_beast.art.props import BROWN, PAPER, RED
from rules.games.feed_the_beast.box import Contents
from rules.games.feed_the_beast.pieces import Beast, Menu, Recipe, Victim, in_words
from rules.games.feed_the_beast.piles import Foods
from rules.games.feed_the_beast.preparing import deck_of
from rules.games.feed_the_beast.settings import BEASTS, FOODS, MENUS, VICTIMS, BeastSettings
from rules.sheets.sheet import face_key

TAROT = (825, 1425)
TOKEN = (360, 360)
_MENU_WOOD, _VICTIM_WOOD = "#9a5f33", "#54487f"
Shapes = tuple[Shape, ...]


def faces(settings: BeastSettings, box: Contents) -> Iterator[Face]:
    foods = box.foods
    yield from (
        Face(face_key(MENUS.name, menu.name), menu.name, 1, POKER, _menu(menu, foods))
        for menu in deck_of(settings, box)
    )
    yield from (
        Face(
            face_key(BEASTS.name, each.name), capitalized(each.name), 1, TAROT, _beast(each, foods)
        )
        for each in box.beasts.values()
    )
    yield from (
        Face(
            face_key(VICTIMS.name, each.name),
            capitalized(each.name),
            1,
            POKER,
            _victim(each, foods),
        )
        for each in box.victims
    )
    yield from (
        Face(
            face_key(FOODS.name, name),
            capitalized(name),
            foods.copies[food],
            TOKEN,
            _food(food, foods),
        )
        for food, name in enumerate(foods.names)
    )
    yield from (
        Face("sun", "Sun marker", 1, TOKEN, _state(moon=False)),
        Face("moon", "Moon marker", 1, TOKEN, _state(moon=True)),
        Face(f"back/{MENUS.name}", "Menu back", 0, POKER, _back("Menu", _MENU_WOOD)),
        Face(f"back/{FOODS.name}", "Token back", 0, TOKEN, _token_back()),
    )
    if box.victims:
        yield Face(f"back/{VICTIMS.name}", "Victim back", 0, POKER, _back("Victim", _VICTIM_WOOD))


def _menu(menu: Menu, foods: Foods) -> Shapes:
    pen = Pen()
    props.wood(pen, POKER, _MENU_WOOD)
    props.parchment(pen, Box(MARGIN + 4, 92, 666, 916, 26))
    props.ribbon(pen, menu.name, 375, MARGIN, 470, RED)
    height = 830 / len(menu.recipes)
    for place, recipe in enumerate(menu.recipes):
        top = 166 + place * height
        dish = Box(60, top + 3, 630, height - 12, 22)
        pen.flat("#d9b877", dish.inset(-2))
        pen.flat(pen.down(top, top + height, WHITE, PAPER), dish)
        tall = min(height - 36, 300)
        _recipe(pen, Box(70, top + (height - tall) / 2, 610, tall), recipe, foods)
    return tuple(pen.shapes)


def _recipe(pen: Pen, box: Box, recipe: Recipe, foods: Foods) -> None:
    """Draws a recipe: its cost as a row of tokens, above its reward."""
    upper = box.height * 0.55
    # None stands for "or".
    row = [food for cost in recipe.costs for food in (None, *cost)][1:]
    widths = [0.6 if food is None else 1.06 for food in row]
    size = min(upper, box.width / sum(widths))
    x, y = box.x + (box.width - size * sum(widths)) / 2, box.y + upper / 2
    for food, width in zip(row, widths, strict=True):
        if food is None:
            place = Box(x, y - size / 2, size * width, size)
            pen.write(Text("or", place, 40, RED, "display", min_size=10))
        else:
            piece = pen.at(x + size * width / 2, y, size / 104)
            props.token(piece, foods.tier(food))
            piece.icon(foods.icons[food], 0, 0, 76)
        x += size * width
    reward = f"{recipe.reward.icon} {capitalized(recipe.reward.text)}"
    pen.write(
        Text(reward, Box(box.x, box.y + upper, box.width, box.height - upper), 42, BROWN, "bold")
    )


def _beast(beast: Beast, foods: Foods) -> Shapes:
    pen, land = Pen(), scenery.LANDS[beast.level - 1]
    props.wood(pen, TAROT, mix(land, INK, 0.55))
    left, width = MARGIN + 4, TAROT[0] - 2 * MARGIN - 8
    scenery.lair(pen, Box(left, 84, width, 556, 28), beast.icon, land)
    props.ribbon(pen, capitalized(beast.name), TAROT[0] / 2, MARGIN, 500, mix(land, INK, 0.25))
    for place in range(5):
        mark = pen.at(TAROT[0] / 2 + (place - 2) * 56, 642)
        mark.inked(GOLD if place < beast.level else "#5d5673", mark.polygon(star(5, 27, 13)))

    rule = Box(left, 684, width, 206, 20)
    props.parchment(pen, rule)
    words = in_words(beast.rule + beast.fury + beast.fail) or "It has no rule of its own."
    pen.write(Text(words, rule.inset(14), 38, BROWN, "bold"))
    half = width / 2 - 9
    _state_panel(pen, Box(left, 912, half, 226, 20), in_words(beast.sun), moon=False)
    _state_panel(pen, Box(left + half + 18, 912, half, 226, 20), in_words(beast.moon), moon=True)
    own = Box(left, 1160, width, 222, 20)
    props.parchment(pen, own)
    if beast.recipe:
        _recipe(pen, own.inset(12), beast.recipe, foods)
    else:
        pen.write(Text("It has no recipe of its own.", own.inset(14), 38, BROWN, "bold"))
    return tuple(pen.shapes)


def _state_panel(pen: Pen, box: Box, words: str, moon: bool) -> None:
    colors = ("#3b3190", "#221a5c") if moon else ("#fff0a8", "#ffd05c")
    pen.inked(pen.down(box.y, box.y + box.height, *colors), box)
    (props.moon if moon else props.sun)(pen.at(box.x + box.width / 2, box.y + 24, 0.74))
    place = Box(box.x + 12, box.y + 62, box.width - 24, box.height - 70)
    pen.write(Text(words or "Nothing special.", place, 35, WHITE if moon else BROWN, "bold"))


def _victim(victim: Victim, foods: Foods) -> Shapes:
    pen = Pen()
    props.wood(pen, POKER, _VICTIM_WOOD)
    scenery.dungeon(pen, Box(MARGIN + 4, 84, 666, 580, 28), victim.icon)
    props.ribbon(pen, capitalized(victim.name), 375, MARGIN, 470, "#7a45c9")
    panel = Box(MARGIN + 4, 692, 666, 314, 20)
    props.parchment(pen, panel)
    words, place = in_words(victim.power), panel.inset(18)
    if victim.recipe:
        _recipe(
            pen, Box(place.x, place.y + 96, place.width, place.height - 90), victim.recipe, foods
        )
        words, place = (
            f"{words} A recipe for you alone:",
            Box(place.x, place.y - 8, place.width, 100),
        )
    pen.write(Text(words or "No power.", place, 44, BROWN, "bold"))
    return tuple(pen.shapes)


def _tile(color: Color) -> Pen:
    pen = Pen().at(TOKEN[0] / 2, TOKEN[1] / 2)
    pen.flat(pen.around(0, 0, 260, color, mix(color, INK, 0.5)), Box(0, 0, *TOKEN).inset(-MARGIN))
    rays = (
        pen.polygon([(0, 0), polar(320, turn), polar(320, turn + 12)]) for turn in range(0, 360, 24)
    )
    pen.flat("#ffffff1c", *rays)
    return pen


def _caption(pen: Pen, words: str) -> None:
    place = Box(MARGIN, 256, TOKEN[0] - 2 * MARGIN, 66)
    pen.write(Text(words, place, 48, WHITE, "display", outline=Outline(INK, 5), min_size=14))


def _food(food: int, foods: Foods) -> Shapes:
    tier = foods.tier(food)
    pen = _tile(props.TIER_COLORS[tier])
    piece = pen.at(0, -26, 2.3)
    props.token(piece, tier)
    piece.icon(foods.icons[food], 0, 0, 76)
    pen.inked(PAPER, pen.oval(-108, -108, 30))
    pen.write(Text(str(tier), Box(44, 42, 56, 60), 46, INK, "display"))
    _caption(pen, capitalized(foods.names[food]))
    return tuple(pen.shapes)


def _state(moon: bool) -> Shapes:
    pen = _tile("#4538a8" if moon else "#58b4f5")
    (props.moon if moon else props.sun)(pen.at(0, -26, 2.25))
    _caption(pen, "Moon" if moon else "Sun")
    return tuple(pen.shapes)


def _token_back() -> Shapes:
    pen = _tile(RED)
    scenery.maw(pen.at(0, 18, 0.47))
    return tuple(pen.shapes)


def _back(kind: str, color: Color) -> Shapes:
    pen = Pen()
    props.wood(pen, POKER, color)
    pen.flat("#ffe9a070", pen.oval(375, 560, 300), blur=40)
    scenery.maw(pen.at(375, 580, 1.05))
    props.ribbon(pen, "Feed the Beast", 375, 84, 540, RED)
    place = Box(100, 870, 550, 130)
    pen.write(Text(kind.upper(), place, 92, GOLD, "display", outline=Outline(INK, 7)))
    return tuple(pen.shapes)
