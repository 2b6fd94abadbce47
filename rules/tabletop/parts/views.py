"""Describes each part as one viewer sees it, with the hidden cards that they know."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from rules.engine.state import REFEREE, who
from rules.tabletop.parts.basic import Counter, Die, Grid, Part
from rules.tabletop.parts.boards import Board
from rules.tabletop.parts.cards import Card, Marker, Piece, card_back, card_number
from rules.tabletop.parts.taps import part_name, spot_name
from rules.tabletop.parts.zones import Zone

if TYPE_CHECKING:
    from rules.tabletop.parts.tabletop import Tabletop

Shown = dict[str, Any]


class Onlooker:
    def __init__(self, game: "Tabletop", viewer: int) -> None:
        self._game, self._viewer = game, viewer
        self._knowledge = game.knowledge if game.shows_known() else None
        # The cards that the viewer is sure of, with a bit for each.
        self._known = self._knowledge.known(viewer) if self._knowledge else 0

    def part(self, part: Part) -> Shown:
        shown: Shown = {"piece": part_name(part._number), "name": part.name, "owner": part.owner}
        if part._number in self._game.layout:
            shown["line"], shown["place"] = self._game.layout[part._number]
        if isinstance(part, Zone):
            return shown | {"kind": part._kind, "count": len(part)} | self._zone(part)
        if isinstance(part, Board):
            return shown | self._board(part)
        if isinstance(part, Grid):
            cells = [self._cell(value) for value in part._cells]
            return shown | {"kind": "grid", "width": part.width, "cells": cells}
        if isinstance(part, Die):
            return shown | {"kind": "die", "value": part.value, "rolls": part._rolls}
        assert isinstance(part, Counter)
        return shown | {"kind": "counter", "value": self._cell(part.value)}

    def _cell(self, value: Any) -> Any:
        if isinstance(value, Card | Marker):
            return dict(value._shown)
        seats = [seat for seat in range(self._game.players) if value == who(seat)]
        return {"seat": seats[0]} if seats else value

    def _zone(self, zone: Zone) -> Shown:
        cards = zone._cards
        if zone._shows(self._viewer):
            faces = self._marked(zone, cards, [dict(card._shown) for card in cards])
            return {"cards": faces} | ({"kind": "pile", "bag": True} if zone._kind == "bag" else {})
        if zone._kind == "bag":
            return {"kind": "pile", "bag": True, "cards": []}
        if zone._kind == "hand":
            return {"cards": self._hand(cards)}
        if zone._kind == "row":
            return {"cards": self._marked(zone, cards, list(map(self._hidden, cards)))}
        top = self._marked(zone, cards[-1:], list(map(_back, cards[-1:])))
        known = [
            self._hidden(card) | {"depth": depth}
            for depth, card in enumerate(reversed(cards) if self._known else ())
            if self._known >> card._number & 1
        ]
        return {"cards": top} | ({"known": known} if known else {})

    def _hand(self, cards: list[Card]) -> list[Shown]:
        """Lists the cards that the viewer remembers, and then the others' backs."""
        # The hand's own order could tell more than its backs do.
        backs, faces = [_back(card) for card in sorted(cards, key=card_back)], []
        if self._knowledge:
            kit, numbers = self._game.kit, list(map(card_number, cards))
            sure = [number for number in numbers if self._known >> number & 1]
            for kind in self._knowledge.remembered(self._viewer, numbers):
                copies = kit.catalog.copies_of[kind]
                followed = bool(sure and copies >> sure[0] & 1)
                card = kit.cards[sure.pop(0) if followed else kind]
                faces.append(card._shown | {"known": True})
                backs.remove(_back(card))
                if not followed and copies.bit_count() > 1:
                    # The viewer cannot tell which of the copies it is.
                    del faces[-1]["piece"]
        return faces + backs

    def _board(self, board: Board) -> Shown:
        pieces, cards = board._held(), []
        for piece in pieces:
            _, y, x, turn, down = board._lying[piece]
            card = self._hidden(piece) if down and self._viewer != REFEREE else piece._shown
            how = {"turn": turn, "down": down}
            cards.append(card | {"x": x, "y": y} | {key: on for key, on in how.items() if on})
        face = {"face": board._face} if board._face else {}
        contents = {"count": len(cards), "cards": self._marked(board, pieces, cards)}
        return board._plan.shown() | face | {"spots": f"spot-{board._number}"} | contents

    def _hidden(self, card: Card) -> Shown:
        return card._shown | {"known": True} if self._known >> card._number & 1 else _back(card)

    def _marked(self, part: Part, pieces: Sequence[Piece], cards: list[Shown]) -> list[Shown]:
        """Adds their tokens, turns and hosts to the descriptions of a part's pieces."""
        for piece, card in zip(pieces if self._game.marks else (), cards, strict=False):
            if marks := self._game.marks.get(piece):
                if marks.tokens:
                    card["tokens"] = [{"name": name, "count": n} for name, n in marks.tokens]
                if marks.turn:
                    card["turn"] = marks.turn
                if marks.host is not None:
                    place = pieces.index(marks.host)
                    # An unknown card is named after where it lies.
                    name = spot_name(part._number, place)
                    name = f"down-{part._number}-{place}" if isinstance(part, Board) else name
                    card["on"] = cards[place].setdefault("piece", name)
        return cards


def _back(card: Card) -> Shown:
    return dict(card._down)
