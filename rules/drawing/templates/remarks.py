"""Words what a version's templates cannot draw, or leave out."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from rules.drawing.sizes import card_size_of
from rules.drawing.templates.cells import spelling
from rules.drawing.templates.conditions import columns_in
from rules.drawing.templates.dressing import Dressed, dressed, templates_of
from rules.drawing.templates.placing import unplaced
from rules.drawing.templates.sides import Side
from rules.problems import quoted, suggestion

if TYPE_CHECKING:
    from rules.rulesets import Ruleset

MAX_REMARKS = 20
_MAX_MISNAMED = 5


def remarks(ruleset: "Ruleset", dressed_cards: Mapping[str, Dressed] | None = None) -> list[str]:
    cards = list((dressed(ruleset) if dressed_cards is None else dressed_cards).values())
    about_templates = [*_unsized(ruleset, cards), *_unused(ruleset, cards), *_misnamed(cards)]
    found = list(dict.fromkeys([*about_templates, *_unshown(cards), *_faults(cards)]))
    if len(found) > MAX_REMARKS:
        found[MAX_REMARKS:] = [f"And {len(found) - MAX_REMARKS} more remarks on the templates."]
    return found


def _faults(cards: list[Dressed]) -> Iterator[str]:
    """Names the first card that has each fault."""
    names: dict[str, list[str]] = {}
    for card in cards:
        for side in filter(None, (card.front, card.rear)):
            side.note_faults(card.reader)
        for fault in card.reader.faults:
            names.setdefault(fault, []).append(card.reader.card.cells["name"])
    for fault, (first, *others) in names.items():
        yield f"On {quoted(first)}{f' and {len(others)} more' * bool(others)}, {fault}."


def _unsized(ruleset: "Ruleset", cards: list[Dressed]) -> Iterator[str]:
    size = card_size_of(ruleset.settings)
    if size and all(card.front.template.look == "plain" for card in cards):
        yield (
            f"The cards keep their own size, not {quoted(size)}: the plain face has no other. "
            "Give them a template with a look."
        )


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


def _sides(cards: Iterable[Dressed]) -> Iterable[tuple[Side, Dressed]]:
    """Lists each template that is in use, with one card that takes it."""
    pairs = ((side, card) for card in cards for side in (card.front, card.rear) if side)
    return {id(side): (side, card) for side, card in pairs}.values()


def _misnamed(cards: list[Dressed]) -> Iterator[str]:
    for side, card in _sides(cards):
        supplies, where = card.reader.supplies, f"The template {quoted(side.name)}"
        notes = {each.key for each in supplies.columns if each.role == "note"}
        for name in (name for name in side.read if supplies.keys.get(spelling(name)) in notes):
            yield f"{where} names {quoted(name)}, which is a private note, so it counts as empty."
        asked = dict.fromkeys(name for box in side.template.boxes for name in columns_in(box.when))
        # A suggestion is slow to find.
        for name in [name for name in asked if card.reader.get(name) is None][:_MAX_MISNAMED]:
            hint = suggestion(name, supplies.keys)
            yield f"{where} asks for {quoted(name)}, which is no column. {hint}"


def _unshown(cards: list[Dressed]) -> Iterator[str]:
    sheets: dict[str, list[Dressed]] = {}
    for card in (each for each in cards if each.front.template.look != "plain"):
        sheets.setdefault(card.reader.card.sheet, []).append(card)
    for own in sheets.values():
        read = (
            name
            for side, _ in _sides(own)
            for name in (*side.read, *columns_in(side.template.when))
        )
        keys = {own[0].reader.supplies.keys.get(spelling(name)) for name in read}
        needed = unplaced(own[0].columns, [card.reader.card for card in own])
        left = [
            each for each in needed if each.key not in keys and each.role not in ("name", "color")
        ]
        if names := [quoted(each.heading) for each in left]:
            yield f"No template shows the column{'s' * (len(names) > 1)} {', '.join(names[:20])}."
