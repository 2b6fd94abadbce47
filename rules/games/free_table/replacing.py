"""How the settings follow when a designer's own cards replace those that they named."""

from collections.abc import Iterable

from rules.drawing.imprints import FITS
from rules.games.free_table import names
from rules.games.free_table.box import Contents
from rules.games.free_table.decks import Deck, decks_of
from rules.games.free_table.designs import chosen_columns, own_columns
from rules.games.free_table.settings import AUTO, MAX_DECKS, NONE
from rules.sheets.headers import own_column


def settings_to_suit(old: Contents, new: Contents) -> dict[str, str]:
    values = _columns(new) | _decks(old, new)
    return {name: value for name, value in values.items() if value != getattr(new.settings, name)}


def _columns(box: Contents) -> dict[str, str]:
    own = own_columns(box.rows)
    named = {place: name for place, name in chosen_columns(box.settings).items() if name != NONE}
    lost = [place for place, name in named.items() if name not in own]
    # With every named column gone, the places that were kept empty are free again too.
    values = dict.fromkeys(FITS if lost and len(lost) == len(named) else lost, AUTO)
    return values if own_column(box.settings.sides) in own else values | {"sides": ""}


def _by_name(box: Contents) -> dict[str, Deck]:
    return {names.folded(deck.name): deck for deck in decks_of(box.settings, box.rows).values()}


def _heirs(lost: list[Deck], fresh: list[Deck]) -> dict[str, str]:
    """Maps each lost deck to the new one that takes its part, or to "".

    The seats' decks are succeeded in order. Otherwise the largest succeeds the largest.
    """
    seated = sorted((deck for deck in lost if deck.seat is not None), key=lambda d: d.seat or 0)
    if seated and len(fresh) >= len(seated):
        pairs = zip(seated, fresh, strict=False)
    else:
        pairs = zip(_largest(seated or lost), _largest(fresh), strict=False)
    heirs = {names.folded(deck.name): "" for deck in lost}
    return heirs | {names.folded(deck.name): names.listed(heir.name) for deck, heir in pairs}


def _largest(decks: list[Deck]) -> list[Deck]:
    return sorted(decks, key=lambda deck: -deck.size)[:1]


def _decks(old: Contents, new: Contents) -> dict[str, str]:
    settings, before, after = new.settings, _by_name(old), _by_name(new)
    lost = [deck for name, deck in before.items() if name not in after]
    # A deck that the settings already describe needs no part of another's.
    fresh = [deck for name, deck in after.items() if name not in before and _is_plain(deck)]
    heirs = _heirs(lost, fresh)

    def heir(name: str) -> str:
        return heirs.get(names.folded(name), name)

    def listed(found: Iterable[str]) -> str:
        return ", ".join(filter(None, map(heir, found)))

    values = {}
    for setting in ("own_decks", "seat_decks", "bags"):
        found = names.entries(getattr(settings, setting), MAX_DECKS)
        if heirs.keys() & map(names.folded, found):
            values[setting] = listed(found)
    if len(names.entries(values.get("seat_decks", ""), MAX_DECKS)) == 1:
        # One deck for the seats means a copy of it for each.
        own = names.entries(values.get("own_decks", settings.own_decks), MAX_DECKS)
        values |= {"own_decks": ", ".join([*own, values["seat_decks"]]), "seat_decks": ""}
    shapes = names.shapes(settings.shapes, MAX_DECKS)
    if heirs.keys() & map(names.folded, shapes):
        values["shapes"] = ", ".join(f"{heir(d)}: {s}" for d, s in shapes.items() if heir(d))
    for setting in ("layout", "player_layout"):
        lines = names.lines(getattr(settings, setting))
        if heirs.keys() & {names.folded(name) for line in lines for name in line}:
            values[setting] = "\n".join(filter(None, map(listed, lines)))
    return values


def _is_plain(deck: Deck) -> bool:
    return deck.shape == "card" and deck.seat is None and not (deck.own or deck.bag)
