"""The zones, counters and dice of a table for so many players, and the pieces upon it."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from rules.drawing.plain_faces import COLORS
from rules.games.free_table import names
from rules.games.free_table.boards import Board, board_of, cell_name
from rules.games.free_table.box import Contents
from rules.games.free_table.decks import decks_of, empty_bags
from rules.games.free_table.designs import Design, designs, pawn_design
from rules.games.free_table.settings import (
    BOARDS,
    MAX_COUNTERS,
    MAX_OWN,
    MAX_PAWN_NAMES,
    MAX_SHARED,
    MAX_TOKENS,
)
from rules.sheets.sheet import face_key
from rules.tabletop.geometry import Cell, Plan

Kind = Literal["closed", "open", "row", "hand", "board"]
SUPPLY = "Pawns"
_PAWN_COLORS = ("black", "white", "brown", "grey", "teal", "pink", "purple", "orange")


@dataclass(frozen=True)
class Zone:
    """A place for pieces. A "closed" pile lies face down, and an "open" one face up."""

    name: str
    kind: Kind
    owner: int | None = None
    # A bag is a closed pile with no order.
    bag: bool = False
    # A board's cells, and the key of its picture if it is fixed.
    plan: Plan | None = None
    face: str = ""
    # Its position in the designer's layout, counted from 1. Both are 0 if it has none.
    line: int = 0
    place: int = 0


@dataclass(frozen=True)
class Counter:
    name: str
    start: int
    owner: int | None = None


class Piece(NamedTuple):
    """One physical piece, as it comes out of the box."""

    design: int
    # The zone that it starts in, and returns to.
    home: int
    # The player whose own deck or pawn it is.
    seat: int | None = None
    # Where it starts, if its home is a board.
    at: Cell | None = None


def pawn_color(number: int) -> str:
    return COLORS[_PAWN_COLORS[number]]


class Equipment:
    """Lists a table's parts. The shared decks are the first zones, and a seat's hand its last."""

    def __init__(self, box: Contents, players: int, cards: list[Design] | None = None) -> None:
        """Without `cards` it takes the plain designs, which do for checking a variant."""
        settings = box.settings
        self.players, self.turn_limit = players, settings.turn_limit
        self.hand_size = settings.hand_size
        self.decks = list(decks_of(settings, box.rows).values())
        self.designs = designs(settings, box.rows) if cards is None else cards
        self.dice = names.dice(settings.dice)
        self.tokens = names.tokens(settings.tokens, MAX_TOKENS)
        # The fields of a view's card, for each token as it lies on a board.
        self.token_fronts = [{"shape": "token", "name": name} for name in self.tokens]
        self.boards = [board_of(row) for row in box.boards]
        self.zones: list[Zone] = []
        self.counters = [Counter(*each) for each in names.counters(settings.counters, MAX_COUNTERS)]
        self.hands: list[int] = []
        self.scores: list[int] = []
        # The zone of each deck, by its number and its owner.
        self._piles: dict[tuple[int, int | None], int] = {}
        self._starts: dict[int | None, tuple[int, Cell]] = {}
        self._layouts = _positions(settings.layout), _positions(settings.player_layout)
        # Every player's side looks the same, so one seat's deck stands for those of all seats.
        seat_decks = [names.folded(deck.name) for deck in self.decks if deck.seat is not None]
        own = self._layouts[1]
        if placed := [own[name] for name in seat_decks if name in own]:
            own.update(dict.fromkeys(seat_decks, min(placed)))

        self._add_decks(None)
        self._add(MAX_SHARED, None, settings.face_down_piles, settings.face_up_piles, settings.rows)
        self.zones += [Zone(name, "closed", bag=True) for name in empty_bags(settings, self.decks)]
        self._add_boards(None)
        pawns = self._add_pawns(settings.pawns, None)
        own_counters = names.counters(settings.player_counters, MAX_COUNTERS)
        for seat in range(players):
            self._add_decks(seat)
            piles = settings.player_face_down_piles, settings.player_face_up_piles
            self._add(MAX_OWN, seat, *piles, settings.player_rows)
            self._add_boards(seat)
            pawns += self._add_pawns(settings.player_pawns, seat)
            self.hands.append(len(self.zones))
            self.zones.append(Zone("Hand", "hand", seat))
            self.scores += [len(self.counters)] if own_counters else []
            self.counters += [Counter(name, start, seat) for name, start in own_counters]
        self.zones = [self._laid_out(zone) for zone in self.zones]
        self.pieces = self._cards() + pawns
        self.deals_from = [self._first_pile(seat) for seat in range(players)]

    def position(self, name: str, owner: int | None) -> dict[str, int]:
        """Returns the `line` and `place` of any part in the designer's layout, or no fields."""
        found = self._layouts[owner is not None].get(names.folded(name))
        return {"line": found[0], "place": found[1]} if found else {}

    def spot_name(self, zone: int, x: int, y: int) -> str:
        """Names a cell for the log, as "space 12" or "B3". Gives "" if the board has no names."""
        board = next(each for each in self.boards if each.row.name == self.zones[zone].name)
        if (x, y) in board.track:
            return f"space {board.track.index((x, y)) + 1}"
        return cell_name((x, y)) if board.size and board.row.grid != "none" else ""

    def _laid_out(self, zone: Zone) -> Zone:
        found = {} if zone.kind == "hand" else self.position(zone.name, zone.owner)
        return replace(zone, line=found.get("line", 0), place=found.get("place", 0))

    def _add(self, most: int, owner: int | None, closed: str, open_: str, rows: str) -> None:
        kinds: dict[Kind, str] = {"closed": closed, "open": open_, "row": rows}
        for kind, text in kinds.items():
            self.zones += [Zone(name, kind, owner) for name in names.zone_names(text, most)]

    def _add_decks(self, owner: int | None) -> None:
        for number, deck in enumerate(self.decks):
            if owner in deck.owners(self.players):
                self._piles[number, owner] = len(self.zones)
                self.zones.append(Zone(deck.name, "closed", owner, deck.bag))

    def _add_boards(self, owner: int | None) -> None:
        for board in self.boards:
            if board.row.per_player == (owner is not None):
                if board.start_spot:
                    self._starts.setdefault(owner, (len(self.zones), board.start_spot))
                face = board_key(board) if board.size else ""
                self.zones.append(Zone(board.row.name, "board", owner, plan=board.plan, face=face))

    def _add_pawns(self, text: str, owner: int | None) -> list[Piece]:
        """Returns these pawns, on their owner's start, else the shared one, else in a supply."""
        if not (listed := names.pawns(text, MAX_PAWN_NAMES)):
            return []
        home, at = self._starts.get(owner) or self._starts.get(None) or (len(self.zones), None)
        if at is None:
            self.zones.append(Zone(SUPPLY, "row", owner))
        pawns = []
        for number, (name, copies) in enumerate(listed.items()):
            pawns += [Piece(len(self.designs), home, owner, at)] * copies
            self.designs.append(
                pawn_design(name, copies, len(self.decks), owner, pawn_color(number))
            )
        return pawns

    def _cards(self) -> list[Piece]:
        return [
            Piece(number, self._piles[design.deck, owner], owner)
            for number, design in enumerate(self.designs)
            if design.imprint
            for owner in self.decks[design.deck].owners(self.players)
            for _ in range(design.row.copies)
        ]

    def _first_pile(self, seat: int) -> int:
        own = [zone for (_, owner), zone in self._piles.items() if owner == seat]
        return own[0] if own else 0


def board_key(board: Board) -> str:
    return face_key(BOARDS.name, board.row.name)


def _positions(layout: str) -> dict[str, tuple[int, int]]:
    """Reads a layout. Parts of one name, such as two dice, share a position."""
    found: dict[str, tuple[int, int]] = {}
    for line, listed in enumerate(names.lines(layout), 1):
        for place, name in enumerate(listed, 1):
            found.setdefault(names.folded(name), (line, place))
    return found
