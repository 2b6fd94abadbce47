"""Lays out the players and teams, and each one's zones, boards, dice and variables."""

from rules.tabletop.geometry import MAX_SIDE, Plan
from rules.workshop.language import kinds
from rules.workshop.language.mistakes import Mistake
from rules.workshop.language.outline import TABLE, ZONE_KINDS, Part
from rules.workshop.linking.builder import Builder
from rules.workshop.linking.linked import Placed
from rules.workshop.machine import layout, limits
from rules.workshop.machine.layout import EVERYONE, NONE

MAX_SIDES = 1000
MAX_PAWNS = 100
# Clockwise from the top.
_COMPASS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


def add_sides(b: Builder) -> None:
    sizes, players = b.outline.sizes, b.image.players
    b.image.teams = teams = b.outline.teams_for(players)
    size = sizes["Player"]
    b.seats = [b.record(size, [seat, 1 << seat, NONE, 0, 0]) for seat in range(players)]
    for seat, player in enumerate(b.seats):
        b.rom[b.mem[player] + layout.LEFT] = b.seats[(seat + 1) % players]
        b.rom[b.mem[player] + layout.RIGHT] = b.seats[seat - 1]
    for index, seats in enumerate(teams):
        team = b.record(sizes["Team"], [index, sum(1 << seat for seat in seats)])
        b.linked.teams.append(team)
        b.root(team + layout.MEMBERS, b.heap_list([b.seats[seat] for seat in seats]))
        for seat in seats:
            b.rom[b.mem[b.seats[seat]] + layout.TEAM] = team
    b.root(layout.PLAYERS, b.heap_list(b.seats))
    b.root(layout.TEAMS, b.heap_list(b.linked.teams))


def _board(b: Builder, part: Part, owner: int, index: int) -> int:
    width, height = (b.value(part, side, kinds.NUMBER) for side in ("width", "height"))
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise Mistake(part.line, f"A board has from 1 to {MAX_SIDE} cells along a side.")
    if b.counts["cell"] + width * height > limits.MAX_CELLS:
        raise Mistake(part.line, f"All boards together may have {limits.MAX_CELLS:,} cells.")
    directions, size = part.given["directions"], b.outline.sizes["Cell"]
    first = len(b.mem) + layout.ZONE_SIZE
    shape = (
        width,
        height,
        first,
        directions,
        part.given["grows"],
        part.type.item == kinds.CARD,
    )
    board, hexes = b.zone(layout.BOARD, EVERYONE, owner, index, *shape), Plan("hex")
    for y in range(height):
        for x in range(width):
            if directions == 6:
                around = [hexes.step(x, y, turn - 1) for turn in range(6)]
            else:
                around = [(x + right, y + down) for right, down in _COMPASS]
            steps = [
                first + (down * width + across) * size
                if 0 <= across < width and 0 <= down < height
                else NONE
                for across, down in around
            ]
            cell = b.record(size, [b.counted("cell"), x, y, board, *steps])
            b.mem[cell + layout.CONTENT] = NONE
            b.variables("Cell", cell)
    return board


def _dice(b: Builder, part: Part, eyes: int, index: int) -> list[int]:
    shows = part.type.item and part.type.item.item
    count = b.value(part, "count", kinds.NUMBER)
    faces = b.value(part, "sides", shows or kinds.NUMBER)
    faces = faces if isinstance(faces, list) else list(range(1, min(faces, MAX_SIDES + 1) + 1))
    if not (0 <= count <= limits.MAX_DICE and 1 <= len(faces) <= MAX_SIDES):
        raise Mistake(
            part.line, f"There may be {limits.MAX_DICE} dice, of 1 to {MAX_SIDES:,} sides."
        )
    at = b.rom_list([b.word(face, kinds.NUMBER) for face in faces])
    eyes, dice = eyes if part.given["secret"] else EVERYONE, []
    for _ in range(count):
        dice.append(b.record(layout.DIE_SIZE, [b.counted("die"), eyes, at, index]))
        b.mem[-2:] = [NONE, eyes]
    return dice


def add_part(b: Builder, index: int, part: Part, record: int, owner: int | None) -> None:
    address, type = record + part.offset, b.unit.variables[part.owner][part.name].type
    eyes = 0 if owner is None else b.rom[b.mem[record] + layout.SEEN_BY]
    player = record if part.owner == "Player" else NONE
    records: list[int] = []
    if part.kind in ZONE_KINDS:
        eyes = EVERYONE if part.given["face_up"] else eyes if part.kind == "hand" else 0
        records = [word := b.zone(ZONE_KINDS[part.kind], eyes, player, index)]
    elif part.kind == "grid":
        records = [word := _board(b, part, player, index)]
    elif part.kind == "dice":
        word = b.heap_list(records := _dice(b, part, eyes, index))
    else:
        is_setting = part.kind == "setting"
        value = b.settings[part.name] if is_setting else b.value(part, "start", type)
        if part.owner == TABLE:
            b.known[part.name] = list(value) if isinstance(value, tuple) else value
        word = b.word(value, type)
    b.mem[address] = word
    if part.kind == "secret":
        b.mem[address + 1] = eyes
        possible = b.value(part, "values", type)
        b.root(address + 2, b.word(possible, kinds.list_of(type)))
    if type.kind == "list":
        b.roots.append(address)
    copies = 1
    if part.kind == "pawn" and type.item:
        copies = b.value(part, "count", kinds.NUMBER)
        if not 1 <= copies <= MAX_PAWNS:
            raise Mistake(part.line, f"There may be from 1 to {MAX_PAWNS} such pawns.")
    b.linked.placed.append(Placed(part, address, type, owner, tuple(records), copies))
