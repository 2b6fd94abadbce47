"""One card in one template, and the other faces that the card editor shows with it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any, Literal, cast

from frontend.designs.decks import Deck
from rules.drawing.faces import Face
from rules.drawing.plain_cards import PlainCard
from rules.drawing.templates.conditions import holds, tests_of
from rules.drawing.templates.dressing import Dressed, Dresser, spelt_out
from rules.drawing.templates.looks import LOOKS
from rules.drawing.templates.model import Look, Template, TemplateBox, Templates
from rules.drawing.templates.placing import keys_in

STAGE = "stage"
MAX_IMAGES = 60
_PLAIN = Templates(fronts={"Plain": Template(look="plain")})


class Proofs:
    """The card is the one that was asked for, unless only others take that template."""

    def __init__(self, deck: Deck, templates: Templates, back: bool, name: str, key: str) -> None:
        self.deck, self.back = deck, back
        self.side: Literal["fronts", "backs"] = "backs" if back else "fronts"
        self.dresser = replace(deck.dresser, templates=templates)
        self.cards = {card.face: card for card in self.dresser.cards}
        self.takes = {key: self.dresser.taken_by(card) for key, card in self.cards.items()}
        key = key if key in self.cards else next(iter(self.cards))
        self.name = name if name in getattr(templates, self.side) else self.takes[key][back]
        takers = (each for each in (key, *self.cards) if self.takes[each][back] == self.name)
        self.card = self.cards[next(takers, key)]
        self.template: Template | None = getattr(templates, self.side).get(self.name)

    def _dress(self, dresser: Dresser, card: PlainCard, name: str = "") -> Dressed:
        names = ("", name) if self.back else (name, "")
        dressed = dresser.dress(card, *names)
        return cast(Dressed, dressed or replace(dresser, templates=_PLAIN).dress(card, "Plain"))

    @cached_property
    def dressed(self) -> Dressed:
        return self._dress(self.dresser, self.card, self.name)

    @cached_property
    def _guessed(self) -> str:
        return replace(self.dresser, templates=self.deck.guess).taken_by(self.card)[0]

    def _boxes(self) -> tuple[TemplateBox, ...]:
        side = self.dressed.rear if self.back else self.dressed.front
        if not (side and self.template and self.template.look):
            return self.template.boxes if self.template else ()
        taking = [key for key, names in self.takes.items() if names[self.back] == self.name]
        cards = (self.cards[key] for key in taking or self.cards)
        return spelt_out(side, (self._dress(self.dresser, card, self.name) for card in cards))

    def view(self, in_gallery: bool) -> dict[str, Any]:
        boxes, own = self._boxes(), self.template or Template()
        cell_of, size = self.dressed.reader.cell, self.dressed.size
        whens = dict.fromkeys([own.when, *(box.when for box in boxes)])
        return {
            "card": self.card.face,
            "template": self.name,
            "width": size.millimetres[0],
            "height": size.millimetres[1],
            "cut": size.cut,
            "guessed": self._guessed if in_gallery else "",
            "look_boxes": [
                box.model_dump(exclude_defaults=True)
                for box in boxes[: len(boxes) - len(own.boxes)]
            ],
            "unmet": [when for when in whens if not holds(when, cell_of)],
            "conditions": [(when, tests_of(when)) for when in whens if when],
        }

    def _in_look(self, look: Look) -> Dressed:
        """Dresses the card as choosing this look would: see gallery.js."""
        templates = self.dresser.templates if self.dresser.templates.fronts else self.deck.guess
        own = self.template or Template()
        if not (self.back or keys_in(own)):
            own = self.deck.guess.fronts.get(self._guessed, own).model_copy(
                update={"size": own.size, "boxes": own.boxes, "look": own.look}
            )
        tried = own.model_copy(update={"look": look, "boxes": own.boxes if own.look else ()})
        templates = templates.model_copy(update={self.side: {look: tried}})
        return self._dress(replace(self.dresser, templates=templates), self.card, look)

    def _plain_key(self, dressed: Dressed) -> str:
        """Returns the key of the game's own face, if that shows under the boxes."""
        side, card = dressed.rear if self.back else dressed.front, dressed.reader.card
        if side and side.template.look != "plain":
            return ""
        return card.back if self.back else card.face

    def faces(self, wanted: Iterable[str]) -> Iterator[tuple[str, Face]]:
        """Yields the faces of the images "stage", "card KEY" and "look NAME"."""
        every = {}
        for image in list(wanted)[:MAX_IMAGES]:
            kind, _, name = image.partition(" ")
            if image == STAGE:
                every[image] = self.dressed
            elif kind == "card" and name in self.cards:
                every[image] = self._dress(self.dresser, self.cards[name])
            elif kind == "look" and name in LOOKS:
                every[image] = self._in_look(name)
        plain = self.deck.plain(filter(None, map(self._plain_key, every.values())))
        for image, dressed in every.items():
            title = "the back" if self.back else dressed.reader.card.cells["name"]
            under = plain.get(self._plain_key(dressed)) or Face("", title, 1)
            yield image, dressed.back_face(under) if self.back else dressed.face(under)
