"""What a view says of a card that a template draws, and what templates mean for play.

They mean nothing for it, but for one thing: players tell hidden cards apart by their backs.
"""

import hashlib
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from rules.drawing.art import GLYPH
from rules.drawing.faces import DPI
from rules.drawing.sizes import CARD_SIZE, Size, card_size_of
from rules.drawing.templates.cells import CODE, Cells
from rules.drawing.templates.conditions import holds
from rules.drawing.templates.dressing import Dressed, dressed
from rules.drawing.templates.model import TemplateBox
from rules.drawing.templates.sides import Side
from rules.drawing.templates.slots import CARD_TEXTS
from rules.sheets.headers import own_column

if TYPE_CHECKING:
    from rules.rulesets import Ruleset

Shown = dict[str, Any]
# What fits beneath a small card.
MAX_FIGURES, LONGEST_FIGURE, LONGEST_OPENING = 6, 5, 100
# More than this on a back is a rule to read, though the whole deck has it.
_LONGEST_TITLE = 30
# The least height of type on a screen.
READABLE_PIXELS = 8
# With these, a browser would draw the plain face over the designer's own.
_PLAIN_ONLY = ("figures", "icon", "art", "index", "has_text")


@dataclass(frozen=True)
class Sides:
    """The fields that a template gives a view's card."""

    # None if it keeps the plain front.
    up: Shown | None
    down: Shown
    # The words of each own column that its front prints, by heading. None on the plain face.
    cells: dict[str, str] | None
    # What its front says of its back: the key, and the words of one that is a second face.
    behind: Shown

    def front(self, plain: Mapping[str, Any]) -> Shown:
        if self.up is None:
            return {**plain, **self.behind}
        kept = {name: value for name, value in plain.items() if name not in _PLAIN_ONLY}
        return kept | self.up | self.behind | {"lines": self.up.get("lines", plain["lines"])}

    def back(self, plain: Mapping[str, Any]) -> Shown:
        return {**plain, **self.down}


def sides_of(ruleset: "Ruleset") -> dict[str, Sides]:
    """Returns the sides of each card that takes a template, by its face key."""
    cards = dressed(ruleset)
    by_deck: dict[str, Counter[str]] = {}
    for card in ruleset.once(ruleset.game.plain_cards) if cards else ():
        back = cards[card.face].back if card.face in cards else card.back
        by_deck.setdefault(card.back, Counter())[back] += 1
    mixed = {back for deck in by_deck.values() if len(deck) > 1 for back in deck}
    rare = {back for deck in by_deck.values() for back in deck if 2 * deck[back] <= deck.total()}
    # Backs with one key must read alike, so the first card speaks for them all.
    backs: dict[str, Shown] = {}
    for each in cards.values():
        if each.back not in backs:
            backs[each.back] = _down(each, each.back in mixed, each.back in rare)
    return {key: _sides(each, backs[each.back]) for key, each in cards.items()}


def _outline(size: Size) -> Shown:
    millimetres = [round(side, 1) for side in size.millimetres]
    return {"size": millimetres} | ({"cut": size.cut} if size.cut else {})


def _worded(side: Side, reader: Cells) -> list[TemplateBox]:
    """Lists the boxes that write on this card."""
    shows = cache(lambda when: holds(when, reader.cell))
    return [box for box in side.boxes if box.kind in ("text", "number") and shows(box.when)]


def _down(card: Dressed, is_mixed: bool, is_rare: bool) -> Shown:
    """A back that is worth reading gets a `reverse`, and so room of its own in a rival's hand."""
    shown: Shown = {"back": card.back}
    if not card.rear:
        return shown
    reader, boxes = card.reader, _worded(card.rear, card.reader)
    words = list(filter(None, (reader.words(box.shows) for box in boxes)))
    cells = [reader.words(f"{{{key}}}") for key in _keys(boxes, reader) - {"deck", "sheet"}]
    is_telling = any(cells) if is_mixed else any(len(each) > _LONGEST_TITLE for each in cells)
    return shown | _outline(card.rear.size) | ({"reverse": words} if is_rare or is_telling else {})


def _sides(card: Dressed, down: Shown) -> Sides:
    reader, template = card.reader, card.front.template
    has_own = any(each.role == "back" and reader.cell(each.key) for each in card.columns)
    behind = {name: down[name] for name in ("back", "reverse")[: 1 + has_own] if name in down}
    if template.look == "plain" and not template.boxes:
        return Sides(None, down, None, behind)
    boxes = _worded(card.front, reader)
    # A box of the designer's own that has words around its columns is read out whole.
    own = {*map(id, template.boxes)}
    sentences = {
        id(box): box.shows
        for box in boxes
        if box.kind == "text" and id(box) in own and _has_own_words(box.shows)
    }
    printed = _keys(boxes, reader)
    alone = _keys((box for box in boxes if id(box) not in sentences), reader)
    lines, cells, texts = list[str](), dict[str, str](), list[str]()
    for column in card.columns:
        if column.key in printed and column.role not in ("name", "art"):
            if not (words := reader.words(f"{{{column.key}}}")):
                continue
            texts += [words] * (column.role == "text")
            cells |= {} if column.key == "text" else {column.heading: words}
            bare = column.key == "text" or column.role == "tick"
            lines += [words if bare else f"{column.heading}: {words}"] * (column.key in alone)
    lines += filter(None, map(reader.words, sentences.values()))
    up = {**_outline(card.size), "color": reader.color(template.color or "color")}
    if template.look != "plain":
        up["lines"] = lines
    if figures := _figures(boxes, card):
        up["figures"] = figures
    if texts and not reader.cell("name"):
        up["opening"] = texts[0][:LONGEST_OPENING]
    if legible := _legible(boxes, card):
        up["legible"] = legible
    return Sides(up, down, None if template.look == "plain" else cells, behind)


def _legible(boxes: list[TemplateBox], card: Dressed) -> int:
    """Returns how many pixels wide a screen must draw it, for its name and numbers to be read."""
    reader = card.reader
    main = {"name"} if reader.cell("name") else {c.key for c in card.columns if c.role == "text"}
    sizes = [box.size for box in boxes if _keys([box], reader) & main]
    if not sizes:
        return 0
    # A long text shrinks to fit its box, so even large type is not trusted very far.
    points = min(max(sizes), *(box.size for box in boxes if box.kind == "number"), 20)
    return round(card.size.width / DPI * 72 / points * READABLE_PIXELS)


def _has_own_words(shows: str) -> bool:
    return any(map(str.isalpha, CODE.sub("", shows)))


@lru_cache(256)
def _names(shows: str) -> tuple[str, ...]:
    return tuple(map(own_column, CODE.findall(shows)))


def _keys(boxes: Iterable[TemplateBox], reader: Cells) -> set[str]:
    return {reader.supplies.keys.get(name, name) for box in boxes for name in _names(box.shows)}


def _figures(boxes: list[TemplateBox], card: Dressed) -> list[Shown]:
    """Lists its numbers. One may be drawn twice, as in the corners of a playing card."""
    reader, found = card.reader, dict[str, Shown]()
    for box in (box for box in boxes if box.kind == "number"):
        if 0 < len(value := reader.words(box.shows)) <= LONGEST_FIGURE:
            keys = _keys([box], reader)
            column = next((each for each in card.columns if each.key in keys), None)
            label = reader.words(box.label) or (column.heading if column else "")
            icon = reader.supplies.own_icon(column.key) if column else ""
            icon = "" if box.icon == "none" else reader.picture(box.icon) if box.icon else icon
            emoji = {"icon": icon} if icon and not GLYPH.fullmatch(icon) else {}
            found.setdefault(box.shows, {"label": label, "value": value, **emoji})
    return list(found.values())[:MAX_FIGURES]


def undressed(ruleset: "Ruleset") -> "Ruleset":
    """Returns the ruleset without what only decides how its cards look."""
    filled = {slot.name: "" for slot in CARD_TEXTS if ruleset.text(slot)}
    if card_size_of(ruleset.settings):
        ruleset = replace(ruleset, settings=ruleset.settings.model_copy(update={CARD_SIZE: ""}))
    return replace(ruleset, texts={**ruleset.texts, **filled}) if filled else ruleset


def _alike(backs: Iterable[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(back, len(numbers)) for back in backs]


def play_fingerprint(ruleset: "Ruleset") -> str:
    """Returns a hash of all that play depends on. With no templates, it is the `fingerprint`."""
    plain, cards = undressed(ruleset).fingerprint, dressed(ruleset)
    every = ruleset.once(ruleset.game.plain_cards) if cards else []
    alike = _alike(cards[card.face].back if card.face in cards else card.back for card in every)
    if alike == _alike(card.back for card in every):
        return plain
    return hashlib.sha256(f"{plain} {alike}".encode()).hexdigest()
