"""Guesses a list's first templates, and makes room in them for the columns that come later."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from rules.drawing.art import file_of, glyph, picture_id
from rules.drawing.icons import icon_named
from rules.drawing.markup import marked
from rules.drawing.plain_cards import PlainCard
from rules.drawing.sizes import card_size_of
from rules.drawing.templates.cells import CODE
from rules.drawing.templates.colors import color_named
from rules.drawing.templates.layout import word
from rules.drawing.templates.model import MAX_NAMED, MAX_TEMPLATES, Look, Template, Templates
from rules.drawing.templates.placing import (
    LISTS,
    cells_in,
    chosen_template,
    columns_of_sheets,
    keys_in,
    kind_column,
    placed,
    unplaced,
)
from rules.drawing.templates.styles import STYLES
from rules.drawing.templates.text import TEMPLATES, read_templates, write_templates
from rules.sheets.columns import COLUMNS, Column
from rules.sheets.headers import own_column

if TYPE_CHECKING:
    from rules.rulesets import Ruleset

# Only headings whose icon can mislead nobody. A cost may be paid in anything.
_ICONS = {
    "❤️": "health hp life hit_points hitpoints leben",
    "⚔️": "attack atk angriff",
    "🛡️": "defense defence def armor armour shield verteidigung",
    "🎯": "range reichweite",
    "👟": "speed move movement",
    "💥": "damage dmg schaden",
    "⚡": "energy",
    "🪙": "gold coins",
    "🪵": "wood",
    "🪨": "stone",
}
_ICON_OF = {name: icon for icon, names in _ICONS.items() for name in names.split()}
_KIND_COLORS = ("blue", "red", "green", "purple", "orange", "teal", "pink", "brown")


def _grouped(cards: Iterable[PlainCard], by: str) -> dict[str, list[PlainCard]]:
    groups: dict[str, list[PlainCard]] = {}
    for card in cards:
        groups.setdefault(getattr(card, by), []).append(card)
    return groups


def _are_images(columns: Sequence[Column], cards: Sequence[PlainCard]) -> bool:
    """Says whether these cards are finished images: files, and at most those files' names."""
    pictures = [column.key for column in columns if column.role == "art"]
    if len(pictures) != 1 or any(column.role not in ("art", "name") for column in columns):
        return False
    files = [card.cells.get(pictures[0], "") for card in cards]
    return all(
        picture_id(file) or (file and not glyph(file) and "." in file) for file in files
    ) and all(
        _letters(name) in _letters(file_of(file))
        for card, file in zip(cards, files, strict=True)
        for name in cells_in("name", [card])
    )


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


def _front(
    ruleset: "Ruleset", columns: Sequence[Column], cards: Sequence[PlainCard], look: Look
) -> Template:
    if not look and 2 * sum(bool(card.drawn) for card in cards) > len(cards):
        return Template(look="plain")
    needed = unplaced(columns, cards)
    look = look or ("picture" if _are_images(needed, cards) else "classic")
    template = placed(Template(look=look), needed, cards, ruleset.game.chosen_places(ruleset))
    longest = max(
        sum(len(card.cells.get(key, "")) + 12 for key in template.text if card.cells.get(key))
        for card in cards
    )
    if template.picture and longest > 140:
        return template.model_copy(update={"picture_share": 40 if longest < 300 else 28})
    return template


def guessed(ruleset: "Ruleset", look: Look = "") -> Templates:
    """Returns a template for each sheet, and for each deck whose cards have other columns."""
    sheets, columns = (
        _grouped(ruleset.game.plain_cards(ruleset), "sheet"),
        columns_of_sheets(ruleset),
    )
    fronts: dict[str, Template] = {}
    backs: dict[str, Template] = {}
    for sheet, cards in sheets.items():
        alike: dict[tuple[Column, ...], list[PlainCard]] = {}
        for deck in _grouped(cards, "deck").values():
            # Pictures and texts give way by themselves, but a missing number would leave a gap.
            numbers = (each for each in unplaced(columns[sheet], deck) if each.role == "number")
            images = (
                each
                for each in columns[sheet][:1]
                if _are_images(unplaced(columns[sheet], deck), deck)
            )
            alike.setdefault((*numbers, *images), []).extend(deck)
        groups = list(alike.values()) if len(fronts) + len(alike) < MAX_TEMPLATES else [cards]
        for number, group in enumerate(groups):
            decks = list(_grouped(group, "deck"))
            when = f"sheet = {word(sheet)}" if fronts else ""
            name = sheet.capitalize() if len(sheets) > 1 else "Card"
            if groups[1:]:
                name = decks[0]
                when = " or ".join(f"deck = {word(deck)}" for deck in decks) if number else when
            front = _front(ruleset, columns[sheet], group, look)
            if (
                len(decks) == 1
                and len(sheets) == 1
                and not groups[1:]
                and not front.color
                and front.look in STYLES
            ):
                front = front.model_copy(update={"color": kind_column(columns[sheet], group)})
            # Those for a deck come before the one for their whole sheet.
            new = {
                name if name not in fronts else f"{name} {len(fronts)}": front.model_copy(
                    update={"when": when}
                )
            }
            fronts = new | fronts if number and len(sheets) > 1 else fronts | new
    looks = [each.look for each in fronts.values() if each.look != "plain"]
    if not looks:
        return Templates()
    backs["Back"] = Template(look=looks[0] if looks[0] in STYLES else "classic")
    return _completed(Templates(fronts=fronts, backs=backs), sheets, columns, columns)


def _completed(
    templates: Templates,
    sheets: Mapping[str, Sequence[PlainCard]],
    columns: Mapping[str, Sequence[Column]],
    new: Mapping[str, Sequence[Column]],
) -> Templates:
    """Adds the icons and backs that the new columns call for, and a colour for each new kind."""
    icons, colors, backs = dict(templates.icons), dict(templates.colors), dict(templates.backs)
    for sheet, cards in sheets.items():
        for column in new[sheet]:
            if column.role == "number" and (icon := _ICON_OF.get(own_column(column.heading))):
                icons.setdefault(column.key, icon)
            if column.role == "back":
                for name, back in backs.items():
                    if back.look in STYLES and column.key not in back.text:
                        own = {
                            "text": (*back.text, column.key),
                            "picture": (*back.picture, column.key),
                        }
                        backs[name] = back.model_copy(
                            update={key: each[:2] for key, each in own.items()}
                        )
        kinds = {each.color for each in templates.fronts.values()} & {
            each.key for each in columns[sheet] if each.role == "label"
        }
        for key in sorted(kinds):
            cells = list(dict.fromkeys(cells_in(key, cards)))
            for cell in (each for each in cells if not color_named(each) and len(each) <= 80):
                taken = {*map(color_named, [*cells, *colors.values()])}
                free = (name for name in _KIND_COLORS if color_named(name) not in taken)
                if cell.casefold() not in map(str.casefold, colors) and len(colors) < MAX_NAMED:
                    colors[cell] = next(free, "grey")
    return templates.model_copy(
        update={"icons": dict(list(icons.items())[:MAX_NAMED]), "colors": colors, "backs": backs}
    )


def suited(old: "Ruleset", new: "Ruleset") -> "Ruleset":
    """Returns `new`, which is `old` after an edit, with the templates that its list now needs.

    Templates that the same edit has changed are the designer's word, and stay as they are.
    """
    text = new.text(TEMPLATES)
    if TEMPLATES not in new.game.texts or text != old.text(TEMPLATES):
        return new
    before, after = old.game.plain_cards(old), new.game.plain_cards(new)
    if not text and not (card_size_of(new.settings) or _needs_template(old, new, before, after)):
        return new.changed(fixed) if (fixed := new.game.places_to_fix(old, new)) else new
    templates = _followed(read_templates(text), old, new, before, after) if text else guessed(new)
    if text and templates == read_templates(text):
        return new
    return replace(
        new, texts={**new.texts, TEMPLATES.name: TEMPLATES.checked(write_templates(templates))}
    )


def _needs_template(
    old: "Ruleset", new: "Ruleset", before: Sequence[PlainCard], after: Sequence[PlainCard]
) -> bool:
    """A plain deck stays plain through small edits, since it may lie printed on a table."""
    names, cells = (
        {card.face for card in before},
        {cell for card in before for cell in card.cells.values()},
    )
    if 2 * sum(card.face in names for card in after) < len(after):
        return True
    if new.text(COLUMNS) != old.text(COLUMNS):
        was, now = (
            _roles(columns_of_sheets(each), cards) for each, cards in ((old, before), (new, after))
        )
        if not now <= was:
            return True
    written = (card.cells.get("text", "") for card in after)
    return any(CODE.search(text) or _has_markup(text) for text in written if text not in cells)


def _has_markup(text: str) -> bool:
    spans = marked(text, icon_named).spans
    return "".join(span.text for span in spans) != text


def _roles(
    columns: Mapping[str, Sequence[Column]], cards: Sequence[PlainCard]
) -> set[tuple[str, str, str]]:
    """Returns the sheet, key and role of each column that a card fills."""
    return {
        (sheet, column.key, column.role)
        for sheet, own in _grouped(cards, "sheet").items()
        for column in columns[sheet]
        if cells_in(column.key, own)
    }


def _followed(
    templates: Templates,
    old: "Ruleset",
    new: "Ruleset",
    before: Sequence[PlainCard],
    after: Sequence[PlainCard],
) -> Templates:
    """Gives each look the columns that are new to its cards, and moves no other."""
    was, now = columns_of_sheets(old), columns_of_sheets(new)
    if _is_another_list(templates, before, after, _roles(was, before), _roles(now, after)):
        look = next(each.look for each in templates.fronts.values())
        fresh = guessed(new, look if look in STYLES and look != "classic" else "")
        return fresh.model_copy(update={"icons": fresh.icons | templates.icons})
    chosen, fronts = new.game.chosen_places(new), dict(templates.fronts)
    had, has = _by_template(templates, before), _by_template(templates, after)
    for (name, sheet), cards in has.items():
        if (template := fronts[name]).look not in (*STYLES, "picture"):
            continue
        needed = unplaced(now[sheet], cards)
        if chosen != old.game.chosen_places(old):
            fronts[name] = placed(_without(template, keys_in(template)), needed, cards, chosen)
            continue
        roles = {each.key: each.role for each in was.get(sheet, ())}
        known = {each.key for each in unplaced(was.get(sheet, ()), had.get((name, sheet), ()))}
        recast = [
            each.key
            for each in now[sheet]
            if each.key in keys_in(template)
            and roles.get(each.key, each.role) != each.role
            and new.text(COLUMNS) != old.text(COLUMNS)
        ]
        added = [
            each
            for each in needed
            if each.key in recast or each.key not in (*known, *keys_in(template))
        ]
        # A column that has gone leaves a gap, until another comes to take its place.
        gone = [
            key
            for key in keys_in(template)
            if added and key not in {each.key for each in now[sheet]}
        ]
        if added or recast:
            fronts[name] = placed(_without(template, [*gone, *recast]), added, cards, chosen)
    fresh_roles = _roles(now, after) - _roles(was, before)
    fresh_columns = {
        sheet: [c for c in each if (sheet, c.key, c.role) in fresh_roles]
        for sheet, each in now.items()
    }
    return _completed(
        templates.model_copy(update={"fronts": fronts}),
        _grouped(after, "sheet"),
        now,
        fresh_columns,
    )


def _is_another_list(
    templates: Templates,
    before: Sequence[PlainCard],
    after: Sequence[PlainCard],
    was: set[tuple[str, str, str]],
    now: set[tuple[str, str, str]],
) -> bool:
    """Says whether other cards with other columns have come, to templates with no work in them."""
    every = [*templates.fronts.values(), *templates.backs.values()]
    if not templates.fronts or any(each.boxes or each.size for each in every):
        return False
    names = {card.face for card in before}
    return not any(card.face in names for card in after) and 3 * len(was & now) < 2 * len(was | now)


def _by_template(
    templates: Templates, cards: Iterable[PlainCard]
) -> dict[tuple[str, str], list[PlainCard]]:
    groups: dict[tuple[str, str], list[PlainCard]] = {}
    for card in cards:
        cells = {"sheet": card.sheet, **card.cells, "deck": card.deck}
        if name := chosen_template(
            templates.fronts,
            lambda key, cells=cells: cells.get(key) or cells.get(own_column(key), ""),
            card,
        ):
            groups.setdefault((name, card.sheet), []).append(card)
    return groups


def _without(template: Template, keys: Sequence[str]) -> Template:
    """Takes columns out. A number leaves its place empty, and the others close up."""
    places: dict[str, object] = {
        name: "" for name in ("title", "color") if getattr(template, name) in keys
    }
    for name in LISTS:
        kept = tuple("" if key in keys else key for key in getattr(template, name))
        places[name] = (
            kept if name in ("corners", "numbers") and any(kept) else tuple(filter(None, kept))
        )
    return template.model_copy(update=places)
