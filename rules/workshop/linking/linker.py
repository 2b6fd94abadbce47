"""Compiles a game's rules, lays out all its parts, and makes the image of them."""

from collections.abc import Mapping, Sequence
from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from rules.problems import Refused
from rules.workshop.compiler.cells import RowRules
from rules.workshop.compiler.program import Program, compiled, text_code
from rules.workshop.language import kinds
from rules.workshop.language.constants import evaluate
from rules.workshop.language.kinds import Type
from rules.workshop.language.mistakes import TEXT, Mistake
from rules.workshop.language.outline import TABLE
from rules.workshop.language.reading import read_outline
from rules.workshop.linking.builder import Builder
from rules.workshop.linking.cards import add_cards
from rules.workshop.linking.linked import Design, Linked
from rules.workshop.linking.parts import add_part, add_sides
from rules.workshop.machine import layout
from rules.workshop.machine.layout import NONE


def program_for(text: str, designs: Sequence[Design]) -> Program:
    sheets, rows = read_outline(text).sheets, []
    for design in designs:
        ruled = [name for name, column in sheets[design.sheet].columns.items() if column.role]
        if cells := tuple((name, design.cells[name]) for name in ruled if design.cells.get(name)):
            rows.append(RowRules(design.sheet, design.row, cells))
    return compiled(text, tuple(rows))


def _check_requirements(b: Builder) -> None:
    sheets = [b.linked.designs[index].sheet for index in b.linked.design_of]
    known = b.known | {name: [None] * sheets.count(name) for name in b.outline.sheets}
    for test, message in b.outline.requirements:
        if not evaluate(test, known):
            raise Mistake(test, message)


def _finished(b: Builder) -> Linked:
    linked, image, program = b.linked, b.image, b.program
    add_sides(b)
    b.mem[layout.BOX] = linked.box = b.zone(layout.PILE, 0, NONE, NONE)
    owners = {"Player": b.seats, "Team": linked.teams}
    # The others may use the table's values, wherever those stand.
    parts = sorted(
        enumerate(b.outline.parts), key=lambda each: each[1].kind not in ("setting", "names")
    )
    for index, part in parts:
        if part.owner == TABLE:
            add_part(b, index, part, 0, None)
        for owner, record in enumerate(owners.get(part.owner, ())):
            add_part(b, index, part, record, owner)
    add_cards(b)
    _check_requirements(b)
    image.stack = b.record(program.stack_size + 1, [])
    image.names = len(b.rom)
    b.rom += [0, *map(text_code, b.symbols)]
    linked.texts = {number: text for text, number in b.symbols.items()}

    image.code, image.rom, image.mem = (
        vec[i64](program.code),
        vec[i64](b.rom),
        vec[i64](b.mem),
    )
    image.heap, image.roots, image.seats = (
        vec[i64](b.heap),
        vec[i64](b.roots),
        vec[i64](b.seats),
    )
    image.bags = vec[i64](each.records[0] for each in linked.placed if each.part.kind == "bag")
    offered = (said for site in program.sites.values() if site.choice for said in site.said)
    image.offers_cards = any(said.slot.type == kinds.CARD for said in offered)
    image.messages, image.stride = list(b.unit.messages), program.stride
    image.cell_size, image.draws = b.outline.sizes["Cell"], b.outline.draws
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
        return _finished(Builder(program_for(text, designs), settings, designs, players))
    except Mistake as mistake:
        raise Refused(TEXT.problem(mistake.line, mistake.message)) from None
