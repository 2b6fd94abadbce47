"""Keeps a version's templates in step with its list, and moves no column that has its place."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from rules.drawing.icons import icon_named
from rules.drawing.markup import marked
from rules.drawing.plain_cards import PlainCard
from rules.drawing.sizes import card_size_of
from rules.drawing.templates.cells import CODE, Cells, Supplies
from rules.drawing.templates.comments import with_comments_of
from rules.drawing.templates.conditions import word
from rules.drawing.templates.effort import require_quick_templates
from rules.drawing.templates.guessing import CardList, completed, guessed, guessed_front, lists_of
from rules.drawing.templates.model import MAX_TEMPLATES, Template, Templates
from rules.drawing.templates.placing import LISTS, cells_in, chosen_template, keys_in, placed
from rules.drawing.templates.renaming import renamed_templates
from rules.drawing.templates.styles import STYLES
from rules.drawing.templates.text import TEMPLATES, read_templates, write_templates
from rules.sheets.columns import COLUMNS, Column

if TYPE_CHECKING:
    from rules.rulesets import Ruleset

# How many cards it takes to tell that a column was only renamed.
_COMPARED = 50


@dataclass(frozen=True)
class _Version:
    ruleset: "Ruleset"

    @cached_property
    def lists(self) -> dict[str, CardList]:
        return lists_of(self.ruleset)

    @cached_property
    def cards(self) -> dict[str, PlainCard]:
        return {card.face: card for each in self.lists.values() for card in each.cards}

    @cached_property
    def decks(self) -> set[str]:
        return {card.deck for card in self.cards.values()}

    @cached_property
    def roles(self) -> dict[tuple[str, str, str], Column]:
        """Each column that a card fills, by its sheet, key and role."""
        return {
            (sheet, column.key, column.role): column
            for sheet, each in self.lists.items()
            for column in each.columns
            if cells_in(column.key, each.cards)
        }

    def taking(self, templates: Templates) -> dict[tuple[str, str], CardList]:
        """Groups the cards by the name of their front, and their sheet."""
        groups: dict[tuple[str, str], list[PlainCard]] = {}
        for sheet, each in self.lists.items():
            supplies = Supplies(templates, "", {}, each.columns, {})
            for card in each.cards:
                name = chosen_template(templates.fronts, Cells(card, supplies).cell, card)
                groups.setdefault((name, sheet), []).append(card)
        return {key: CardList(self.lists[key[1]].columns, groups[key]) for key in groups if key[0]}


def suited(old: "Ruleset", new: "Ruleset") -> "Ruleset":
    """Returns `new`, which is `old` after an edit, with the templates that its list now needs.

    Templates that the same edit has changed are the designer's word, and stay as they are.
    """
    text = new.text(TEMPLATES)
    if text != old.text(TEMPLATES) or TEMPLATES.name not in new.texts:
        return new
    before, after = _Version(old), _Version(new)
    if text:
        names = _renamed_columns(before, after), _renamed_decks(before, after)
        renamed = renamed_templates(text, *names) if any(names) else text
        templates = _followed(read_templates(renamed), before, after)
    elif card_size_of(new.settings) or _needs_template(before, after):
        templates = guessed(new)
    else:
        return new.changed(fixed) if (fixed := new.game.places_to_fix(old, new)) else new
    if templates == read_templates(text):
        return new
    text = TEMPLATES.checked(with_comments_of(new.text(TEMPLATES), write_templates(templates)))
    new = replace(new, texts={**new.texts, TEMPLATES.name: text})
    require_quick_templates(new)
    return new


def _roles_were_set(before: _Version, after: _Version) -> bool:
    """If not, a role can differ only as a new guess from the cells, which must move nothing."""
    return before.ruleset.text(COLUMNS) != after.ruleset.text(COLUMNS)


def _needs_template(before: _Version, after: _Version) -> bool:
    """A plain deck stays plain through small edits, since it may lie printed on a table."""
    if 2 * len(after.cards.keys() & before.cards) < len(after.cards):
        return True
    if _roles_were_set(before, after) and after.roles.keys() - before.roles:
        return True
    old, new = (
        {card.cells.get("text", "") for card in each.cards.values()} for each in (before, after)
    )
    return any(map(_has_markup, new - old))


def _has_markup(text: str) -> bool:
    printed = "".join(span.text for span in marked(text, icon_named).spans)
    return printed != text or bool(CODE.search(text))


def _renamed_columns(before: _Version, after: _Version) -> dict[str, str]:
    """Maps each column that has gone to a new one that has most of its cells."""
    pairs = [
        (card, after.cards[face]) for face, card in before.cards.items() if face in after.cards
    ]
    was, now = ({key: role for _, key, role in each.roles} for each in (before, after))
    new, names = [key for key in now if key not in was], {}
    for gone in (key for key in was if key not in now):
        cells = [(a.cells[gone], b.cells) for a, b in pairs[:_COMPARED] if a.cells.get(gone)]
        for key in (key for key in new if now[key] == was[gone]):
            if sum(cell == row.get(key) for cell, row in cells) > 0.7 * len(cells):
                names[gone] = key
                new.remove(key)
                break
    return names


def _renamed_decks(before: _Version, after: _Version) -> dict[str, str]:
    """Maps each deck that has gone to the new one that its cards are all in."""
    moves: dict[str, set[str]] = {}
    for face in before.cards.keys() & after.cards:
        moves.setdefault(before.cards[face].deck, set()).add(after.cards[face].deck)
    return {
        deck: min(now)
        for deck, now in moves.items()
        if deck not in after.decks and len(now) == 1 and not now & before.decks
    }


def _with_new_decks(templates: Templates, before: _Version, after: _Version) -> Templates:
    """Gives a new deck with other numbers its own template, so that no other card changes."""
    fronts, had = dict(templates.fronts), before.taking(templates)
    chosen = after.ruleset.game.chosen_places(after.ruleset)
    for (name, sheet), group in after.taking(templates).items():
        front, was = fronts[name], had.get((name, sheet))
        if not was or front.when or front.boxes or front.look not in STYLES:
            continue
        for deck in (deck for deck in group.decks if deck not in before.decks):
            own = group.of_decks([deck])
            is_new = not any(card.face in before.cards for card in own.cards)
            is_free = deck not in fronts and len(fronts) < MAX_TEMPLATES
            if is_new and is_free and group.decks[1:] and set(own.numbers) != set(was.numbers):
                more = {"when": f"deck = {word(deck)}", "size": front.size}
                fronts[deck] = guessed_front(own, front.look, chosen, False).model_copy(update=more)
    return templates.model_copy(update={"fronts": fronts})


def _followed(templates: Templates, before: _Version, after: _Version) -> Templates:
    old, new = before.ruleset, after.ruleset
    if _is_another_list(templates, before, after):
        look = next(each.look for each in templates.fronts.values())
        fresh = guessed(new, look if look in STYLES and look != "classic" else "")
        return fresh.model_copy(update={"icons": fresh.icons | templates.icons})
    templates = _with_new_decks(templates, before, after)
    chosen, fronts = new.game.chosen_places(new), dict(templates.fronts)
    had, recasts = before.taking(templates), _roles_were_set(before, after)
    for (name, sheet), group in after.taking(templates).items():
        if (front := fronts[name]).look in ("", "plain"):
            continue
        if chosen != old.game.chosen_places(old):
            columns = [key for key in keys_in(front) if key not in (front.color, "deck")]
            fronts[name] = placed(_without(front, columns), group.needed, group.cards, chosen)
        else:
            was = had.get((name, sheet), CardList((), ()))
            fronts[name] = _with_new_columns(front, was, group, chosen, recasts)
    fresh_columns = [column for key, column in after.roles.items() if key not in before.roles]
    return completed(templates.model_copy(update={"fronts": fronts}), after.lists, fresh_columns)


def _is_another_list(templates: Templates, before: _Version, after: _Version) -> bool:
    """Says whether other cards with other columns have come, to templates with no work in them."""
    every = [*templates.fronts.values(), *templates.backs.values()]
    if not templates.fronts or any(each.boxes or each.size for each in every):
        return False
    was, now = before.roles.keys(), after.roles.keys()
    return not before.cards.keys() & after.cards and 3 * len(was & now) < 2 * len(was | now)


def _with_new_columns(
    front: Template, was: CardList, now: CardList, chosen: Mapping[str, str], recasts: bool
) -> Template:
    """Places the columns that are new to these cards, and those that have another role."""
    shown, roles = keys_in(front), {each.key: each.role for each in was.columns}
    recast = [
        each.key
        for each in now.columns
        if recasts and each.key in shown and roles.get(each.key, each.role) != each.role
    ]
    # One that the cards had, and that the template lacks, was taken off on purpose.
    settled = {*shown, *(each.key for each in was.needed)}.difference(recast)
    added = [each for each in now.needed if each.key not in settled]
    if not (added or recast):
        return front
    # A column that has gone leaves a gap, until another comes to take its place.
    gone = roles.keys() - {each.key for each in now.columns} if added else set()
    return placed(_without(front, [*gone, *recast]), added, now.cards, chosen)


def _without(template: Template, keys: Sequence[str]) -> Template:
    """Takes columns out. A number leaves its place empty, and the others close up."""
    places: dict[str, object] = {
        name: "" for name in ("title", "color") if getattr(template, name) in keys
    }
    for name in LISTS:
        kept = tuple("" if key in keys else key for key in getattr(template, name))
        has_gaps = name in ("corners", "numbers") and any(kept)
        places[name] = kept if has_gaps else tuple(filter(None, kept))
    return template.model_copy(update=places)
