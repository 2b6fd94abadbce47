"""Decides which column goes in which place of a look."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from rules.drawing.plain_cards import PlainCard
from rules.drawing.templates.colors import color_named
from rules.drawing.templates.conditions import holds
from rules.drawing.templates.model import MAX_NUMBERS, MAX_PICTURES, MAX_SUBTITLES, Template
from rules.sheets.columns import COLUMNS, Column, columns_in, printed_name
from rules.sheets.lists.headings import is_backdrop, is_cost, is_flavor, is_kind, is_score

if TYPE_CHECKING:
    from rules.rulesets import Ruleset

CORNERS = ("top_left", "top_right", "bottom_left", "bottom_right")
LISTS = ("picture", "corners", "numbers", "subtitle", "text")
# The most characters that a corner's value and label, and a number at the foot, have room for.
_CORNER, _CORNER_LABEL, _NUMBER, _SUBTITLE = 3, 10, 9, 30
_MAX_KINDS = 8
# The most characters of all the subtitles together.
_SUBTITLE_LINE = 48


def columns_of_sheets(ruleset: "Ruleset") -> dict[str, list[Column]]:
    return ruleset.once(_columns_of_sheets)


def _columns_of_sheets(ruleset: "Ruleset") -> dict[str, list[Column]]:
    text = ruleset.text(COLUMNS)
    return {
        sheet.name: columns_in(text, sheet, ruleset.sheets.get(sheet.name, ()))
        for sheet in ruleset.game.sheets
    }


def chosen_template(
    templates: Mapping[str, Template], cell_of: Callable[[str], str], card: PlainCard
) -> str:
    """Returns the name of the template that a card takes, or "" if it takes none."""
    fitting = (name for name, each in templates.items() if each.when and holds(each.when, cell_of))
    # A tile's sides are its rules, and no template draws them, so only a `when` takes that risk.
    usual = (name for name, each in templates.items() if not each.when and card.drawn != "sides")
    return next(fitting, "") or next(usual, "")


def cells_in(key: str, cards: Iterable[PlainCard]) -> list[str]:
    cells = (card.cells.get(key, "") for card in cards if key not in card.unprinted)
    return [cell for cell in cells if cell and (key != "name" or printed_name(cell))]


def _is_in_the_texts(column: Column, cards: Sequence[PlainCard]) -> bool:
    """Says whether each card that has this number writes it into its text, as {damage}."""
    codes = [f"{{{name}}}".casefold() for name in (column.key, column.heading)]
    texts = (
        "\n".join(card.cells.values()).casefold() for card in cards if card.cells.get(column.key)
    )
    return all(any(code in text for code in codes) for text in texts)


def unplaced(columns: Iterable[Column], cards: Sequence[PlainCard]) -> list[Column]:
    """Lists the columns that need a place on these cards' fronts, in the sheet's order."""
    return [
        column
        for column in columns
        if column.role not in ("note", "copies", "deck", "back")
        and cells_in(column.key, cards)
        and (column.role in ("name", "art") or not _is_in_the_texts(column, cards))
    ]


def keys_in(template: Template) -> list[str]:
    keys = [
        template.title,
        template.color,
        *(key for name in LISTS for key in getattr(template, name)),
    ]
    return [key for key in keys if key]


def _put(keys: list[str], key: str) -> None:
    """Takes the first place that another column has left, so that no other has to move."""
    if "" in keys:
        keys[keys.index("")] = key
    else:
        keys.append(key)


def placed(
    template: Template,
    columns: Sequence[Column],
    cards: Sequence[PlainCard],
    chosen: Mapping[str, str],
) -> Template:
    """Returns the template with a place for each of these columns. Those that it has stay.

    `chosen` maps the corners and the subtitle that the game's settings fill to a column, or to "".
    """
    places: dict[str, Any] = {name: list(getattr(template, name)) for name in LISTS}
    corners = places["corners"] = [*template.corners, "", "", "", ""][:4]
    keys = [column.key for column in columns]
    for place, key in chosen.items():
        if key in keys and place in CORNERS:
            corners[CORNERS.index(place)] = key
        elif key in keys:
            places["subtitle"].append(key)
    cells = {each: cells_in(each.key, cards) for each in columns if each.key not in chosen.values()}
    numbers = [each for each in cells if _is_number(each, cells[each])]
    # A cost belongs where a fanned hand shows it. With none, the first number goes there.
    first = next((each for each in numbers if is_cost(each.heading)), None)
    first = first or next(iter(numbers if not template.numbers else ()), None)
    words = {each: cells[each] for each in cells if each not in numbers}
    subtitles = [] if "subtitle" in chosen else _subtitles(words, places["subtitle"], cards)
    for column in cells:
        corner = _corner(column, max(map(len, cells[column])), corners, column == first)
        place = _place(column, cells[column], places, "" if corner in chosen else corner)
        place = "subtitle" if place == "text" and column in subtitles else place
        if column.role == "color":
            places["color"] = column.key
            place = "" if _repeats_a_kind(column, columns, cards) else place
        if place == "title":
            places["title"] = column.key
        elif place in CORNERS:
            corners[CORNERS.index(place)] = column.key
        elif place:
            _put(places[place], column.key)
    while corners and not corners[-1]:
        corners.pop()
    # The rules come first, and the flavour last. The sort keeps the sheet's order between them.
    places["text"].sort(key=lambda key: (key != "text", is_flavor(key)))
    places["picture"].sort(key=lambda key: key != "art")
    return template.model_copy(
        update={name: tuple(each) if name in LISTS else each for name, each in places.items()}
    )


def _corner(column: Column, longest: int, taken: Sequence[str], is_first: bool) -> str:
    """Returns the corner for the first number or for a score, if it fits there and that is free."""
    corner = 0 if is_first else 1 if is_score(column.heading) else None
    fits = longest <= _CORNER and len(column.heading) <= _CORNER_LABEL
    return CORNERS[corner] if fits and corner is not None and not taken[corner] else ""


def _place(column: Column, cells: Sequence[str], places: Mapping[str, Any], corner: str) -> str:
    if column.role == "name":
        return "title"
    if column.role == "art":
        # A frame would be shrunk to a badge on the picture.
        is_frame = column.key != "art" and is_backdrop(column.heading)
        return "picture" if len(places["picture"]) < MAX_PICTURES and not is_frame else ""
    if column.role == "color" and all(map(color_named, cells)):
        return ""
    if _is_number(column, cells):
        has_room = len(places["numbers"]) < MAX_NUMBERS or "" in places["numbers"]
        return corner or ("numbers" if has_room else "text")
    return "text"


def _subtitles(
    cells: Mapping[Column, Sequence[str]], taken: Sequence[str], cards: Sequence[PlainCard]
) -> list[Column]:
    """Picks the columns of a word or two that one line has room for, and the kinds first."""
    short = [
        each
        for each in cells
        if each.role in ("label", "tick", "color")
        and max(map(len, cells[each])) <= _SUBTITLE
        and not is_flavor(each.heading)
    ]
    used = sum(max(map(len, cells_in(key, cards)), default=0) for key in taken)
    found: list[Column] = []
    for column in sorted(short, key=lambda each: not is_kind(each.heading)):
        # A card has few of its ticks, so they take little room.
        length = max(map(len, cells[column])) + len(column.heading) * (not is_kind(column.heading))
        length = 0 if column.role == "tick" else length + 3
        if (not used or used + length <= _SUBTITLE_LINE) and len([*taken, *found]) < MAX_SUBTITLES:
            found.append(column)
            used += length
    return found


def _repeats_a_kind(color: Column, columns: Sequence[Column], cards: Sequence[PlainCard]) -> bool:
    """Says whether a column of colours mostly names the card's type, as a style sheet does."""
    kinds = [each.key for each in columns if each.role == "label"]

    def repeats(card: PlainCard) -> bool:
        cell = card.cells.get(color.key, "").casefold()
        return any(cell.startswith(kind.casefold()) for k in kinds for kind in cells_in(k, [card]))

    return 2 * sum(map(repeats, cards)) >= len(cards)


def _is_number(column: Column, cells: Sequence[str]) -> bool:
    """Says whether the cells are short values, such as 3, 2d6 or 1-4."""
    digits = column.role == "label" and all(re.search(r"\d", cell) for cell in cells)
    return (column.role == "number" or digits) and max(map(len, cells)) <= _NUMBER


def kind_column(columns: Iterable[Column], cards: Sequence[PlainCard]) -> str:
    """Returns a column such as Type, whose few values each deserve a colour, or ""."""
    for column in columns:
        if column.role == "label" and is_kind(column.heading):
            cells = [cell.casefold() for cell in cells_in(column.key, cards)]
            if len(cells) == len(cards) and 1 < len(set(cells)) <= _MAX_KINDS:
                return column.key
    return ""
