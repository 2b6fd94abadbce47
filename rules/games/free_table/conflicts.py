"""Why settings and sheets that are each valid may make no game together."""

from collections.abc import Iterator
from difflib import get_close_matches
from itertools import islice

from rules.drawing.piece_faces import SIDES
from rules.games.free_table import names
from rules.games.free_table.boards import BoardError, BoardRow, board_of
from rules.games.free_table.box import box_of
from rules.games.free_table.decks import Deck, deck_key, decks_of, empty_bags
from rules.games.free_table.designs import chosen_columns, own_columns
from rules.games.free_table.settings import (
    AUTO,
    BOARDS,
    CARDS,
    MAX_DECKS,
    MAX_PAWN_NAMES,
    MAX_PLAYERS,
    NONE,
    FreeCard,
    FreeSettings,
)
from rules.problems import Problem, quoted, suggestion, too_many
from rules.rulesets import Ruleset
from rules.sheets.headers import own_column

MAX_CARDS = 1000
MAX_BAD_ROWS = 10
MAX_BOARDS = 4
MAX_PLAYER_BOARDS = 2


def conflicts(ruleset: Ruleset, players: int) -> list[Problem]:
    box = box_of(ruleset)
    settings, decks = box.settings, decks_of(box.settings, box.rows)
    counts = names.player_counts(settings.player_count, MAX_PLAYERS)
    # A variant that states its players must have enough for the most of them.
    most = counts[-1] if settings.player_count else players
    problems = [
        *_unknown_columns(settings, box.rows),
        *_too_much(settings, [*decks.values()], most),
        *_unknown_decks(settings, [*decks.values()]),
        *_seat_decks(settings, [*decks.values()], most),
        *islice(_bad_sides(own_column(settings.sides), box.rows, decks), MAX_BAD_ROWS),
        *_bad_boards(box.boards),
    ]
    if problems or players in counts:
        return problems
    return [Problem(f"This variant is for {names.players_in_words(counts)}, not {players}.")]


def _unknown_columns(settings: FreeSettings, rows: tuple[FreeCard, ...]) -> Iterator[Problem]:
    own = list(own_columns(rows))
    for place, name in {**chosen_columns(settings), "sides": own_column(settings.sides)}.items():
        known = own if place == "sides" else [*own, AUTO, NONE]
        if name and name not in known:
            hint = suggestion(name, known) if known else "Add it to the sheet cards."
            yield Problem(f"No card fills a column {quoted(name)}. {hint}", setting=place)


def _bad_sides(
    column: str, rows: tuple[FreeCard, ...], decks: dict[str, Deck]
) -> Iterator[Problem]:
    for row in rows:
        count = len(names.sides((row.model_extra or {}).get(column, "")))
        deck = decks[deck_key(row)]
        if count and deck.shape not in SIDES:
            message = (
                f"{quoted(row.name)} has sides, but is a {deck.shape}. Give its deck a shape "
                f"that has them, as in {names.listed(deck.name)}: square."
            )
            yield Problem(message, setting="shapes")
            return
        if count and count != SIDES[deck.shape]:
            message = (
                f"{quoted(row.name)} lists {count}, but a {deck.shape} has {SIDES[deck.shape]}. "
                "Put | between them, and - for a blank one."
            )
            yield Problem(message, sheet=CARDS.name, column=column)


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
                if setting == "seat_decks" and len(decks) == 1:
                    hint += " To give each player a copy of it, empty this and use own_decks."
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
