"""Zones, pieces and their journeys in words, for the log and for labels."""

from typing import TYPE_CHECKING, Any

from rules.engine.state import who
from rules.engine.words import listed, some
from rules.games.free_table.moves import EVERYONE, bits_of
from rules.games.free_table.play.lying import LOOSE, Lying, in_play

if TYPE_CHECKING:
    from rules.games.free_table.play.carrying import Lifted, Target
    from rules.games.free_table.state import FreeState

_NOUNS = {"square": "tile", "hex": "tile", "domino": "tile"}
# As the `way` in which cards leave a hand.
AT_RANDOM = "at random"
MAX_HOMES = 4


def whose(owner: int | None, seat: int) -> str:
    return "" if owner is None else "their " if owner == seat else f"{who(owner)}'s "


def zone(state: "FreeState", number: int, seat: int) -> str:
    """Names a zone for the log of an action by this seat."""
    found = state.equipment.zones[number]
    return whose(found.owner, seat) + ("hand" if found.kind == "hand" else found.name)


def piece(front: dict[str, Any], seat: int) -> str:
    """Names a piece by its face. A pawn and a loose token have none, so say whose they are."""
    if "face" in front:
        return str(front["name"])
    owner = whose(front.get("seat"), seat)
    if front["shape"] == "pawn":
        return f"{owner}{front['name']}"
    return f"{owner or 'the '}{front['name']} token"


def noun(state: "FreeState", cards: list[Lying]) -> str:
    """Says what the backs of these pieces show them to be, such as "card" or "tile"."""
    nouns = {_NOUNS.get(shape, shape) for shape in map(state.stock.shape, cards)}
    return nouns.pop() if len(nouns) == 1 else "piece"


def counted(state: "FreeState", cards: list[Lying]) -> str:
    return some(len(cards), noun(state, cards))


def top(state: "FreeState", pile: int, many: int, seat: int) -> str:
    what = noun(state, state.cards[pile][-1:])
    return f"the top {what if many == 1 else f'{many} {what}s'} of {zone(state, pile, seat)}"


def audience(state: "FreeState", seat: int, to: int) -> str:
    """Names those who are shown something, or returns "" if the seat only looks at it."""
    if to == EVERYONE:
        return "everyone"
    if to == 1 << seat:
        return ""
    return listed(["themselves" if n == seat else who(n) for n in bits_of(to)], "and")


def spot(state: "FreeState", target: "Target", seat: int) -> str:
    """Names a zone, and on a fixed grid the cell: by its number on the track, or as B3."""
    equipment, name = state.equipment, zone(state, target.zone, seat)
    cell = equipment.zones[target.zone].plan and equipment.spot_name(target.zone, *target.spot[:2])
    return f"{cell} of {name}" if cell else name


def homes(state: "FreeState", seat: int, cards: list[Lying]) -> str:
    pieces, zones = state.equipment.pieces, state.equipment.zones
    names = [
        f"{'the start of ' * (zones[home].kind == 'board')}{zone(state, home, seat)}"
        for home in sorted({pieces[card.number].home for card in cards if card.number != LOOSE})
    ]
    names += ["the supply"] * any(card.number == LOOSE for card in cards)
    return listed(names, "and", MAX_HOMES)


def _host(state: "FreeState", seat: int, target: "Target") -> str:
    number, index = state.place_of(target.host)
    host = state.cards[number][index]
    name = piece(state.stock.front(host), seat) if host.up else "a face-down card"
    return f"{name} in {zone(state, number, seat)}"


def _journey(
    state: "FreeState", seat: int, cards: str, sources: set[int], target: "Target", way: str
) -> str:
    zones, end = state.equipment.zones, spot(state, target, seat)
    to, down = zones[target.zone], " face down" * target.under
    if target.host:
        return f"attaches {cards}{down} to {_host(state, seat, target)}"
    if sources == {target.zone}:
        has_cell = end != zone(state, target.zone, seat)
        return f"moves {cards}{down} {'to' if has_cell else 'within'} {end}"
    source = zones[min(sources)]
    start = listed([zone(state, each, seat) for each in sorted(sources)], "and", MAX_HOMES)
    if way == AT_RANDOM:
        cards += " at random"
    else:
        start = way.replace("{}", start)
    if target.shuffled:
        return f"shuffles {cards} from {start} into {end}"
    if to.kind == "closed":
        side = "into" if to.bag else "under" if target.under else "on top of"
        if target.gap and not target.under:
            above = min(target.gap, len(state.cards[target.zone]) - 1)
            side = f"under the top {above} of" if above else side
        return f"puts {cards} from {start} {side} {end}"
    if len(sources) == 1 and source.kind == "hand" and source.owner == seat:
        if in_play(to):
            return f"plays {cards}{down} to {end}"
        if to.kind == "hand":
            return f"passes {cards} to {who(to.owner or 0)}"
        return f"discards {cards} to {end}"
    if to.kind == "hand" and to.owner == seat:
        return f"{'draws' if source.kind == 'closed' else 'takes'} {cards} from {start}"
    return f"moves {cards}{down} from {start} to {end}"


def carried(
    state: "FreeState", seat: int, cards: str, lifted: list["Lifted"], target: "Target", way: str
) -> str:
    text = _journey(state, seat, cards, {each.source for each in lifted}, target, way)
    if along := sum(each.tagging_along for each in lifted):
        text += f", with {along} attached"
    if not in_play(state.equipment.zones[target.zone]) and any(n.card.tokens for n in lifted):
        text += ". The tokens go back to the supply"
    return f"{who(seat)} {text}."


def winners(seats: list[int]) -> str:
    names = listed([who(seat) for seat in seats], "and") or "nobody"
    return f"{names} {'win' if len(seats) > 1 else 'wins'}"
