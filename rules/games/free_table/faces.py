"""The faces of a variant's pieces and boards, with a copy of what each player has."""

from collections.abc import Iterator
from dataclasses import replace

from rules.drawing.art import glyph
from rules.drawing.board_faces import board_face
from rules.drawing.faces import POKER, Face
from rules.drawing.imprints import Imprint
from rules.drawing.piece_faces import TILE, TOKEN, piece_back, piece_face
from rules.drawing.screen_colors import SEAT_COLORS, token_color
from rules.games.free_table import names
from rules.games.free_table.boards import board_of
from rules.games.free_table.box import Contents
from rules.games.free_table.decks import Deck, decks_of
from rules.games.free_table.designs import public_designs
from rules.games.free_table.equipment import board_key, pawn_color
from rules.games.free_table.settings import (
    MAX_DECKS,
    MAX_PAWN_NAMES,
    MAX_PLAYERS,
    MAX_TOKENS,
    USUAL_PLAYERS,
    FreeSettings,
)

# On the screen, tokens never run out.
PRINTED_TOKENS = 20


def printed_players(settings: FreeSettings) -> int:
    if settings.player_count:
        return names.player_counts(settings.player_count, MAX_PLAYERS)[-1]
    return min(MAX_PLAYERS, len(names.entries(settings.seat_decks, MAX_DECKS))) or USUAL_PLAYERS


def faces(box: Contents) -> Iterator[Face]:
    decks, players = list(decks_of(box.settings, box.rows).values()), printed_players(box.settings)
    for design in public_designs(box):
        deck = decks[design.deck]
        sets = players if deck.own else 1
        if design.imprint:
            copies = design.row.copies * sets
            face = piece_face(design.front["face"], design.imprint, copies, deck.back)
            yield replace(face, sets=sets, pile=deck.name, in_bag=deck.bag)
    for deck in decks:
        yield piece_back(deck.back, deck.name, deck.color, deck.shape)
    yield from _boards(box, decks, players)
    yield from _discs(box.settings, players)


def _printed_cell(settings: FreeSettings, decks: list[Deck]) -> int:
    """Returns how wide a board's cell must be on paper, for the pieces that will lie on it."""
    shapes = {deck.shape for deck in decks}
    if shapes & {"square", "hex", "domino"}:
        return TILE
    small = "token" in shapes or settings.pawns or settings.player_pawns or settings.tokens
    return TOKEN if small else POKER[1]


def _boards(box: Contents, decks: list[Deck], players: int) -> Iterator[Face]:
    for board in map(board_of, box.boards):
        row = board.row
        sets = players if row.per_player else 1
        if board.size:
            face = board_face(
                board_key(board),
                row.name,
                row.grid,
                board.size,
                art=glyph(row.art),
                color=row.color,
                track=board.track,
                looped=row.track == "loop",
                labels=board.spaces,
                printed_cell=_printed_cell(box.settings, decks),
                copies=sets,
            )
            yield replace(face, sets=sets)


def _discs(settings: FreeSettings, players: int) -> Iterator[Face]:
    """Yields the named tokens and the pawns, which need a face only on paper."""

    def disc(key: str, name: str, color: str, copies: int) -> Face:
        face = piece_face(key, Imprint(name, color, shape="token"), copies, back=key)
        return replace(face, pile=key.partition("/")[2])

    for name in names.tokens(settings.tokens, MAX_TOKENS):
        yield disc(f"tokens/{name}", name, token_color(name), PRINTED_TOKENS)
    for number, (name, copies) in enumerate(names.pawns(settings.pawns, MAX_PAWN_NAMES).items()):
        yield disc(f"pawns/{name}", name, pawn_color(number), copies)
    for name, copies in names.pawns(settings.player_pawns, MAX_PAWN_NAMES).items():
        for seat, color in enumerate(SEAT_COLORS[:players], 1):
            yield disc(f"pawns/{name}, player {seat}", f"{name}\nP{seat}", color, copies)
