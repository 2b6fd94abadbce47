"""Builds a viewer's view of the tabletop, in the form that the plain board draws."""

from typing import TYPE_CHECKING, Any

from rules.engine.state import REFEREE
from rules.tabletop.parts.boards import Board
from rules.tabletop.parts.cards import Card
from rules.tabletop.parts.moves import cards_in
from rules.tabletop.parts.views import Onlooker, Shown
from rules.tabletop.parts.zones import Zone

if TYPE_CHECKING:
    from rules.tabletop.course.adapter import Running
    from rules.tabletop.course.effects import Pause

# How many known cards the board draws beside a face-down pile.
BESIDE_A_PILE = 3


def _advice(game: "Running", seat: int) -> dict[str, Any]:
    seen: list[Card] = []
    for part in game.parts:
        if isinstance(part, Zone) and part._shows(seat) and part._kind != "pile":
            seen += part._cards
        elif isinstance(part, Board):
            seen += part._facing(False)
    cards = (card for card in seen if type(card) is Card)
    reasons = {card._shown["piece"]: game.rules.why_not(seat, card) for card in cards}
    why_not = {piece: reason for piece, reason in reasons.items() if reason}
    return {"prompt": game.rules.prompt(seat), "why_not": why_not}


def _options_row(pause: "Pause", seat: int, parts: list[Shown]) -> list[Shown]:
    """Lays out, as a row for the chooser, the cards among the options that no part shows them.

    If a pile has too many of them to show beside it, they move from its `known` to the row.
    """
    offered = {card._shown["piece"]: card for card in cards_in(tuple(pause.moves.values()))}
    for part in parts:
        known = part.get("known", ())
        others = [card for card in known if card["piece"] not in offered]
        if len(known) - len(others) > BESIDE_A_PILE:
            part["known"] = others
    lists = (part.get(key, ()) for part in parts for key in ("cards", "known", "cells"))
    seen = {card.get("piece") for cards in lists for card in cards if isinstance(card, dict)}
    cards = [dict(card._shown) for piece, card in offered.items() if piece not in seen]
    row = {"piece": "choice", "name": "Choose from", "owner": seat, "kind": "row"}
    return [row | {"count": len(cards), "cards": cards}] if cards else []


def view_of(game: "Running", viewer: int) -> dict[str, Any]:
    view: dict[str, Any] = {"tabletop": list(map(Onlooker(game, viewer).part, game.parts))}
    if game.pause and viewer == game.seat:
        view |= {"prompt": game.pause.prompt, "why_not": {}}
        view["tabletop"] += _options_row(game.pause, viewer, view["tabletop"])
    elif viewer in game.to_move():
        view |= _advice(game, viewer)
    if game.sealed:
        view["sealed"] = [
            {"seat": seat}
            | (
                {"label": game.label(seat, move), **game.move_details(seat, move)}
                if viewer in (seat, REFEREE)
                else {}
            )
            for seat, move in game.sealed.items()
            if move is not None
        ]
    return view
