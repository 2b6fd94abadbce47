"""Lays out the cards, each in the zone where it starts."""

from collections import Counter

from rules.problems import Problem, Refused
from rules.workshop.language.mistakes import Mistake
from rules.workshop.linking.builder import Builder
from rules.workshop.linking.linked import Design, Placed
from rules.workshop.machine import layout, limits
from rules.workshop.machine.layout import NONE


def _homes(b: Builder, design: Design, stocked: list[Placed]) -> list[int]:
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
        message = f'"{design.cells["name"]}" would start both here and in "{found[0].part.name}".'
        raise Mistake(other.line, message)
    return [each.records[0] for each in found] or [b.linked.box]


def _facts(b: Builder, design: Design) -> list[int]:
    facts = [0] * len(b.unit.facts)
    for name, type in b.unit.columns.items():
        value = design.cells.get(name)
        if type.item and value is not None:
            word = b.rom_list([b.word(each, type.item) for each in value])
        else:
            word = b.word(value, type)
        facts[b.unit.facts[name] - layout.CARD_FACTS] = word
    for fact, cell in b.program.cell_facts.get((design.sheet, design.row), {}).items():
        facts[fact - layout.CARD_FACTS] = cell
    return facts


def add_cards(b: Builder) -> None:
    linked, mem, size = b.linked, b.mem, b.outline.sizes["Card"]
    sheets = list(b.outline.sheets)
    stocked = [each for each in linked.placed if each.part.given.get("stock")]
    homes = [_homes(b, design, stocked) for design in linked.designs]
    count = sum(each.copies * len(zones) for each, zones in zip(linked.designs, homes, strict=True))
    if count > limits.MAX_CARDS:
        message = f"There are {count:,} cards, over the limit of {limits.MAX_CARDS:,}."
        raise Refused(Problem(message, sheet=sheets[0]))
    b.image.first_card, b.image.cards, b.image.card_size = len(mem), count, size
    for index, (design, zones) in enumerate(zip(linked.designs, homes, strict=True)):
        facts = _facts(b, design)
        for zone in [zone for zone in zones for _ in range(design.copies)]:
            linked.facts_of.append(len(b.rom))
            card = b.record(
                size, [index, len(linked.design_of), sheets.index(design.sheet), *facts]
            )
            linked.design_of.append(index)
            _lay_out(b, card, zone)
    _name_designs(b, homes)


def _name_designs(b: Builder, homes: list[list[int]]) -> None:
    """Notes the names and supplies by which a choice may mean a card, for a report's counts."""
    designs_in = Counter(zone for zones in homes for zone in zones)
    for index, (design, zones) in enumerate(zip(b.linked.designs, homes, strict=True)):
        if (name := design.cells["name"]) in b.symbols:
            b.image.design_named.setdefault(b.symbols[name], index)
        for zone in zones:
            unowned = b.rom[b.mem[zone] + layout.OWNER] == NONE and zone != b.linked.box
            if unowned and designs_in[zone] == 1 and design.copies > 1:
                b.image.design_supplied[zone] = index


def _lay_out(b: Builder, card: int, zone: int) -> None:
    """Adds a card so that a pile deals, and a row reads, in the order of the sheet."""
    mem, facts = b.mem, b.mem[zone]
    kind, eyes = b.rom[facts + layout.KIND], b.rom[facts + layout.SEEN_BY]
    end, start, inwards, outwards = layout.TOP, layout.BOTTOM, layout.BELOW, layout.ABOVE
    if kind == layout.PILE:
        end, start, inwards, outwards = start, end, outwards, inwards
    last = mem[zone + end]
    mem[card + inwards], mem[card + outwards] = last, NONE
    mem[zone + start if last == NONE else last + outwards] = mem[zone + end] = card
    mem[zone + layout.COUNT] += 1
    mem[card + layout.ZONE], mem[card + layout.CELL], mem[card + layout.EYES] = zone, NONE, eyes
    mem[card + layout.DOWN] = int(kind == layout.ROW and not eyes)
    b.variables("Card", card)
