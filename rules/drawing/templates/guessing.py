"""Guesses a list's first templates."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules.drawing.art import file_of, glyph, picture_id
from rules.drawing.plain_cards import PlainCard
from rules.drawing.templates.colors import color_named
from rules.drawing.templates.conditions import word
from rules.drawing.templates.model import MAX_NAMED, MAX_TEMPLATES, Look, Template, Templates
from rules.drawing.templates.placing import (
    cells_in,
    columns_of_sheets,
    kind_column,
    placed,
    unplaced,
)
from rules.drawing.templates.styles import STYLES
from rules.sheets.columns import Column
from rules.sheets.headers import own_column

if TYPE_CHECKING:
    from rules.rulesets import Ruleset

# Only headings whose icon can mislead nobody. A cost may be paid in anything.
_ICONS = {
    "❤️": "health hp life hit_points hitpoints leben vie vida vita здоровье 体力 生命 체력",
    "⚔️": "attack atk angriff attaque ataque attacco атака 攻撃 攻撃力 攻击 공격력",
    "🛡️": "defense defence def armor armour shield verteidigung défense defensa defesa защита 防御",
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
# The picture's share of a card whose longest text has more characters than this.
_PICTURE_SHARES = {300: 28, 140: 40}
_MAX_BACK_COLUMNS = 2


@dataclass(frozen=True)
class CardList:
    """Some cards of one sheet."""

    columns: Sequence[Column]
    cards: Sequence[PlainCard]

    @property
    def needed(self) -> list[Column]:
        return unplaced(self.columns, self.cards)

    @property
    def numbers(self) -> list[str]:
        return [column.key for column in self.needed if column.role == "number"]

    @property
    def decks(self) -> list[str]:
        return list(dict.fromkeys(card.deck for card in self.cards))

    def of_decks(self, decks: Sequence[str]) -> "CardList":
        return CardList(self.columns, [card for card in self.cards if card.deck in decks])


def lists_of(ruleset: "Ruleset") -> dict[str, CardList]:
    """Returns each sheet that has cards in play."""
    columns, cards = columns_of_sheets(ruleset), dict[str, list[PlainCard]]()
    for card in ruleset.once(ruleset.game.plain_cards):
        cards.setdefault(card.sheet, []).append(card)
    return {sheet: CardList(columns[sheet], cards[sheet]) for sheet in cards}


def guessed(ruleset: "Ruleset", look: Look = "") -> Templates:
    """Returns a template for each sheet, and for each of its decks that has other numbers."""
    lists, chosen = lists_of(ruleset), ruleset.game.chosen_places(ruleset)
    has_one_deck = len({deck for each in lists.values() for deck in each.decks}) == 1
    fronts: dict[str, Template] = {}
    for name, when, group in _groups(lists):
        front = guessed_front(group, look, chosen, has_one_deck)
        name = f"{name} {len(fronts) + 1}" if name in fronts else name
        fronts[name] = front.model_copy(update={"when": when})
    looks = [each.look for each in fronts.values() if each.look != "plain"]
    if not looks:
        return Templates()
    back = Template(look=looks[0] if looks[0] in STYLES else "classic")
    every = [column for each in lists.values() for column in each.columns]
    return completed(Templates(fronts=fronts, backs={"Back": back}), lists, every)


def _groups(lists: Mapping[str, CardList]) -> Iterator[tuple[str, str, CardList]]:
    """Yields the name, the `when` and the cards of each template. The first is for any others."""
    for number, (sheet, whole) in enumerate(lists.items()):
        of_sheet = f"sheet = {word(sheet)}" if number else ""
        # Pictures and texts give way by themselves, but a missing number would leave a gap.
        alike: dict[tuple[object, ...], list[str]] = {}
        for deck in whole.decks:
            own = whole.of_decks([deck])
            alike.setdefault((_are_images(own), *own.numbers), []).append(deck)
        if len(alike) == 1 or len(lists) > 1 or len(alike) > MAX_TEMPLATES:
            yield sheet.capitalize() if len(lists) > 1 else "Card", of_sheet, whole
            continue
        for place, decks in enumerate(alike.values()):
            when = " or ".join(f"deck = {word(deck)}" for deck in decks) if place else ""
            yield decks[0], when, whole.of_decks(decks)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


def _are_images(group: CardList) -> bool:
    """Says whether these cards are finished images: files, and at most those files' names."""
    others = [column for column in group.needed if column.role != "name"]
    if [column.role for column in others] != ["art"]:
        return False

    def is_image(card: PlainCard) -> bool:
        file = card.cells.get(others[0].key, "")
        named = all(_letters(name) in _letters(file_of(file)) for name in cells_in("name", [card]))
        return named and bool(picture_id(file) or ("." in file and not glyph(file)))

    return all(map(is_image, group.cards))


def guessed_front(
    group: CardList, look: Look, chosen: Mapping[str, str], has_one_deck: bool
) -> Template:
    if not look and 2 * sum(bool(card.drawn) for card in group.cards) > len(group.cards):
        return Template(look="plain")
    look = look or ("picture" if _are_images(group) else "classic")
    front = placed(Template(look=look), group.needed, group.cards, chosen)
    more: dict[str, object] = {}
    if look in STYLES and has_one_deck and not front.color:
        more["color"] = kind_column(group.columns, group.cards)
    elif look in STYLES and not (has_one_deck or front.subtitle or "subtitle" in chosen):
        # Colour alone would not tell everyone which deck a card goes back to.
        more["subtitle"] = ("deck",)
    lengths = (sum(len(card.cells.get(key, "")) for key in front.text) for card in group.cards)
    longest = max(lengths) + 12 * len(front.text[1:])
    if front.picture and (past := [most for most in _PICTURE_SHARES if longest > most]):
        more["picture_share"] = _PICTURE_SHARES[max(past)]
    return front.model_copy(update=more)


def completed(
    templates: Templates, lists: Mapping[str, CardList], new: Sequence[Column]
) -> Templates:
    """Adds the icons and backs that these new columns call for, and a colour for each new kind."""
    icons, backs = dict(templates.icons), dict(templates.backs)
    for column in new:
        icon = column.role == "number" and _ICON_OF.get(own_column(column.heading))
        if icon and len(icons) < MAX_NAMED:
            icons.setdefault(column.key, icon)
        if column.role == "back":
            backs = {name: _with_own_back(back, column.key) for name, back in backs.items()}
    colors, coloring = dict(templates.colors), {each.color for each in templates.fronts.values()}
    for each in lists.values():
        for column in each.columns:
            kinds = list(dict.fromkeys(cells_in(column.key, each.cards)))
            # "Colourless" among real colours is left the deck's.
            are_names = column.role == "color" and not any(map(color_named, kinds))
            if column.key in coloring and (column.role == "label" or are_names):
                _add_colors(colors, kinds)
    return templates.model_copy(update={"icons": icons, "colors": colors, "backs": backs})


def _with_own_back(back: Template, key: str) -> Template:
    if back.look not in STYLES or key in back.text:
        return back
    places = {name: (*getattr(back, name), key)[:_MAX_BACK_COLUMNS] for name in ("text", "picture")}
    return back.model_copy(update=places)


def _add_colors(colors: dict[str, str], kinds: Sequence[str]) -> None:
    taken = {*map(color_named, [*kinds, *colors.values()])}
    free = (name for name in _KIND_COLORS if color_named(name) not in taken)
    for kind in kinds:
        is_new = not color_named(kind) and kind.casefold() not in map(str.casefold, colors)
        if is_new and len(kind) <= 80 and len(colors) < MAX_NAMED and (color := next(free, "")):
            colors[kind] = color
