"""Words what a version's templates cannot draw, or leave out."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rules.drawing.templates.boxes import shapes_of
from rules.drawing.templates.cells import spelling
from rules.drawing.templates.conditions import tests_of
from rules.drawing.templates.dressing import Dressed, dressed, templates_of
from rules.drawing.templates.placing import unplaced
from rules.problems import quoted, suggestion

if TYPE_CHECKING:
    from rules.rulesets import Ruleset

MAX_REMARKS = 20


def remarks(ruleset: "Ruleset") -> list[str]:
    cards = list(dressed(ruleset).values())
    found = list(dict.fromkeys([*_unused(ruleset, cards), *_columns(cards), *_faults(cards)]))
    if len(found) > MAX_REMARKS:
        found[MAX_REMARKS:] = [f"And {len(found) - MAX_REMARKS} more remarks on the templates."]
    return found


def _faults(cards: list[Dressed]) -> Iterator[str]:
    """Names the first card that has each fault."""
    names: dict[str, list[str]] = {}
    for card in cards:
        for side in filter(None, (card.front, card.rear)):
            shapes_of(side.boxes, card.reader, side.size)
        for fault in card.reader.faults:
            names.setdefault(fault, []).append(card.reader.card.cells["name"])
    for fault, (first, *others) in names.items():
        yield f"On {quoted(first)}{f' and {len(others)} more' * bool(others)}, {fault}."


def _unused(ruleset: "Ruleset", cards: list[Dressed]) -> Iterator[str]:
    templates = templates_of(ruleset)
    for kind, named, taken in (
        ("template", templates.fronts, {card.template for card in cards}),
        ("back", templates.backs, {card.back_template for card in cards}),
    ):
        for name, template in named.items():
            if name not in taken and template.when:
                yield f"No card takes the {kind} {quoted(name)}, for {quoted(template.when)}."
            elif name not in taken and name != next(key for key in named if not named[key].when):
                yield f"No card takes the {kind} {quoted(name)}. Say which do, with `when`."


def _columns(cards: list[Dressed]) -> Iterator[str]:
    by_side = {id(side): (side, card) for card in cards for side in (card.front, card.rear) if side}
    for side, card in by_side.values():
        supplies, where = card.reader.supplies, f"The template {quoted(side.name)}"
        notes = {each.key for each in supplies.columns if each.role == "note"}
        for name in (name for name in side.read if supplies.keys.get(spelling(name)) in notes):
            yield f"{where} names {quoted(name)}, which is a private note, so it counts as empty."
        tests = (
            test for box in side.template.boxes for group in tests_of(box.when) for test in group
        )
        for test in (test for test in tests if card.reader.get(test.column) is None):
            hint = suggestion(test.column, supplies.keys)
            yield f"{where} asks for {quoted(test.column)}, which is no column. {hint}"
    for sheet in dict.fromkeys(card.reader.card.sheet for card in cards):
        own = [
            card
            for card in cards
            if card.reader.card.sheet == sheet and card.front.template.look != "plain"
        ]
        if not own:
            continue
        sides = {
            id(side): side for card in own for side in (card.front, card.rear) if side
        }.values()
        tests = (test for side in sides for group in tests_of(side.template.when) for test in group)
        read = [*(name for side in sides for name in side.read), *(test.column for test in tests)]
        keys = {own[0].reader.supplies.keys.get(spelling(name)) for name in read}
        left = unplaced(own[0].columns, [card.reader.card for card in own])
        if names := [
            quoted(each.heading)
            for each in left
            if each.key not in keys and each.role not in ("name", "color")
        ]:
            yield f"No template shows the column{'s' * (len(names) > 1)} {', '.join(names[:20])}."
