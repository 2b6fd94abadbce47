"""Joins a program to its settings, cards and number of players, and lays out the first memory."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from rules.problems import Problem, Refused
from rules.tabletop.geometry import MAX_SIDE, Plan
from rules.workshop.compiler.cells import RowRules
from rules.workshop.compiler.program import Program, compiled, text_code
from rules.workshop.compiler.unit import symbol
from rules.workshop.language import kinds
from rules.workshop.language.constants import Seat, evaluate, type_of
from rules.workshop.language.kinds import Type
from rules.workshop.language.mistakes import TEXT, Mistake
from rules.workshop.language.outline import TABLE, ZONE_KINDS, Part
from rules.workshop.language.reading import read_outline
from rules.workshop.machine import layout, limits
from rules.workshop.machine.layout import EVERYONE, NONE
from rules.workshop.machine.memory import Image

MAX_SIDES = 1000
MAX_PAWNS = 100
# Clockwise from the top.
_COMPASS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


@dataclass(frozen=True)
class Design:
    """A row that is in play. `row` counts as a spreadsheet does, and `cells` are by column."""

    sheet: str
    row: int
    copies: int
    cells: Mapping[str, Any]
    # What a view says of each copy, apart from its `piece`: face up, and face down.
    front: Mapping[str, Any] = field(default_factory=dict)
    back: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Placed:
    """One part of one owner, as it lies in memory."""

    part: Part
    # The address of its variable.
    address: int
    type: Type
    # Its owner's seat or team's index, or None on the table.
    owner: int | None = None
    # A zone's or a board's record, or the records of dice.
    records: tuple[int, ...] = ()
    # How many pawns are printed for it.
    copies: int = 1


@dataclass
class Linked:
    """An image, and what its addresses mean."""

    program: Program
    image: Image
    designs: Sequence[Design]
    # The parts of the table, teams and players, in the order declared for each owner.
    placed: list[Placed] = field(default_factory=list)
    # For each card's number, the index of its design, and the address of its facts.
    design_of: list[int] = field(default_factory=list)
    facts_of: list[int] = field(default_factory=list)
    teams: list[int] = field(default_factory=list)
    box: int = 0
    # The text of each name, by its number.
    texts: dict[int, str] = field(default_factory=dict)

    @property
    def card_records(self) -> range:
        image = self.image
        end = image.first_card + image.cards * image.card_size
        return range(image.first_card, end, image.card_size)


def program_for(text: str, designs: Sequence[Design]) -> Program:
    sheets, rows = read_outline(text).sheets, []
    for design in designs:
        ruled = [name for name, column in sheets[design.sheet].columns.items() if column.role]
        if cells := tuple((name, design.cells[name]) for name in ruled if design.cells.get(name)):
            rows.append(RowRules(design.sheet, design.row, cells))
    return compiled(text, tuple(rows))


class _Linker:
    def __init__(
        self, program: Program, settings: Mapping[str, Any], designs: Sequence[Design], players: int
    ) -> None:
        self.program, self.unit, self.outline = program, program.unit, program.unit.outline
        self.image = Image(players, settings["turn_limit"])
        self.linked = Linked(program, self.image, designs)
        self.mem, self.rom, self.symbols = program.mem[:], program.rom[:], dict(self.unit.symbols)
        self.heap: list[int] = []
        self.roots: list[int] = []
        self.seats: list[int] = []
        self.settings = settings
        self.known: dict[str, Any] = {"players": list(map(Seat, range(players)))}
        # Each argument's value, which every player, card and cell would else work out again.
        self.values: dict[tuple[int, str, str], Any] = {}
        # How many zones, dice and cells there are so far.
        self.counts = dict.fromkeys(("zone", "die", "cell"), 0)

    def _record(self, size: int, facts: list[int]) -> int:
        if len(self.mem) + len(self.heap) + size > limits.MAX_STATE:
            raise Mistake(1, f"The game would need over {limits.MAX_STATE:,} numbers to hold it.")
        self.mem += [len(self.rom), *[0] * (size - 1)]
        self.rom += facts
        return len(self.mem) - size

    def _counted(self, what: str) -> int:
        self.counts[what] += 1
        return self.counts[what] - 1

    def _list(self, words: list[int]) -> int:
        self.heap += words
        return (len(self.heap) - len(words)) * layout.LIST + len(words) if words else 0

    def _rom_list(self, words: list[int]) -> int:
        self.rom += [len(words), *words]
        return len(self.rom) - len(words) - 1

    def _value(self, part: Part, argument: str, type: Type) -> Any:
        """Works out an argument of a declaration. Other settings may give it another type."""
        key = part.line, part.name, argument
        if key in self.values:
            return self.values[key]
        node = part.given.get(argument)
        value = node and evaluate(node, self.known)
        found = type_of(value, part.line)
        wider = kinds.joined(type.item or type, found.item or found)
        if not wider or wider.kind != (type.item or type).kind:
            message = f"With these settings this is {found}, but with the usual ones {type}."
            raise Mistake(part.line, message)
        self.values[key] = value
        return value

    def _word(self, value: Any, type: Type) -> int:
        if isinstance(value, list | tuple):
            return self._list([self._word(each, type.item or type) for each in value])
        if isinstance(value, str):
            return symbol(self.symbols, value)
        if isinstance(value, Seat):
            return self.seats[value]
        if value is None:
            return NONE
        word = round(value * layout.DECIMAL) if type == kinds.DECIMAL else int(value)
        if abs(word) > limits.MAX_NUMBER:
            raise Mistake(1, f"{value:,} is too large for the rules to hold.")
        return word

    def _root(self, address: int, items: int) -> None:
        self.mem[address] = items
        self.roots.append(address)

    def _sides(self) -> None:
        sizes, players = self.outline.sizes, self.image.players
        self.image.teams = teams = self.outline.teams_for(players)
        size = sizes["Player"]
        self.seats = [self._record(size, [seat, 1 << seat, NONE, 0, 0]) for seat in range(players)]
        for seat, player in enumerate(self.seats):
            self.rom[self.mem[player] + layout.LEFT] = self.seats[(seat + 1) % players]
            self.rom[self.mem[player] + layout.RIGHT] = self.seats[seat - 1]
        for index, seats in enumerate(teams):
            team = self._record(sizes["Team"], [index, sum(1 << seat for seat in seats)])
            self.linked.teams.append(team)
            self._root(team + layout.MEMBERS, self._list([self.seats[seat] for seat in seats]))
            for seat in seats:
                self.rom[self.mem[self.seats[seat]] + layout.TEAM] = team
        self._root(layout.PLAYERS, self._list(self.seats))
        self._root(layout.TEAMS, self._list(self.linked.teams))

    def _zone(self, kind: int, eyes: int, owner: int, part: int, *more: int) -> int:
        zone = self._record(
            layout.ZONE_SIZE, [self._counted("zone"), eyes, kind, owner, part, *more]
        )
        self.mem[zone + layout.BOTTOM] = self.mem[zone + layout.TOP] = NONE
        return zone

    def _variables(self, owner: str, record: int) -> None:
        """Sets the variables of a card or a cell."""
        for slot in self.unit.variables[owner].values():
            start = slot.part and self._value(slot.part, "start", slot.type)
            self.mem[record + slot.address] = self._word(start, slot.type)

    def _board(self, part: Part, owner: int, index: int) -> int:
        width, height = (self._value(part, side, kinds.NUMBER) for side in ("width", "height"))
        if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
            raise Mistake(part.line, f"A board has from 1 to {MAX_SIDE} cells along a side.")
        if self.counts["cell"] + width * height > limits.MAX_CELLS:
            raise Mistake(part.line, f"All boards together may have {limits.MAX_CELLS:,} cells.")
        directions, size = part.given["directions"], self.outline.sizes["Cell"]
        first = len(self.mem) + layout.ZONE_SIZE
        shape = (
            width,
            height,
            first,
            directions,
            part.given["grows"],
            part.type.item == kinds.CARD,
        )
        board, hexes = self._zone(layout.BOARD, EVERYONE, owner, index, *shape), Plan("hex")
        for y in range(height):
            for x in range(width):
                if directions == 6:
                    around = [hexes.step(x, y, turn - 1) for turn in range(6)]
                else:
                    around = [(x + right, y + down) for right, down in _COMPASS]
                steps = [
                    first + (b * width + a) * size if 0 <= a < width and 0 <= b < height else NONE
                    for a, b in around
                ]
                cell = self._record(size, [self._counted("cell"), x, y, board, *steps])
                self.mem[cell + layout.CONTENT] = NONE
                self._variables("Cell", cell)
        return board

    def _dice(self, part: Part, eyes: int, index: int) -> list[int]:
        shows = part.type.item and part.type.item.item
        count = self._value(part, "count", kinds.NUMBER)
        faces = self._value(part, "sides", shows or kinds.NUMBER)
        faces = faces if isinstance(faces, list) else list(range(1, min(faces, MAX_SIDES + 1) + 1))
        if not (0 <= count <= limits.MAX_DICE and 1 <= len(faces) <= MAX_SIDES):
            raise Mistake(
                part.line, f"There may be {limits.MAX_DICE} dice, of 1 to {MAX_SIDES:,} sides."
            )
        at = self._rom_list([self._word(face, kinds.NUMBER) for face in faces])
        eyes, dice = eyes if part.given["secret"] else EVERYONE, []
        for _ in range(count):
            dice.append(self._record(layout.DIE_SIZE, [self._counted("die"), eyes, at, index]))
            self.mem[-2:] = [NONE, eyes]
        return dice

    def _place(self, index: int, part: Part, record: int, owner: int | None) -> None:
        address, type = record + part.offset, self.unit.variables[part.owner][part.name].type
        eyes = 0 if owner is None else self.rom[self.mem[record] + layout.SEEN_BY]
        player = record if part.owner == "Player" else NONE
        records: list[int] = []
        if part.kind in ZONE_KINDS:
            eyes = EVERYONE if part.given["face_up"] else eyes if part.kind == "hand" else 0
            records = [word := self._zone(ZONE_KINDS[part.kind], eyes, player, index)]
        elif part.kind == "grid":
            records = [word := self._board(part, player, index)]
        elif part.kind == "dice":
            word = self._list(records := self._dice(part, eyes, index))
        else:
            is_setting = part.kind == "setting"
            value = self.settings[part.name] if is_setting else self._value(part, "start", type)
            if part.owner == TABLE:
                self.known[part.name] = list(value) if isinstance(value, tuple) else value
            word = self._word(value, type)
        self.mem[address] = word
        if part.kind == "secret":
            self.mem[address + 1] = eyes
            possible = self._value(part, "values", type)
            self._root(address + 2, self._word(possible, kinds.list_of(type)))
        if type.kind == "list":
            self.roots.append(address)
        copies = 1
        if part.kind == "pawn" and type.item:
            copies = self._value(part, "count", kinds.NUMBER)
            if not 1 <= copies <= MAX_PAWNS:
                raise Mistake(part.line, f"There may be from 1 to {MAX_PAWNS} such pawns.")
        self.linked.placed.append(Placed(part, address, type, owner, tuple(records), copies))

    def _homes(self, design: Design, stocked: list[Placed]) -> list[int]:
        """Returns the zones that each get a set of this row's cards."""
        found = []
        for placed in stocked:
            stock = placed.part.given["stock"]
            if stock.sheet == design.sheet:
                cells = {name: design.cells.get(name) for name in stock.where}
                values = {
                    name: each if isinstance(each, list | tuple) else [each]
                    for name, each in cells.items()
                }
                if all(set(values[name]) & set(wanted) for name, wanted in stock.where.items()):
                    found.append(placed)
        # A zone that names no columns takes the cards that no other zone asks for.
        found = [each for each in found if each.part.given["stock"].where] or found
        if found and (other := found[-1].part) is not found[0].part:
            message = (
                f'"{design.cells["name"]}" would start both here and in "{found[0].part.name}".'
            )
            raise Mistake(other.line, message)
        return [each.records[0] for each in found] or [self.linked.box]

    def _facts(self, design: Design) -> list[int]:
        facts = [0] * len(self.unit.facts)
        for name, type in self.unit.columns.items():
            value = design.cells.get(name)
            if type.item and value is not None:
                word = self._rom_list([self._word(each, type.item) for each in value])
            else:
                word = self._word(value, type)
            facts[self.unit.facts[name] - layout.CARD_FACTS] = word
        for fact, cell in self.program.cell_facts.get((design.sheet, design.row), {}).items():
            facts[fact - layout.CARD_FACTS] = cell
        return facts

    def _cards(self) -> None:
        linked, mem, size = self.linked, self.mem, self.outline.sizes["Card"]
        sheets = list(self.outline.sheets)
        stocked = [each for each in linked.placed if each.part.given.get("stock")]
        homes = [self._homes(design, stocked) for design in linked.designs]
        count = sum(
            each.copies * len(zones) for each, zones in zip(linked.designs, homes, strict=True)
        )
        if count > limits.MAX_CARDS:
            message = f"There are {count:,} cards, over the limit of {limits.MAX_CARDS:,}."
            raise Refused(Problem(message, sheet=sheets[0]))
        self.image.first_card, self.image.cards, self.image.card_size = len(mem), count, size
        for index, (design, zones) in enumerate(zip(linked.designs, homes, strict=True)):
            facts = self._facts(design)
            for zone in [zone for zone in zones for _ in range(design.copies)]:
                linked.facts_of.append(len(self.rom))
                card = self._record(
                    size, [index, len(linked.design_of), sheets.index(design.sheet), *facts]
                )
                linked.design_of.append(index)
                self._lay_out(card, zone)

    def _lay_out(self, card: int, zone: int) -> None:
        """Adds a card so that a pile deals, and a row reads, in the order of the sheet."""
        mem, facts = self.mem, self.mem[zone]
        kind, eyes = self.rom[facts + layout.KIND], self.rom[facts + layout.SEEN_BY]
        end, start, inwards, outwards = layout.TOP, layout.BOTTOM, layout.BELOW, layout.ABOVE
        if kind == layout.PILE:
            end, start, inwards, outwards = start, end, outwards, inwards
        last = mem[zone + end]
        mem[card + inwards], mem[card + outwards] = last, NONE
        mem[zone + start if last == NONE else last + outwards] = mem[zone + end] = card
        mem[zone + layout.COUNT] += 1
        mem[card + layout.ZONE], mem[card + layout.CELL], mem[card + layout.EYES] = zone, NONE, eyes
        mem[card + layout.DOWN] = int(kind == layout.ROW and not eyes)
        self._variables("Card", card)

    def _check_requirements(self) -> None:
        sheets = [self.linked.designs[index].sheet for index in self.linked.design_of]
        known = self.known | {name: [None] * sheets.count(name) for name in self.outline.sheets}
        for test, message in self.outline.requirements:
            if not evaluate(test, known):
                raise Mistake(test, message)

    def link(self) -> Linked:
        linked, image, program = self.linked, self.image, self.program
        self._sides()
        self.mem[layout.BOX] = linked.box = self._zone(layout.PILE, 0, NONE, NONE)
        owners = {"Player": self.seats, "Team": linked.teams}
        # The others may use the table's values, wherever those stand.
        parts = sorted(
            enumerate(self.outline.parts), key=lambda each: each[1].kind not in ("setting", "names")
        )
        for index, part in parts:
            if part.owner == TABLE:
                self._place(index, part, 0, None)
            for owner, record in enumerate(owners.get(part.owner, ())):
                self._place(index, part, record, owner)
        self._cards()
        self._check_requirements()
        image.stack = self._record(program.stack_size + 1, [])
        image.names = len(self.rom)
        self.rom += [0, *map(text_code, self.symbols)]
        linked.texts = {number: text for text, number in self.symbols.items()}

        image.code, image.rom, image.mem = (
            vec[i64](program.code),
            vec[i64](self.rom),
            vec[i64](self.mem),
        )
        image.heap, image.roots, image.seats = (
            vec[i64](self.heap),
            vec[i64](self.roots),
            vec[i64](self.seats),
        )
        image.bags = vec[i64](each.records[0] for each in linked.placed if each.part.kind == "bag")
        offered = (said for site in program.sites.values() if site.choice for said in site.said)
        image.offers_cards = any(said.slot.type == kinds.CARD for said in offered)
        image.messages, image.stride = list(self.unit.messages), program.stride
        image.cell_size, image.draws = self.outline.sizes["Cell"], self.outline.draws
        metrics = [each for each in linked.placed if each.part.kind == "metric"]
        image.metrics = vec[i64](each.address for each in metrics)
        image.metric_scales = [_scale(each.type) for each in metrics]
        image.play = program.entries["play"].code[0].address
        if score := program.entries.get("score"):
            image.score, image.score_scale = score.code[0].address, _scale(score.result.type)
        if guess := program.entries.get("estimate", score):
            image.estimate, image.estimate_scale = guess.code[0].address, _scale(guess.result.type)
        return linked


def _scale(type: Type) -> float:
    return float(layout.DECIMAL if (type.item or type) == kinds.DECIMAL else 1)


def link(text: str, settings: Mapping[str, Any], designs: Sequence[Design], players: int) -> Linked:
    """Compiles rules for one game, or raises Refused. `settings` has them all, and `turn_limit`."""
    try:
        return _Linker(program_for(text, designs), settings, designs, players).link()
    except Mistake as mistake:
        raise Refused(TEXT.problem(mistake.line, mistake.message)) from None
