"""What a viewer sees, in the form that the plain board can lay out too."""

from collections import Counter
from typing import TYPE_CHECKING, Any

from rules.engine.state import REFEREE
from rules.games.free_table.equipment import Zone
from rules.games.free_table.play.lying import Lying, in_play, numbers, shows

if TYPE_CHECKING:
    from rules.games.free_table.state import FreeState

Shown = dict[str, Any]


def _in_use(**fields: Any) -> Shown:
    return {name: value for name, value in fields.items() if value}


def _cards(state: "FreeState", zone: Zone, cards: list[Lying], viewer: int) -> list[Shown]:
    """Shows cards whose places the viewer sees."""
    designs, tokens, front = state.equipment.designs, state.equipment.tokens, state.stock.front
    known, lying_out = state.knowledge.known(viewer), in_play(zone)
    found, host = [], ""
    for card in cards:
        if shows(zone, card, viewer):
            shown = front(card).copy()
        elif lying_out and known >> card.number & 1:
            shown = front(card) | {"known": True}
        else:
            shown = designs[card.design].back.copy()
        if card.handle:
            shown["piece"], shown["handle"] = f"card-{card.handle}", card.handle
        if lying_out:
            host = host if card.attached else shown["piece"]
            if zone.kind == "board":
                shown["x"], shown["y"] = card.x, card.y
            if not card.up or card.turn or card.attached or card.tokens:
                counts = zip(tokens, card.tokens, strict=False)
                shown |= _in_use(
                    down=not card.up,
                    turn=card.turn,
                    on=card.attached and host,
                    tokens=[{"name": name, "count": count} for name, count in counts if count],
                )
        found.append(shown)
    return found


def _rivals_hand(state: "FreeState", cards: list[Lying], viewer: int) -> list[Shown]:
    """Shows each back's remembered cards and then the rest, never in the hand's own order."""
    stock, designs = state.stock, state.equipment.designs
    kinds = state.knowledge.remembered(viewer, numbers(cards))
    backs = {stock.backs[card.design]: designs[card.design].back for card in cards}
    unknown = Counter(stock.backs[card.design] for card in cards)
    unknown.subtract(stock.backs[stock.kinds[kind][0]] for kind in kinds)
    shown = [stock.fronts[kind] | {"known": True} for kind in kinds]
    shown += [backs[back].copy() for back in unknown.elements()]
    return sorted(shown, key=lambda card: str(card["back"]))


def _closed(state: "FreeState", number: int, viewer: int) -> Shown:
    equipment, cards = state.equipment, state.cards[number]
    zone, searcher = equipment.zones[number], state.searchers.get(number)
    listed = cards if viewer == REFEREE else [] if zone.bag else cards[-1:]
    part: Shown = {"cards": _cards(state, zone, listed, viewer), "closed": True}
    part |= {"shuffles": state.shuffles[number], "searcher": searcher} | _in_use(bag=zone.bag)
    if searcher == viewer:
        # In the sheet's order, so that a search does not tell the pile's.
        designs = Counter(card.design for card in cards)
        part["found"] = [
            equipment.designs[each].front | {"design": each, "copies": designs[each]}
            for each in sorted(designs)
        ]
    if viewer != REFEREE and not zone.bag and (known := state.knowledge.known(viewer)):
        part |= _in_use(
            known=[
                state.stock.front(card) | {"known": True, "depth": depth}
                for depth, card in enumerate(reversed(cards))
                if known >> card.number & 1
            ]
        )
    return part


def _zone(state: "FreeState", number: int, viewer: int) -> Shown:
    zone, cards = state.equipment.zones[number], state.cards[number]
    part: Shown = {
        "kind": "pile" if zone.kind in ("closed", "open") else zone.kind,
        "piece": f"zone-{number}",
        "zone": number,
        "name": zone.name,
        "owner": zone.owner,
        "count": len(cards),
    } | _in_use(line=zone.line, place=zone.place, face=zone.face)
    if zone.kind == "hand" and viewer not in (zone.owner, REFEREE):
        return part | {"cards": _rivals_hand(state, cards, viewer)}
    part["stamp"] = state.stamps[number]
    if zone.kind == "closed":
        return part | _closed(state, number, viewer)
    if zone.plan:
        part |= zone.plan.shown() | {"spots": f"spot-{number}"}
    return part | {"cards": _cards(state, zone, cards, viewer)}


def view_of(state: "FreeState", viewer: int) -> Shown:
    equipment = state.equipment
    dice = [
        {"kind": "die", "piece": f"die-{number}", "die": number, "name": die.name, "owner": None}
        | {"value": die.faces[state.faces[number]], "rolls": state.rolls[number]}
        | equipment.position(die.name, None)
        for number, die in enumerate(equipment.dice)
    ]
    counters = [
        {"kind": "counter", "piece": f"counter-{number}", "counter": number, "name": each.name}
        | {"owner": each.owner, "value": state.counts[number]}
        | equipment.position(each.name, each.owner)
        for number, each in enumerate(equipment.counters)
    ]
    zones = [_zone(state, number, viewer) for number in range(len(equipment.zones))]
    whole = {"tabletop": [*zones, *dice, *counters], "turn": state.seat, "turns": state.turns}
    return whole | _in_use(
        tokens=list(equipment.tokens),
        sorts=list(state.stock.sorts),
        hand_size=equipment.hand_size,
        rounds=state.rounds,
        asks=[{"seat": seat, "of": other} for seat, other in state.asks],
    )
