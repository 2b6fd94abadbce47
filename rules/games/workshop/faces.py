"""The printed pieces of a written game: its sheets' rows, and what its rules put on the table."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from rules.drawing.board_faces import board_face
from rules.drawing.faces import POKER, Face
from rules.drawing.imprints import Imprint
from rules.drawing.piece_faces import TILE, TOKEN, piece_back, piece_face
from rules.drawing.screen_colors import SEAT_COLORS, token_color
from rules.drawing.templates.showing import undressed
from rules.games.workshop.designs import Piece
from rules.games.workshop.preparing import linked, pieces
from rules.rulesets import Ruleset
from rules.workshop.language import kinds
from rules.workshop.language.outline import Part
from rules.workshop.linking import Linked, Placed
from rules.workshop.machine import layout

# On the screen, tokens never run out.
PRINTED_TOKENS = 20
MOST_MARKS = 100


def faces(ruleset: Ruleset) -> Iterator[Face]:
    """Yields enough of everything for the most players."""
    every, game = pieces(ruleset), linked(undressed(ruleset), max(ruleset.player_counts()))
    counts = Counter(game.design_of)
    for index, piece in enumerate(every):
        design, deck = piece.design, piece.deck
        face = piece_face(design.front["face"], piece.imprint, counts[index], deck.back)
        if piece.playing_card:
            face = replace(face, shapes=piece.playing_card.shapes())
        yield replace(face, sets=counts[index] // design.copies, pile=deck.name)
    for deck in dict.fromkeys(piece.deck for piece in every):
        yield piece_back(deck.back, deck.name, deck.color, deck.shape)
    boards = [each for each in game.placed if each.part.kind == "grid"]
    yield from _boards(game, boards, every)
    yield from _marks(game, boards)
    yield from _tokens(game)


def _fact(game: Linked, board: Placed, which: int) -> int:
    return game.image.rom[game.image.mem[board.records[0]] + which]


def _size(game: Linked, board: Placed) -> tuple[int, int]:
    return _fact(game, board, layout.WIDTH), _fact(game, board, layout.HEIGHT)


def _key(kind: str, part: Part) -> str:
    return f"{kind}/{part.owner}.{part.name}" if part.owner else f"{kind}/{part.name}"


def _boards(game: Linked, boards: list[Placed], every: list[Piece]) -> Iterator[Face]:
    """A board that grows is only the table that its tiles lie on, so it is not printed."""
    shapes = {piece.deck.shape for piece in every}
    for board in (each for each in boards if not each.owner and not each.part.given["grows"]):
        cell = TOKEN
        if board.type.item == kinds.CARD:
            cell = TILE if shapes & {"square", "hex"} else POKER[1] if "card" in shapes else TOKEN
        sets = sum(each.part is board.part for each in boards)
        grid = "hex" if board.part.given["directions"] == 6 else "square"
        key, size = _key("boards", board.part), _size(game, board)
        face = board_face(key, board.part.title, grid, size, printed_cell=cell, copies=sets)
        yield replace(face, sets=sets)


def _disc(key: str, name: str, color: str, copies: int) -> Face:
    face = piece_face(key, Imprint(name, color, shape="token"), copies, back=key)
    return replace(face, pile=key.partition("/")[2])


def _seat_color(seat: int) -> str:
    return SEAT_COLORS[seat % len(SEAT_COLORS)]


def _marks(game: Linked, boards: list[Placed]) -> Iterator[Face]:
    """Yields what players lay on the cells of boards that hold no cards."""
    marks: Counter[tuple[str, str]] = Counter()
    for board in boards:
        holds, (width, height) = board.type.item or kinds.CARD, _size(game, board)
        names: dict[str, str] = {}
        if holds == kinds.PLAYER:
            names = {f"P{seat + 1}": _seat_color(seat) for seat in range(game.image.players)}
        elif holds == kinds.TEAM:
            teams = enumerate(game.image.teams, 1)
            names = {f"Team {number}": _seat_color(seats[0]) for number, seats in teams}
        elif holds.kind != "card":
            names = {name: token_color(name) for name in sorted(holds.names or [board.part.title])}
        # One side may come to hold every cell.
        marks.update(dict.fromkeys(names.items(), width * height))
    for (name, color), copies in marks.items():
        yield _disc(f"marks/{name}", name, color, min(copies, MOST_MARKS))


def _tokens(game: Linked) -> Iterator[Face]:
    """Yields the pawns, and the tokens that stand for what cards and cells show."""
    for part in game.program.unit.outline.parts:
        if part.kind == "shown" and part.owner in ("Card", "Cell"):
            yield _disc(_key("tokens", part), part.title, token_color(part.title), PRINTED_TOKENS)
    for pawn in (each for each in game.placed if each.part.kind == "pawn"):
        key, title, owner = _key("pawns", pawn.part), pawn.part.title, pawn.owner
        if owner is None:
            yield _disc(key, title, token_color(title), pawn.copies)
        elif pawn.part.owner == "Team":
            color = _seat_color(game.image.teams[owner][0])
            yield _disc(
                f"{key}, team {owner + 1}", f"{title}\nTeam {owner + 1}", color, pawn.copies
            )
        else:
            yield _disc(
                f"{key}, player {owner + 1}",
                f"{title}\nP{owner + 1}",
                _seat_color(owner),
                pawn.copies,
            )
