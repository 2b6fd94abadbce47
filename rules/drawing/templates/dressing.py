"""Gives each card its templates: the faces that take the place of its plain ones."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import TYPE_CHECKING

from rules.drawing.art import plain_faces
from rules.drawing.faces import Color, Face
from rules.drawing.files import FILES
from rules.drawing.piece_faces import CUTS, SIZES
from rules.drawing.plain_cards import PlainCard
from rules.drawing.plain_faces import deck_color
from rules.drawing.sizes import Size, card_size_of, size_named
from rules.drawing.templates.cells import Cells, Supplies
from rules.drawing.templates.colors import color_named
from rules.drawing.templates.conditions import Test, narrowed, passes
from rules.drawing.templates.guessing import guessed
from rules.drawing.templates.looks import boxes_of
from rules.drawing.templates.model import Template, TemplateBox, Templates
from rules.drawing.templates.placing import chosen_template, columns_of_sheets
from rules.drawing.templates.sides import Side
from rules.drawing.templates.text import TEMPLATES, read_templates
from rules.fields import as_text
from rules.sheets.columns import Column
from rules.sheets.sheet import face_key, row_keys

if TYPE_CHECKING:
    from rules.rulesets import Ruleset

_PLAIN = Template(look="plain")
_DECK_COLORS = [*map(deck_color, range(8)), "#8a7a12", "#3d4a5c", "#1e3468", "#721f2b"]


@dataclass(frozen=True)
class Dressed:
    ruleset: "Ruleset"
    reader: Cells
    front: Side
    # None if it keeps its plain back.
    rear: Side | None
    # The face key of its back.
    back: str

    @property
    def template(self) -> str:
        return self.front.name

    @property
    def back_template(self) -> str:
        return self.rear.name if self.rear else ""

    @property
    def size(self) -> Size:
        return self.front.size

    @property
    def columns(self) -> list[Column]:
        return list(self.reader.supplies.columns)

    @property
    def cells(self) -> dict[str, str]:
        return self.reader.values

    @cached_property
    def back_inputs(self) -> tuple[object, ...]:
        """All that its back is made from. Cards for which this is equal have one back."""
        read = self.rear.read if self.rear else ()
        return id(self.rear), self.reader.card.deck, *map(self.reader.filled_cell, read)

    def boxes(self) -> tuple[TemplateBox, ...]:
        return self.front.boxes

    def _plain(self, key: str) -> Face:
        return next(face for face in plain_faces(self.ruleset) if face.key == key)

    def _on(self, plain: Face, side: Side) -> Face:
        under = plain.shapes if side.template.look == "plain" else ()
        shapes = (*under, *side.shapes(self.reader))
        return replace(
            plain, shapes=shapes, size=side.size.pixels, cut=side.size.cut, zoom=side.size.zoom
        )

    def face(self, plain: Face | None = None) -> Face:
        """Returns its front. Pass the plain one if you have it, which saves a search."""
        return replace(
            self._on(plain or self._plain(self.reader.card.face), self.front), back=self.back
        )

    def back_face(self, plain: Face | None = None) -> Face:
        plain = plain or self._plain(self.reader.card.back)
        return replace(self._on(plain, self.rear), key=self.back) if self.rear else plain


def templates_of(ruleset: "Ruleset") -> Templates:
    """The plain face has one size, so a version with another and no templates gets a guess."""
    if text := ruleset.text(TEMPLATES):
        return read_templates(text)
    return guessed(ruleset) if card_size_of(ruleset.settings) else Templates()


def _size(template: Template, card: PlainCard, card_size: str) -> Size:
    named = template.size or card_size * (card.shape == "card")
    if named and template.look != "plain":
        return size_named(named)
    return Size(*SIZES[card.shape], CUTS[card.shape])


def _deck_colors(templates: Templates, cards: Iterable[PlainCard]) -> dict[str, Color]:
    """A deck called "Red" or "Red team" is red, and no other deck is."""
    own = {name.casefold(): color_named(paint) for name, paint in templates.colors.items()}
    named = {
        deck: own.get(deck.casefold())
        or next(filter(None, map(color_named, [deck, *deck.split()])), "")
        for deck in dict.fromkeys(card.deck for card in cards)
    }
    free = [color for color in _DECK_COLORS if color not in named.values()] or _DECK_COLORS
    others = [deck for deck, color in named.items() if not color]
    return named | {deck: free[number % len(free)] for number, deck in enumerate(others)}


@dataclass(frozen=True)
class Dresser:
    """Dresses a ruleset's cards. `replace` gives one with other templates, and reads no rows."""

    ruleset: "Ruleset"
    cards: list[PlainCard]
    columns: dict[str, list[Column]]
    templates: Templates
    card_size: str

    @classmethod
    def of(cls, ruleset: "Ruleset") -> "Dresser":
        cards, size = ruleset.once(ruleset.game.plain_cards), card_size_of(ruleset.settings)
        return cls(ruleset, cards, columns_of_sheets(ruleset), templates_of(ruleset), size)

    @cached_property
    def _supplies(self) -> dict[str, Supplies]:
        settings = {name: as_text(value) for name, value in self.ruleset.settings}
        files, colors = self.ruleset.text(FILES), _deck_colors(self.templates, self.cards)
        return {
            sheet: Supplies(self.templates, files, settings, columns, colors)
            for sheet, columns in self.columns.items()
        }

    @cached_property
    def _sides(self) -> dict[tuple[object, ...], Side]:
        return {}

    def _side(self, name: str, template: Template, size: Size, sheet: str, back: bool) -> Side:
        if (key := (name, template.look, size, sheet, back)) not in self._sides:
            boxes = boxes_of(template, size, self.columns[sheet], back)
            self._sides[key] = Side(name, template, size, boxes)
        return self._sides[key]

    def taken_by(self, card: PlainCard) -> tuple[str, str]:
        """Returns the names of the front and the back that a card takes. "" is none."""
        cell_of = Cells(card, self._supplies[card.sheet]).cell
        fronts, backs = self.templates.fronts, self.templates.backs
        return chosen_template(fronts, cell_of, card), chosen_template(backs, cell_of, card)

    def dress(self, card: PlainCard, front_name: str = "", back_name: str = "") -> Dressed | None:
        """Dresses a card in the named templates, or else in those that it takes.

        Its `back` is still the plain key: only `dressed` can tell which backs are alike.
        """
        fronts, backs = self.templates.fronts, self.templates.backs
        cells = Cells(card, self._supplies[card.sheet])
        front_name = front_name or chosen_template(fronts, cells.cell, card)
        back_name = back_name or chosen_template(backs, cells.cell, card)
        if not (front_name or back_name):
            return None
        front = fronts.get(front_name, _PLAIN)
        size = _size(front, card, self.card_size)
        back = backs.get(back_name) or Template(look=front.look or "classic")
        if back.look == "plain" and size != _size(_PLAIN, card, ""):
            back = back.model_copy(update={"look": "classic"})
        rear = None if back == _PLAIN else self._side(back_name, back, size, card.sheet, True)
        side = self._side(front_name, front, size, card.sheet, False)
        return Dressed(self.ruleset, cells, side, rear, card.back)


def is_dressed(ruleset: "Ruleset") -> bool:
    return bool(ruleset.text(TEMPLATES) or card_size_of(ruleset.settings))


def dressed(ruleset: "Ruleset") -> dict[str, Dressed]:
    """Returns each card that takes a template, by its face key."""
    if not is_dressed(ruleset):
        return {}
    dresser = Dresser.of(ruleset)
    found = {card.face: each for card in dresser.cards if (each := dresser.dress(card))}
    return _with_back_keys(found, dresser.cards)


def dressed_row(ruleset: "Ruleset", sheet: str, place: int) -> Face | None:
    """Returns a row's front and builds no other, or None if that takes the game's own drawing."""
    rows = ruleset.sheets.get(sheet, ())
    if place >= len(rows) or not ruleset.text(TEMPLATES):
        return None
    key, dresser = face_key(sheet, row_keys(row.name for row in rows)[place]), Dresser.of(ruleset)
    found = next((dresser.dress(card) for card in dresser.cards if card.face == key), None)
    if not found or found.front.template.look == "plain":
        return None
    return found.face(Face(key, rows[place].name, 1))


def _with_back_keys(found: dict[str, Dressed], cards: list[PlainCard]) -> dict[str, Dressed]:
    """Keys backs by their looks, as a key must tell a player no more than the picture does.

    A deck keeps its back's key if all its cards still have one back, which no other deck has.
    """
    hashes: dict[tuple[object, ...], str] = {}

    def looks(card: PlainCard) -> str:
        if not ((each := found.get(card.face)) and (rear := each.rear)):
            return ""
        if (key := each.back_inputs) not in hashes:
            shapes = rear.shapes(each.reader)
            plain = card.back * (rear.template.look == "plain")
            hashes[key] = hashlib.sha256(ascii((rear.size, shapes, plain)).encode()).hexdigest()[
                :12
            ]
        return hashes[key]

    by_face = {card.face: looks(card) for card in cards}
    by_deck: dict[str, set[str]] = {}
    by_looks: dict[str, set[str]] = {}
    for card in cards:
        by_deck.setdefault(card.back, set()).add(by_face[card.face])
        by_looks.setdefault(by_face[card.face], set()).add(card.back)
    return {
        key: replace(each, back=f"back {by_face[key]}")
        if by_face[key] and len(by_deck[each.back]) + len(by_looks[by_face[key]]) > 2
        else each
        for key, each in found.items()
    }


def spelt_out(side: Side, cards: Iterable[Dressed]) -> tuple[TemplateBox, ...]:
    """Returns a template's boxes for editing by hand, which draw these cards just as it does.

    A look has boxes for every mix of picture, text and numbers. What these cards all have, or all
    lack, is no longer asked. So any later card is laid out as one of them, and loses no words.
    """
    readers, own = [card.reader for card in cards], len(side.template.boxes)

    @cache
    def outcome(test: Test) -> bool | None:
        outcomes = {passes(test, reader.cell) for reader in readers}
        return outcomes.pop() if len(outcomes) == 1 else None

    whens = [(box, narrowed(box.when, outcome)) for box in side.boxes[: len(side.boxes) - own]]
    boxes = (box.model_copy(update={"when": when}) for box, when in whens if when is not None)
    return (*boxes, *side.template.boxes)
