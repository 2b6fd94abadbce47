"""Writes the functions of a converted game: the set-up, and a turn for the designer to fill in."""

from rules.games.workshop.conversion.boards import Grid
from rules.games.workshop.conversion.parts import Owner, Parts
from rules.games.workshop.conversion.sheets import EFFECT
from rules.workshop.machine.limits import MAX_OPTIONS

_SNAKE = """\
def snake(board):  # a track's cells in order: to and fro, from the bottom left
    cells = []
    for line in range(board.height):
        across = [board.at(x, board.height - 1 - line) for x in range(board.width)]
        cells += reversed(across) if line % 2 else across
    return cells
"""
_RING = """\
def ring(board, inset):  # a track's cells in order: clockwise, from the bottom left
    right = board.width - 1 - inset
    bottom = board.height - 1 - inset
    cells = [board.at(inset, y) for y in reversed(range(inset, bottom + 1))]
    cells += [board.at(x, inset) for x in range(inset + 1, right + 1)]
    if right > inset:
        cells += [board.at(right, y) for y in range(inset + 1, bottom + 1)]
    if bottom > inset:
        cells += [board.at(x, bottom) for x in reversed(range(inset + 1, right))]
    return cells
"""
_SPIRAL = """\
def spiral(board):
    cells = []
    for inset in range((min(board.width, board.height) + 1) // 2):
        cells += ring(board, inset)
    return cells
"""
# For each kind of track, the words for its cells, and the functions that they need.
_TRACKS = {
    "": ("{}", []),
    "snake": ("snake({})", [_SNAKE]),
    "loop": ("ring({}, 0)", [_RING]),
    "spiral": ("spiral({})", [_SPIRAL, _RING]),
}


def _indented(lines: list[str], depth: int = 1) -> list[str]:
    return [f"{'    ' * depth}{line}" for line in lines]


def _function(head: str, body: list[str]) -> str:
    return "\n".join([f"def {head}", *_indented(body), ""])


def _option(condition: str, label: str, *body: str) -> list[str]:
    test = " and ".join(filter(None, [condition, f'option("{label}")']))
    return [f"if {test}:", *_indented(list(body))]


def _pawns_start(owner: Owner) -> list[str]:
    start = owner.pawns_board and owner.pawns_board.start
    return [
        f"{pawn} = [{start}] * {copies}" if copies > 1 else f"{pawn} = {start}"
        for pawn, copies in owner.pawns.items()
        if start
    ]


def _pawn_move(owner: Owner, cells: str) -> list[str]:
    """Moves the first pawn. Of several that are alike, all are placed before any moves."""
    pawn, copies = next(iter(owner.pawns.items()))
    target = f'choose(player, {cells}, "Move to {{}}")'
    if copies == 1:
        return [f"{pawn} = {target}"]
    return [
        f"if len({pawn}) == {copies}:",
        f'    {pawn}.remove(choose(player, unique({pawn}), "Move from {{}}"))',
        f"{pawn}.append({target})",
    ]


class Skeleton:
    """Labels name parts only as `{name}`, so no text of the designer's is ever read as one."""

    def __init__(self, parts: Parts, turns_tiles: bool) -> None:
        self.parts, self.turns_tiles = parts, turns_tiles
        self.player, self.table = player, table = parts.player, parts.table
        self.decks = [*player.decks, *table.decks]
        self.mover = next((owner for owner in (player, table) if owner.pawns), None)
        self.laid_on = next((grid for grid in parts.grids if not grid.track), None)

    def _play(self) -> str:
        player, parts = self.player, self.parts
        each = []
        if parts.seat_deck:
            each.append("for card in box.where(deck=seat_decks[player.seat]):")
            each.append(f"    card.move_to({parts.seat_deck})")
        each += [f"{deck}.shuffle()" for deck in player.shuffled]
        each.append(f"{self.decks[0]}.deal(player.hand, hand_size)")
        each += _pawns_start(player)
        table = self.table
        body = [f"{deck}.shuffle()" for deck in table.shuffled]
        body += _pawns_start(table)
        body += ["for player in players:", *_indented(each)]
        body += [
            "for player in turns(laps=laps):",
            "    take_turn(player)",
            "    # Say here when the game ends, as in: if not player.hand: finish(player)",
        ]
        return _function("play():", body)

    def _card_options(self) -> list[str]:
        player, table = self.player, self.table
        discard = next(iter(player.discards + table.discards), "box")
        played = next(iter(player.rows + table.rows), discard)
        lines = ["# What a card requires goes before its option: if CONDITION and option(…)"]
        lines += _option("", "Play {card}", f"card.move_to({played})", f"card.{EFFECT}(player)")
        if grid := self.laid_on:
            board = grid.reference
            room = f"len({board}.cards) < {board}.width * {board}.height"
            lines += _option(room, f"Lay {{card}} on {{{board}}}", f"lay(player, card, {board})")
        lines += _option("", "Discard {card}", f"card.move_to({discard})")
        return ["for card in player.hand:", *_indented(lines)]

    def _take_turn(self) -> str:
        allowed, options = ["may_draw = True"], []
        for deck in self.decks:
            deal = "draw(player)" if deck == self.decks[0] else f"{deck}.deal(player.hand)"
            options += _option(
                f"may_draw and {deck}", f"Draw from {{{deck}}}", deal, "may_draw = False"
            )
        options += self._card_options()
        if dice := self.parts.dice:
            allowed.append("may_roll = True")
            rolls = [f"{each}.roll()" for each in dice]
            rolls[0] += f"  # {dice[0]}[0].value is what it shows"
            options += _option("may_roll", "Roll", *rolls, "may_roll = False")
        if (mover := self.mover) and (grid := mover.pawns_board):
            allowed.append("may_move = True")
            cells = _TRACKS[grid.track][0].format(grid.reference)
            move = _pawn_move(mover, cells)
            hint = "# Allow only some cells with where=…, and move any other pawn likewise."
            options += _option("may_move", "Move a pawn", hint, *move, "may_move = False")
        options += _option("", "End the turn", "break")
        menu = ["with menu(player):  # the player picks one option, and only its lines run"]
        body = [*allowed, "while True:", *_indented([*menu, *_indented(options)])]
        return _function("take_turn(player):", body)

    def _lay(self, grid: Grid) -> str:
        turns = 6 if grid.board.row.grid == "hex" else 4
        # A board that grows offers only the cells beside its tiles.
        fits = grid.grows or turns * grid.size[0] * grid.size[1] <= MAX_OPTIONS
        hint = "# What must match goes before the option."
        if self.turns_tiles and fits:
            move = "card.move_to(cell, rotation=rotation)"
            option = _option("", "Lay {card} on {cell}, turned {rotation}", move)
            inner = [f"for rotation in range({turns}):", *_indented([hint, *option])]
        else:
            inner = [hint, *_option("", "Lay {card} on {cell}", "card.move_to(cell)")]
        menu = ["for cell in board.empty_cells:", *_indented(inner)]
        body = ["with menu(player):", *_indented(menu), f"card.{EFFECT}(player)"]
        return _function("lay(player, card, board):", body)

    def _score(self) -> str:
        if counters := self.player.counters:
            return _function("score(player):  # the highest wins", [f"return {counters[0]}"])
        return _function("score(player):  # the highest wins, so say what counts", ["return 0"])

    def functions(self) -> list[str]:
        draw = [f"{self.decks[0]}.deal(player.hand)"]
        found = [self._play(), self._take_turn()]
        found += [self._lay(self.laid_on)] if self.laid_on else []
        if self.mover and self.mover.pawns_board:
            found += _TRACKS[self.mover.pawns_board.track][1]
        found.append(_function("draw(player):  # a card's cell may call any function", draw))
        return [*found, self._score()]
