"""What in a playable variant looks like a slip."""

from difflib import get_close_matches
from itertools import chain

from rules.games.free_table import names
from rules.games.free_table.box import Contents
from rules.games.free_table.decks import decks_of
from rules.games.free_table.equipment import Equipment
from rules.games.free_table.settings import MAX_DECKS, FreeSettings
from rules.problems import quoted

MAX_REMARKS = 10
_GRIDS = {"square": "square", "domino": "square", "hex": "hex"}


def remarks(box: Contents) -> list[str]:
    return [*_solo(box.settings), *_misfits(box), *_strays_in_layout(box)][:MAX_REMARKS]


def _solo(settings: FreeSettings) -> list[str]:
    decks = names.entries(settings.seat_decks, MAX_DECKS)
    if len(decks) != 1 or settings.player_count:
        return []
    return [
        f"Only one can play, since {quoted(decks[0])} is the only deck for a seat. Name a deck for "
        "each player, or give them all the same one."
    ]


def _misfits(box: Contents) -> list[str]:
    """Words each deck of tiles that fits no board's cells."""
    grids = {row.grid for row in box.boards}
    return [
        f"The shape of {quoted(deck.name)} is {deck.shape}, but no board's grid is {grid}. "
        "Change the deck's shape, or the grid in the sheet boards."
        for deck in decks_of(box.settings, box.rows).values()
        if (grid := _GRIDS.get(deck.shape)) and grids and not grids & {grid, "none"}
    ]


def _strays_in_layout(box: Contents) -> list[str]:
    """Words each name that no part has. That is no conflict, or no part could ever be renamed."""
    if not (box.settings.layout or box.settings.player_layout):
        return []
    table = Equipment(box, 1)
    parts = [(zone.name, zone.owner) for zone in table.zones]
    parts += [(counter.name, counter.owner) for counter in table.counters]
    parts += [(die.name, None) for die in table.dice]
    parts += [(deck.name, 0) for deck in table.decks if deck.seat is not None]
    found = []
    for where, owner, text in (
        ("the middle", None, box.settings.layout),
        ("a player's side", 0, box.settings.player_layout),
    ):
        known = {names.folded(name): names.listed(name) for name, whose in parts if whose == owner}
        for name in chain.from_iterable(names.lines(text)):
            if names.folded(name) not in known:
                close = get_close_matches(names.folded(name), known, n=1)
                found.append(
                    f"The layout of {where} names {quoted(name)}, which is not there, and is "
                    f"passed over.{f' Did you mean {quoted(known[close[0]])}?' if close else ''}"
                )
    return found
