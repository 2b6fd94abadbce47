"""Builds a viewer's view of the tabletop, in the form that the plain board draws."""

from typing import TYPE_CHECKING, Any

from rules.engine.state import REFEREE, who
from rules.tabletop.cards import Card
from rules.tabletop.parts import Counter, Die, Grid, Part, Zone

if TYPE_CHECKING:
    from rules.tabletop.adapter import Running


def _cell(value: Any, players: int) -> Any:
    if isinstance(value, Card):
        return dict(value._shown)
    seats = [seat for seat in range(players) if value == who(seat)]
    return {"seat": seats[0]} if seats else value


def _zone(zone: Zone, viewer: int) -> dict[str, Any]:
    if zone._shows(viewer):
        cards = [dict(card._shown) for card in zone._cards]
    else:
        showing = zone._cards[-1:] if zone._kind == "pile" else zone._cards
        cards = [{"back": card._back} for card in showing]
    return {"kind": zone._kind, "count": len(zone), "cards": cards}


def _part(part: Part, viewer: int, players: int) -> dict[str, Any]:
    shown = {"piece": f"part-{part._number}", "name": part.name, "owner": part.owner}
    if isinstance(part, Zone):
        return shown | _zone(part, viewer)
    if isinstance(part, Grid):
        cells = [_cell(value, players) for value in part._cells]
        return shown | {"kind": "grid", "width": part.width, "cells": cells}
    if isinstance(part, Die):
        return shown | {"kind": "die", "value": part.value, "rolls": part._rolls}
    assert isinstance(part, Counter)
    return shown | {"kind": "counter", "value": _cell(part.value, players)}


def _advice(game: "Running", seat: int) -> dict[str, Any]:
    seen = (part for part in game.parts if isinstance(part, Zone) and part._shows(seat))
    reasons = {
        card._shown["piece"]: game.rules.why_not(seat, card)
        for zone in seen
        if zone._kind != "pile"
        for card in zone
    }
    why_not = {piece: reason for piece, reason in reasons.items() if reason}
    return {"prompt": game.rules.prompt(seat), "why_not": why_not}


def view_of(game: "Running", viewer: int) -> dict[str, Any]:
    view: dict[str, Any] = {"tabletop": [_part(part, viewer, game.players) for part in game.parts]}
    if viewer in game.to_move():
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
