"""What templates need to know of a variant's cards, and of the places that its settings choose."""

from rules.drawing.plain_cards import PlainCard
from rules.fields import as_text
from rules.games.free_table.box import Contents
from rules.games.free_table.decks import deck_key, decks_of
from rules.games.free_table.designs import chosen_columns, own_columns, plain_places
from rules.games.free_table.settings import CARDS, NONE
from rules.sheets.headers import own_column
from rules.sheets.sheet import face_key, row_keys


def plain_cards(box: Contents) -> list[PlainCard]:
    settings, decks = box.settings, decks_of(box.settings, box.rows)
    sides, unprinted = own_column(settings.sides), frozenset[str]()
    if settings.other_columns == "hide":
        unprinted = frozenset(
            own_columns(box.rows).keys() - plain_places(settings, box.rows).values()
        )
    cards = []
    for row, key in zip(box.rows, row_keys(row.name for row in box.rows), strict=True):
        deck, cells = decks[deck_key(row)], {name: as_text(cell) for name, cell in row}
        sided = deck.shape == "domino" or (deck.shape != "card" and bool(sides))
        face = face_key(CARDS.name, key)
        cards.append(
            PlainCard(
                CARDS.name,
                face,
                deck.back,
                cells,
                deck.name,
                deck.shape,
                unprinted,
                "sides" if sided else "",
            )
        )
    return cards


def chosen_places(box: Contents) -> dict[str, str]:
    chosen = {
        place: "" if name == NONE else name for place, name in chosen_columns(box.settings).items()
    }
    # With the other columns hidden, the plain face's places decide which ones players see.
    return (
        plain_places(box.settings, box.rows) | chosen
        if box.settings.other_columns == "hide"
        else chosen
    )


def places_to_fix(old: Contents, new: Contents) -> dict[str, str]:
    """A place at "auto" takes the fullest column, so emptying one cell could swap two corners."""
    if chosen_columns(old.settings) != chosen_columns(new.settings):
        return {}
    before, after = (plain_places(box.settings, box.rows) for box in (old, new))
    moved = any(
        name in after.values() and after.get(place) != name for place, name in before.items()
    )
    return (
        {place: name for place, name in before.items() if name in after.values()} if moved else {}
    )
