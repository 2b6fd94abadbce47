"""What in a playable written game has no effect, and may be a slip."""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from rules.engine.rng import seeded
from rules.engine.words import counted, listed
from rules.games.workshop import preparing
from rules.games.workshop.rulebook import rulebook_slips
from rules.problems import Problem, quoted
from rules.rulesets import Ruleset
from rules.texts import RULES
from rules.workshop.faults import RulesFault
from rules.workshop.language.mistakes import TEXT, likely
from rules.workshop.language.outline import Outline
from rules.workshop.language.parsing import parse
from rules.workshop.linking import Linked
from rules.workshop.machine import layout

MAX_REMARKS = 10
# The machine itself calls or reads these.
_ALWAYS_USED = ("play", "score", "estimate", "turn_limit")
_WORD = re.compile(r"\w+")


def remarks(ruleset: Ruleset, cells: set[str]) -> list[Problem]:
    """`cells` are those that hold rules."""
    game = preparing.linked(ruleset, ruleset.usual_players())
    outline = game.program.unit.outline
    used = _used_names(ruleset.texts[RULES], cells)
    found = chain(
        _empty_sheets(outline, game, used),
        _openings(ruleset),
        _missing_values(outline, game),
        () if "box" in used else _homeless(game, _read_in_play(outline, cells)),
        game.program.remarks,
        preparing.clues(ruleset),
        _unused(outline, game, used),
        rulebook_slips(ruleset),
    )
    return list(islice(found, MAX_REMARKS))


def _names_in(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name, ctx=ast.Load()) | ast.Attribute(attr=name):
                yield name
            case ast.keyword(arg=str(name)):
                yield name
            case ast.Constant(value=str(label)):
                yield from _WORD.findall(" ".join(re.findall(r"\{([^{}]*)\}", label)))


def _used_names(text: str, cells: set[str]) -> set[str]:
    """Returns the names that the rules or the cells read. A function's use of itself is none."""
    used = {
        name
        for node in parse(text)
        for name in _names_in(node)
        if not (isinstance(node, ast.FunctionDef) and name == node.name)
    }
    return used.union(_ALWAYS_USED, *map(_WORD.findall, cells))


def _read_in_play(outline: Outline, cells: set[str]) -> set[str]:
    names = {name for node in outline.functions.values() for name in _names_in(node)}
    return names.union(*map(_WORD.findall, cells))


def _entries(cell: Any) -> Iterable[Any]:
    return cell if isinstance(cell, tuple) else () if cell in (None, "") else (cell,)


def _empty_sheets(outline: Outline, game: Linked, used: set[str]) -> Iterator[Problem]:
    stocked = {stock.sheet for part in outline.parts if (stock := part.given.get("stock"))}
    filled = {name for each in game.designs for name, cell in each.cells.items() if _entries(cell)}
    for name, sheet in outline.sheets.items():
        if not any(design.sheet == name for design in game.designs):
            # `class Card` may only lend its columns to the other sheets.
            if name in stocked or name in used or len(outline.sheets) == 1:
                yield Problem("It has no rows in play, so the game has none of these.", sheet=name)
            continue
        for key, column in sheet.columns.items():
            if key in used and key not in filled and not column.role:
                filled.add(key)
                message = "The rules read this column, but it is empty in every row."
                yield Problem(message, sheet=name, column=key)


def _openings(ruleset: Ruleset) -> Iterator[Problem]:
    """Tells of the least number of players for which the game cannot even begin."""
    low, high = ruleset.game.players
    for players in range(low, high + 1):
        problems = ruleset.game.conflicts(ruleset, players)
        try:
            if not problems:
                ruleset.prepare(players).start(seeded(1), None)
                continue
        except RulesFault as fault:
            problems = [fault.problem]
        lead = f"A game of {counted(players, 'player')} does not get past its set-up."
        yield replace(problems[0], message=f"{lead} {problems[0].message}")
        return


def _missing_values(outline: Outline, game: Linked) -> Iterator[Problem]:
    """Tells of each value that the rules expect in a column, and that no row has."""
    wanted = [(each.column, each.text, each.where) for each in game.program.mentions]
    for part in outline.parts:
        if stock := part.given.get("stock"):
            place = TEXT.problem(part.line, "")
            wanted += [(key, one, place) for key, each in stock.where.items() for one in each]
    told = set()
    for column, value, place in wanted if game.designs else ():
        if value is None or value == "" or (column, value) in told:
            continue
        told.add((column, value))
        there = {one for each in game.designs for one in _entries(each.cells.get(column))}
        if there and value not in there:
            hint = likely(str(value), sorted(map(str, there)))
            message = f"No row in play has {quoted(value)} in the column {column}.{hint}"
            yield replace(place, message=message)


def _homeless(game: Linked, read: set[str]) -> Iterator[Problem]:
    """Tells of the cards in the box, unless the rules name their sheet and so can deal them."""
    mem = game.image.mem
    cards = zip(game.card_records, game.design_of, strict=True)
    boxed = dict.fromkeys(index for card, index in cards if mem[card + layout.ZONE] == game.box)
    designs = [game.designs[index] for index in boxed if game.designs[index].sheet not in read]
    for sheet, count in Counter(design.sheet for design in designs).items():
        own = [design for design in designs if design.sheet == sheet]
        names = listed([quoted(design.cells["name"]) for design in own], "and", 3)
        message = (
            f"{names} {'starts' if count == 1 else 'start'} in no zone, and so never "
            f"{'comes' if count == 1 else 'come'} into play. "
            f"A zone takes its cards as pile({sheet})."
        )
        yield Problem(message, sheet=sheet, row=own[0].row)


def _unused(outline: Outline, game: Linked, used: set[str]) -> Iterator[Problem]:
    declared = [
        *(
            (each.line, name, "The setting {} is never used.")
            for name, each in outline.settings.items()
        ),
        *((each.lineno, name, "{}() is never called.") for name, each in outline.functions.items()),
    ]
    for sheet in outline.sheets.values():
        triggered = {column.then for column in sheet.columns.values()}
        declared += [
            (column.line, name, "The column {0} never runs: nothing calls card.{0}(player).")
            for name, column in sheet.columns.items()
            if column.role not in ("", "Trigger") and name not in triggered
        ]
    idle = {(line, words.format(name)) for line, name, words in declared if name not in used}
    # A Trigger names its event too, so only the compiler knows whether anything calls one.
    unit = game.program.unit
    called = {callee for findings in unit.findings.values() for callee in findings.callees}
    idle |= {
        (event.line, f"Nothing calls {name}(), so no card ever hears it.")
        for name, event in outline.events.items()
        if unit.named[name] not in called
    }
    return (TEXT.problem(line, message) for line, message in sorted(idle))
