"""What a viewer sees, in the form that the plain board can lay out too."""

from collections import Counter
from typing import TYPE_CHECKING, Any

from rules.engine.state import REFEREE
from rules.games.free_table.equipment import Equipment, Lying, Zone
from rules.games.free_table.settings import CARDS
from rules.sheets.sheet import face_key

if TYPE_CHECKING:
    from rules.games.free_table.state import FreeState


def _front(equipment: Equipment, number: int) -> dict[str, Any]:
    design = equipment.designs[number]
    face = face_key(CARDS.name, design.key)
    return {"face": face, "name": design.row.name, "lines": design.lines}


def _card(equipment: Equipment, zone: Zone, card: Lying, viewer: int) -> dict[str, Any]:
    shown: dict[str, Any] = {"back": equipment.backs[equipment.designs[card.design].deck]}
    seen = zone.shows(card, viewer)
    if seen:
        shown |= _front(equipment, card.design)
    if card.handle and (seen or zone.kind == "row"):
        shown |= {"piece": f"card-{card.handle}", "handle": card.handle}
    return shown | ({"down": True} if zone.kind == "row" and not card.up else {})


def _zone(state: "FreeState", number: int, viewer: int) -> dict[str, Any]:
    equipment, cards = state.equipment, state.cards[number]
    zone, searcher = equipment.zones[number], state.searchers.get(number)
    listed = cards[-1:] if zone.kind == "closed" and viewer != REFEREE else cards
    shown = [_card(equipment, zone, card, viewer) for card in listed]
    if zone.kind == "hand" and viewer not in (zone.owner, REFEREE):
        shown.sort(key=lambda card: str(card["back"]))
    part: dict[str, Any] = {
        "kind": "pile" if zone.kind in ("closed", "open") else zone.kind,
        "piece": f"zone-{number}",
        "zone": number,
        "name": zone.name,
        "owner": zone.owner,
        "count": len(cards),
        "cards": shown,
    }
    if zone.kind == "closed":
        part |= {"closed": True, "shuffles": state.shuffles[number], "searcher": searcher}
    if searcher == viewer:
        # In the sheet's order, so that a search does not tell the pile's.
        designs = Counter(card.design for card in cards)
        part["found"] = [
            _front(equipment, each) | {"design": each, "copies": designs[each]}
            for each in sorted(designs)
        ]
    return part


def view_of(state: "FreeState", viewer: int) -> dict[str, Any]:
    equipment = state.equipment
    dice = [
        {"kind": "die", "piece": f"die-{number}", "die": number, "name": die.name, "owner": None}
        | {"value": die.faces[state.faces[number]], "rolls": state.rolls[number]}
        for number, die in enumerate(equipment.dice)
    ]
    counters = [
        {"kind": "counter", "piece": f"counter-{number}", "counter": number, "name": each.name}
        | {"owner": each.owner, "value": state.counts[number]}
        for number, each in enumerate(equipment.counters)
    ]
    zones = [_zone(state, number, viewer) for number in range(len(equipment.zones))]
    return {"tabletop": [*zones, *dice, *counters], "turn": state.seat, "turns": state.turns}
