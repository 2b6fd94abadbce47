"""Why settings and sheets that are each valid may make no game together."""

from collections.abc import Iterator
from difflib import get_close_matches

from rules.games.free_table import names
from rules.games.free_table.boards import BoardError, BoardRow, board_of
from rules.games.free_table.box import box_of
from rules.games.free_table.decks import Deck, decks_of, empty_bags
from rules.games.free_table.designs import chosen_columns, own_columns
from rules.games.free_table.settings import (
    AUTO,
    BOARDS,
    CARDS,
    MAX_DECKS,
    MAX_PAWN_NAMES,
    NONE,
    FreeCard,
    FreeSettings,
)
from rules.problems import Problem, quoted, suggestion, too_many
from rules.rulesets import Ruleset

MAX_CARDS = 1000
MAX_BOARDS = 4
MAX_PLAYER_BOARDS = 2


def conflicts(ruleset: Ruleset, players: int) -> list[Problem]:
    box = box_of(ruleset)
    decks = list(decks_of(box.settings, box.rows).values())
    return [
        *_unknown_columns(box.settings, box.rows),
        *_too_much(box.settings, decks, players),
        *_unknown_decks(box.settings, decks),
        *_seat_decks(box.settings, decks, players),
        *_bad_boards(box.boards),
    ]


def _unknown_columns(settings: FreeSettings, rows: tuple[FreeCard, ...]) -> Iterator[Problem]:
    known = [*own_columns(rows), AUTO, NONE]
    for place, name in chosen_columns(settings).items():
        if name and name not in known:
            message = f"No card fills a column {quoted(name)}. {suggestion(name, known)}"
            yield Problem(message, setting=place)


def _too_much(settings: FreeSettings, decks: list[Deck], players: int) -> Iterator[Problem]:
    listed = sum(deck.size for deck in decks)
    for what, size, most in (("cards", listed, MAX_CARDS), ("decks", len(decks), MAX_DECKS)):
        if size > most:
            message = f"There are {size:,} {what}, over the limit of {most:,}."
            yield Problem(message, sheet=CARDS.name)
    shared, own = (
        sum(names.pawns(text, MAX_PAWN_NAMES).values())
        for text in (settings.pawns, settings.player_pawns)
    )
    pieces = shared + own * players + sum(deck.size * len(deck.owners(players)) for deck in decks)
    if listed <= MAX_CARDS < pieces:
        yield Problem(
            f"With the pawns, and the decks of {players} player{'s' * (players > 1)}, there are "
            f"{pieces:,} pieces, over the limit of {MAX_CARDS:,}."
        )


def _unknown_decks(settings: FreeSettings, decks: list[Deck]) -> Iterator[Problem]:
    known = {names.folded(deck.name): names.listed(deck.name) for deck in decks}
    named = {
        "own_decks": names.entries(settings.own_decks, MAX_DECKS),
        "seat_decks": names.entries(settings.seat_decks, MAX_DECKS),
        "shapes": list(names.shapes(settings.shapes, MAX_DECKS)),
    }
    for setting, listed in named.items():
        for name in listed:
            if names.folded(name) not in known:
                close = get_close_matches(names.folded(name), known, n=1)
                hint = f"The decks are: {', '.join(list(known.values())[:MAX_DECKS])}."
                hint = f"Did you mean {quoted(known[close[0]])}?" if close else hint
                yield Problem(f"No card is in a deck {quoted(name)}. {hint}", setting=setting)
    # A misspelt deck would otherwise become an empty bag, with no word said.
    piles = [names.folded(deck.name) for deck in decks if not deck.bag]
    for name in empty_bags(settings, decks):
        if close := get_close_matches(names.folded(name), piles, n=1, cutoff=0.75):
            yield Problem(
                f"No card is in a deck {quoted(name)}. Did you mean {quoted(known[close[0]])}? "
                "For an empty bag, choose a name that is less like it.",
                setting="bags",
            )
        elif len(name) > names.MAX_NAME:
            message = f"{quoted(name)} is over a name's {names.MAX_NAME} characters."
            yield Problem(message, setting="bags")


def _seat_decks(settings: FreeSettings, decks: list[Deck], players: int) -> Iterator[Problem]:
    for deck in decks:
        if deck.own and deck.seat is not None:
            message = f"{quoted(deck.name)} is also in own_decks. Take it out of one of the two."
            yield Problem(message, setting="seat_decks")
    count = len(names.entries(settings.seat_decks, MAX_DECKS))
    if 0 < count < players:
        yield Problem(
            f"It names {count} deck{'s' * (count > 1)}, too few for {players} players. Name one "
            "for each, or give all the same with own_decks.",
            setting="seat_decks",
        )


def _bad_boards(rows: tuple[BoardRow, ...]) -> Iterator[Problem]:
    own = sum(row.per_player for row in rows)
    if excess := [
        *too_many(BOARDS.name, len(rows) - own, MAX_BOARDS, "shared boards"),
        *too_many(BOARDS.name, own, MAX_PLAYER_BOARDS, "boards for each player"),
    ]:
        yield from excess
        return
    seen = [names.folded(row.name) for row in rows]
    for number, row in enumerate(rows):
        if seen[number] in seen[:number]:
            message = f"Two boards are called {quoted(row.name)}."
            yield Problem(message, sheet=BOARDS.name, column="name")
        try:
            board_of(row)
        except BoardError as error:
            yield Problem(f"{quoted(row.name)}: {error}", sheet=BOARDS.name, column=error.column)
