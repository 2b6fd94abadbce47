"""Brings a Python game's knowledge up to date from its journal."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from rules.tabletop.knowing.knowledge import ALL, Knowledge
from rules.tabletop.parts.basic import Grid, Part
from rules.tabletop.parts.boards import Board
from rules.tabletop.parts.journal import ADD, DEAL, DRAW, END, PAUSE, SHOW, UNDER, Entry
from rules.tabletop.parts.witness import Place, Witness, numbers
from rules.tabletop.parts.zones import EVERYONE, NO_ONE, Zone

if TYPE_CHECKING:
    from rules.tabletop.parts.tabletop import Tabletop


class Memory(NamedTuple):
    """What was known after the journal's first entries. Clones share it, so it never changes."""

    read: int = 0
    # None until a card that someone has seen goes out of sight: all know just what they see.
    knowledge: Knowledge | None = None
    # The rules have put one card in two places, so that no card can be followed.
    muddled: bool = False
    held: tuple[int, ...] = ()


def caught_up(game: "Tabletop") -> Memory:
    read, knowledge, muddled, held = game.memory
    entries, end = game.journal[read:], len(game.journal)
    if knowledge is None:
        start = None if muddled else _first_move_to_remember(entries, game.parts)
        if start is None:
            return Memory(end, None, muddled)
        del entries[:start]
    places, contents = _places(game.parts)
    _undo(entries, contents)
    if knowledge is None:
        placed = [card for cards in contents.values() for card in cards]
        if len(set(placed)) < len(placed):
            return Memory(end, None, True)
        knowledge = _at_a_glance(game, places, contents)
    else:
        knowledge = knowledge.copy()
    witness = Witness(knowledge, places, contents, len(game.kit.cards), game.players, held)
    if not all(map(witness.watch, _moves(entries))):
        return Memory(end, None, True)
    # A copy has no steps pending, so that threads may share it.
    return Memory(end, knowledge.copy(), False, witness.held)


def _first_move_to_remember(entries: Sequence[Entry], parts: Sequence[Part]) -> int | None:
    """Returns where the first move starts that shows a card, or hides one that someone saw."""
    start = 0
    seen: list[Any] = []
    hidden: list[Any] = []
    for at, entry in enumerate(entries):
        kind = entry[0]
        if kind <= DEAL:
            if kind not in (ADD, UNDER) and _seen_by(parts, entry[1]) != NO_ONE:
                seen += entry[2]
            if kind > DRAW and _seen_by(parts, entry[3 if kind == DEAL else 1]) != EVERYONE:
                hidden += entry[2]
            if seen and hidden and not set(seen).isdisjoint(hidden):
                return start
        elif kind == END:
            start, seen, hidden = at + 1, [], []
        elif kind in (SHOW, PAUSE):
            return start
    return None


def _seen_by(parts: Sequence[Part], place: int) -> int:
    return NO_ONE if place < 0 else getattr(parts[place], "_seen_by", EVERYONE)


def _places(parts: Sequence[Part]) -> tuple[dict[int, Place], dict[int, list[int]]]:
    """Returns each place that can hold cards, and the numbers of those that it holds now."""
    places, contents = {}, {}
    for number, part in enumerate(parts):
        if isinstance(part, Zone):
            places[number] = _zone_place(part._seen_by, part._kind)
            contents[number] = numbers(part._cards)
        elif isinstance(part, Grid):
            places[number], contents[number] = Place(ALL, "board"), numbers(part._cells)
        elif isinstance(part, Board):
            places[number], contents[number] = Place(ALL, "board"), numbers(part._facing(False))
            places[~number], contents[~number] = Place(0, "board"), numbers(part._facing(True))
    return places, contents


@cache
def _zone_place(seen_by: int, kind: str) -> Place:
    return Place(ALL if seen_by == EVERYONE else 0 if seen_by == NO_ONE else 1 << seen_by, kind)


def _undo(entries: Sequence[Entry], contents: dict[int, list[int]]) -> None:
    """Takes `contents` back to before these entries. The order within a place is not kept."""
    for entry in reversed(entries):
        kind = entry[0]
        if kind <= DEAL:
            cards = numbers(entry[2])
            if kind > DRAW:
                for card in cards:
                    contents[entry[3 if kind == DEAL else 1]].remove(card)
            if kind not in (ADD, UNDER):
                contents[entry[1]] += cards


def _at_a_glance(
    game: "Tabletop", places: dict[int, Place], contents: dict[int, list[int]]
) -> Knowledge:
    """Returns the knowledge of viewers who know only what they now see."""
    knowledge = Knowledge(game.kit.catalog, game.players)
    knowledge.shuffle(range(len(game.kit.cards)))
    for number, place in places.items():
        if place.seers and contents[number]:
            knowledge.see(sorted(contents[number]), place.seers)
    return knowledge


def _moves(entries: Sequence[Entry]) -> Iterator[Sequence[Entry]]:
    start = 0
    for at, entry in enumerate(entries):
        if entry[0] >= END:
            yield entries[start : at + 1]
            start = at + 1
    if start < len(entries):
        yield entries[start:]
