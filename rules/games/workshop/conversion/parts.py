"""Declares a Free Table's zones, boards, counters, dice and pawns, in the order of its layout."""

from collections import Counter
from dataclasses import dataclass, field

from rules.games.free_table import names as lists
from rules.games.free_table.box import Contents
from rules.games.free_table.decks import Deck, empty_bags
from rules.games.free_table.settings import MAX_COUNTERS, MAX_PAWN_NAMES, MAX_SHARED, MAX_TOKENS
from rules.games.workshop.conversion.boards import Grid
from rules.games.workshop.conversion.sheets import CLASSES, Sheets
from rules.games.workshop.conversion.spelling import Names, commented, literal
from rules.problems import quoted
from rules.workshop.compiler.choices import CHOICES, MENUS, OPTIONS
from rules.workshop.compiler.library import FUNCTIONS
from rules.workshop.compiler.turns import COURSES
from rules.workshop.language.declarations import DECLARATIONS
from rules.workshop.language.outline import TABLE
from rules.workshop.language.reading import BUILT_IN

# What the skeleton names, and what a designer will want to: no top-level name may hide these.
_OWN_WORDS = """
    players teams play score estimate turn_limit designer layout_seed hand_size laps seat_decks
    take_turn draw lay snake ring spiral player card cell cells board rotation turned source
    may_draw may_roll may_move line across inset right bottom x y enumerate zip
    current_round current_player
"""
_TOP_LEVEL = (
    *BUILT_IN[TABLE],
    *_OWN_WORDS.split(),
    *(sheet for _, sheet in CLASSES.values()),
    *(word for words in (CHOICES, MENUS, OPTIONS, FUNCTIONS, COURSES) for word in words),
    *DECLARATIONS,
)


@dataclass
class Owner:
    """The parts of the table or of each player. Its lists hold the rules' words for them."""

    names: Names
    # What stands before a name in a turn: "" or "player.".
    prefix: str
    layout: list[str]
    decks: list[str] = field(default_factory=list)
    # The decks that are not bags.
    shuffled: list[str] = field(default_factory=list)
    discards: list[str] = field(default_factory=list)
    rows: list[str] = field(default_factory=list)
    counters: list[str] = field(default_factory=list)
    # With how many there are of each. Several are a list of cells.
    pawns: dict[str, int] = field(default_factory=dict)
    pawns_board: Grid | None = None
    _lines: list[tuple[int, str]] = field(default_factory=list)

    def add(self, title: str, kind: str, declaration: str, laid_out_as: str = "") -> str:
        name, key = self.names.claim(title, kind), lists.folded(laid_out_as or title)
        place = self.layout.index(key) if key in self.layout else len(self.layout)
        self._lines.append((place, commented(f"{name} = {declaration}", name, title)))
        return self.prefix + name

    def lines(self) -> list[str]:
        return [line for _, line in sorted(self._lines, key=lambda each: each[0])]

    def add_deck(self, title: str, cards: str, is_bag: bool, laid_out_as: str = "") -> str:
        deck = self.add(title, "deck", f"{'bag' if is_bag else 'pile'}({cards})", laid_out_as)
        self.decks.append(deck)
        self.shuffled += [] if is_bag else [deck]
        return deck

    def add_zones(self, face_down: str, face_up: str, rows: str, counters: str) -> None:
        for title in lists.entries(face_down, MAX_SHARED):
            self.add(title, "pile", "pile()")
        for title in lists.entries(face_up, MAX_SHARED):
            self.discards.append(self.add(title, "pile", "pile(face_up=True)"))
        self.rows = [self.add(title, "row", "row()") for title in lists.entries(rows, MAX_SHARED)]
        for title, start in lists.counters(counters, MAX_COUNTERS):
            self.counters.append(self.add(title, "counter", f"shown({start})"))


def _layout(text: str) -> list[str]:
    return [lists.folded(name) for line in lists.lines(text) for name in line]


def _faces(die: lists.Die) -> str:
    if isinstance(die.faces[0], int):
        return str(len(die.faces))
    texts = [str(face) for face in die.faces]
    numbers = all(text.isascii() and text.removeprefix("-").isdigit() for text in texts)
    if numbers and max(map(len, texts)) < 10:
        return str([int(text) for text in texts])
    return f"[{', '.join(map(literal, texts))}]"


class Parts:
    def __init__(self, box: Contents, sheets: Sheets, grids: list[Grid]) -> None:
        self.settings, self.grids, self.losses = box.settings, grids, list[str]()
        self.table = table = Owner(Names(_TOP_LEVEL), "", _layout(self.settings.layout))
        own_names = Names((*BUILT_IN["Player"], "hand"))
        self.player = player = Owner(own_names, "player.", _layout(self.settings.player_layout))
        given = self.settings
        # The zone that gets each seat's deck, and those decks' names in the sheet.
        self.seat_deck, self.seat_decks = "", list[str]()
        self._add_decks(sheets)
        table.add_zones(given.face_down_piles, given.face_up_piles, given.rows, given.counters)
        piles = given.player_face_down_piles, given.player_face_up_piles
        player.add_zones(*piles, given.player_rows, given.player_counters)
        for title in empty_bags(given, list(sheets.decks.values())):
            table.add(title, "bag", "bag()")
        self.dice = [
            table.add(die.name, "die", f"dice({count}, {_faces(die)})")
            for die, count in Counter(lists.dice(given.dice)).items()
        ]
        for grid in grids:
            owner = player if grid.board.row.per_player else table
            grid.reference = owner.add(grid.board.row.name, "board", grid.declaration)
        shared = [grid for grid in grids if not grid.board.row.per_player]
        own = [grid for grid in grids if grid.board.row.per_player]
        self._add_pawns(table, given.pawns, shared)
        self._add_pawns(player, given.player_pawns, own + shared)

    def _add_decks(self, sheets: Sheets) -> None:
        decks = list(sheets.decks.values())
        seated = sorted((d for d in decks if d.seat is not None), key=lambda d: d.seat or 0)
        self.seat_decks = [sheets.deck_names[deck.name] for deck in seated]
        for deck in decks:
            if deck.seat is None:
                owner = self.player if deck.own else self.table
                owner.add_deck(deck.name, sheets.cards_of(deck), deck.bag)
            elif not self.seat_deck:
                self._add_seat_deck(seated)

    def _add_seat_deck(self, seated: list[Deck]) -> None:
        placed = [deck.name for deck in seated if lists.folded(deck.name) in self.player.layout]
        all_bags = all(deck.bag for deck in seated)
        self.seat_deck = self.player.add_deck("Deck", "", all_bags, next(iter(placed), ""))
        if not all_bags and any(deck.bag for deck in seated):
            self.losses.append("Each seat's deck is a shuffled pile, also where it was a bag.")

    def _add_pawns(self, owner: Owner, text: str, grids: list[Grid]) -> None:
        pawns = lists.pawns(text, MAX_PAWN_NAMES)
        if pawns and grids:
            owner.pawns_board = next((each for each in grids if each.board.start), grids[0])
        for title, copies in pawns.items():
            if grids:
                declaration = f"pawns({copies})" if copies > 1 else "pawn()"
                owner.pawns[owner.add(title, "pawn", declaration)] = copies
            else:
                owner.add(title, "pawn", f"shown({copies})")
                self.losses.append(f"{quoted(title)} is a counter now: a pawn needs a board.")

    def declarations(self) -> list[str]:
        lines = ["class Player:", "    hand = hand()"]
        lines += [*(f"    {line}" for line in self.player.lines()), ""]
        if self.grids and (tokens := lists.tokens(self.settings.tokens, MAX_TOKENS)):
            names = Names(BUILT_IN["Cell"])
            lines.append("class Cell:  # tokens on a cell of a board")
            for title in tokens:
                name = names.claim(title, "token")
                lines.append(commented(f"    {name} = shown(0)", name, title))
            lines.append("")
        if self.seat_decks:
            decks = ", ".join(map(literal, self.seat_decks))
            lines.append(f"seat_decks = [{decks}]  # those of empty seats stay in the box")
        return [*lines, *self.table.lines()]
