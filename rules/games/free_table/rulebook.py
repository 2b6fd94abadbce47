"""The designer's own rules with the set-up, and how to use the table on the screen."""

from collections.abc import Iterator
from itertools import groupby

from rules.engine.words import counted, listed
from rules.game import Section
from rules.games.free_table import names
from rules.games.free_table.boards import Board, board_of, cell_name
from rules.games.free_table.box import Contents
from rules.games.free_table.decks import Deck, decks_of, empty_bags
from rules.games.free_table.settings import (
    MAX_COUNTERS,
    MAX_PAWN_NAMES,
    MAX_PLAYERS,
    MAX_SHARED,
    MAX_TOKENS,
    FreeSettings,
)
from rules.rulebooks.sections import has_opening, sections

SET_UP = "Components and set-up"
HOW_TO = Section(
    "At this table",
    [
        "The table does not know the rules, so keep them as you would with real cards. Anyone can "
        "act at any time, and the log shows who did what.",
        "To move a piece, drag it, or tap it and then a lit place. The bar under the table has the "
        "usual things to do with it, and More… has the rest. Hold a card to read it.",
        "Tap a pile or a bag to draw, shuffle, deal, search or look at its top. Tap the word Hand "
        "to sort your hand, show it or select several cards, and a rival's hand to take a random "
        "card or ask to see it.",
        "To lay a tile, tap it and then a spot, turn it, and choose Lay here. Drag a board to move "
        "it, and pinch to zoom.",
        "Tap a die to roll it, and a counter to change it.",
        "Only you see your hand and the face-down cards in front of you, until you show them. A "
        "button that ends in … asks again before anything happens.",
        "When the game is over, one of you declares the result.",
    ],
)
_NOUNS = {"card": "card", "square": "tile", "hex": "tile", "domino": "domino", "token": "token"}


def rulebook(box: Contents) -> list[Section]:
    """Puts the set-up after the rules' title and opening words, before their first section."""
    values = {name: str(value) for name, value in box.settings if type(value) is int}
    values |= {"player_count": box.settings.player_count} if box.settings.player_count else {}
    written = sections(box.rules, values)
    opening = int(has_opening(written))
    return [*written[:opening], Section(SET_UP, list(_set_up(box))), *written[opening:]]


def _set_up(box: Contents) -> Iterator[str]:
    settings, boards = box.settings, [board_of(row) for row in box.boards]
    decks = list(decks_of(settings, box.rows).values())
    if settings.player_count:
        counts = names.player_counts(settings.player_count, MAX_PLAYERS)
        yield f"For {names.players_in_words(counts)}."
    yield from map(_board, boards)
    yield from map(_deck, decks)
    if settings.hand_size:
        yield _hands(settings.hand_size, decks)
    shared = _places(settings.face_down_piles, settings.face_up_piles, settings.rows)
    shared += [f"{name} (an empty bag)" for name in empty_bags(settings, decks)]
    yield from _sentence("In the middle, leave room for", shared)
    piles = settings.player_face_down_piles, settings.player_face_up_piles
    yield from _sentence(
        "In front of each player, leave room for", _places(*piles, settings.player_rows)
    )
    yield from _pawns(settings, boards)
    yield from _sentence("Keep these tokens at hand:", names.tokens(settings.tokens, MAX_TOKENS))
    yield from _sentence("Dice:", _dice(settings.dice))
    yield from _sentence("Keep a shared count of", _counters(settings.counters))
    yield from _sentence("Each player keeps count of", _counters(settings.player_counters))


def _sentence(start: str, things: list[str]) -> list[str]:
    return [f"{start} {listed(things, 'and')}."] if things else []


def _pieces(count: int, deck: Deck) -> str:
    return counted(count, _NOUNS[deck.shape], "dominoes" * (deck.shape == "domino"))


def _deck(deck: Deck) -> str:
    what = f"{deck.name} ({_pieces(deck.size, deck)})"
    if not deck.own and deck.seat is None:
        return f"Put {what} in a bag." if deck.bag else f"Shuffle {what} into a face-down pile."
    who = f"Player {deck.seat + 1} takes" if deck.seat is not None else "Each player takes a set of"
    deed = "puts it in a bag" if deck.bag else "shuffles it into a face-down pile"
    return f"{who} {what}, and {deed}."


def _hands(size: int, decks: list[Deck]) -> str:
    first = next((deck for deck in decks if deck.own or deck.seat is not None), decks[0])
    source = f"their own {first.name}" if first.own else first.name
    source = source if first.seat is None else "their own deck"
    return f"Each player draws a hand of {_pieces(size, first)} from {source}."


def _board(board: Board) -> str:
    row = board.row
    cells = "hexes" if row.grid == "hex" else "squares"
    if board.size is None:
        where = "in front of each player" if row.per_player else "in the middle"
        return f"Leave room {where} for {row.name}, a grid of {cells} that grows in any direction."
    details = "" if row.grid == "none" else f" ({board.size[0]} × {board.size[1]} {cells})"
    details = f" (a track of {len(board.track)} spaces)" if board.track else details
    if row.per_player:
        return f"Each player takes a board {row.name}{details}."
    return f"Put the board {row.name}{details} in the middle."


def _places(face_down: str, face_up: str, rows: str) -> list[str]:
    kinds = {"a face-down pile": face_down, "a face-up pile": face_up, "a row of cards": rows}
    return [
        f"{name} ({kind})"
        for kind, text in kinds.items()
        for name in names.entries(text, MAX_SHARED)
    ]


def _pawns(settings: FreeSettings, boards: list[Board]) -> Iterator[str]:
    for own, text in ((False, settings.pawns), (True, settings.player_pawns)):
        pawns = names.pawns(text, MAX_PAWN_NAMES).items()
        named = [name if copies == 1 else f"{name} × {copies}" for name, copies in pawns]
        if not named:
            continue
        whose = "Each player's pawns" if own else "The shared pawns"
        starts = [each for each in boards if each.start and (own or not each.row.per_player)]
        board = max(starts, key=lambda each: each.row.per_player, default=None)
        yield f"{whose} ({listed(named, 'and')}) start {_start(board)}."


def _start(board: Board | None) -> str:
    if board is None or board.start is None:
        return "in a supply"
    if board.start in board.track:
        return f"on space {board.track.index(board.start) + 1} of {board.row.name}"
    cell = "" if board.row.grid == "none" else f"{cell_name(board.start)} of "
    return f"on {cell}{board.row.name}"


def _dice(text: str) -> list[str]:
    found = []
    for die, same in groupby(names.dice(text)):
        count, sides = len(list(same)), len(die.faces)
        faces = (
            " / ".join(map(str, die.faces)) if isinstance(die.faces[0], str) else f"1 to {sides}"
        )
        found.append(f"{count} × {die.name} ({faces})")
    return found


def _counters(text: str) -> list[str]:
    return [f"{name} (from {start})" for name, start in names.counters(text, MAX_COUNTERS)]
