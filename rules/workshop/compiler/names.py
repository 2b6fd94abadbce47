"""Finds what a name, an attribute or a call means, or says what the designer may have meant."""

import ast

from rules.workshop.compiler.attributes import ATTRIBUTES, PLAIN, owner_of
from rules.workshop.compiler.calls import arguments_for, call_function
from rules.workshop.compiler.choices import CHOICES
from rules.workshop.compiler.code import Given, Slot
from rules.workshop.compiler.library import FUNCTIONS
from rules.workshop.compiler.methods import METHODS, methods_of
from rules.workshop.compiler.places import settled, variable_of
from rules.workshop.compiler.turns import COURSES, STANDING
from rules.workshop.compiler.writer import Writer
from rules.workshop.language import kinds
from rules.workshop.language.declarations import DECLARATIONS
from rules.workshop.language.kinds import Type
from rules.workshop.language.mistakes import Mistake, likely, written
from rules.workshop.language.outline import TABLE
from rules.workshop.language.reading import MAX_PROBLEMS
from rules.workshop.machine import ops

NOTHING_HAS = "Nothing has a"
# Words that programmers expect, or that belong elsewhere.
_ELSEWHERE = {
    **{word: f"It belongs in a loop: `for player in {word}():`." for word in COURSES},
    **dict.fromkeys(DECLARATIONS, "It declares a part, and so belongs outside any function."),
    **dict.fromkeys(("enumerate", "zip"), "It belongs in a loop: `for a, b in …`."),
    "menu": "Write `with menu(player):`.",
    "option": 'Inside a menu, write `if option("…"):`, with any condition before it and `and`.',
    "print": "Write say(…).",
    "set": "Use unique(…).",
    "str": 'Put the value in a label: "{value}".',
    "random": "Use pick(…), shuffled(…) or roll(…).",
    "next": "Use .where(…)[0], or a loop.",
    "end_turn": "A turn ends where the loop over turns() goes round.",
    "me": "Only a card's cell has `me`. Pass the player to this function.",
    "this": "Only a card's cell has `this`. Pass the card to this function.",
    "teams": "Declare them: `teams = teams_of(2)`.",
}
_MISSING = {
    "draw": "Write pile.deal(player.hand).",
    "pop": "Write zone.deal(…), or zone.top.",
    "append": "Write card.move_to(zone).",
    "remove": "Write card.move_to(box).",
    "extend": "Write +=.",
    "sort": "Write sorted(…).",
    "shuffle": "Write shuffled(…).",
    "clear": "Set a list to [], write zone.move_all(…), or set each cell of a board to None.",
    **dict.fromkeys(("is_empty", "empty"), "What is empty is false: write `if not zone:`."),
    **dict.fromkeys(("size", "length"), "Write len(…)."),
}


def _unknown(w: Writer, name: str, at: ast.AST, called: bool) -> Mistake:
    unit = w.unit
    if hint := _ELSEWHERE.get(name):
        return Mistake(at, f'"{name}" cannot stand here. {hint}')
    for owner in ("Player", "Team", "Card", "Cell"):
        if name in unit.variables[owner] or (owner == "Card" and name in unit.columns):
            kind = owner.lower()
            return Mistake(at, f'Each {kind} has its own "{name}". Say whose: {kind}.{name}.')
    if len(w.findings.mistakes) > MAX_PROBLEMS:
        # It will not be shown, and looking for its likely mend takes time.
        return Mistake(at, f'"{name}" is not known here.')
    if called:
        known = [*unit.named, *FUNCTIONS, *CHOICES]
        return Mistake(at, f"There is no function {name}().{likely(name, known)}")
    known = [
        *w.scope,
        *unit.variables[TABLE],
        *unit.outline.sheets,
        *STANDING,
        "True",
        "False",
        "None",
    ]
    hint = likely(name, known, "Set it first or, if it is a text, put it in quotation marks.")
    return Mistake(at, f'"{name}" is not known here.{hint}')


def name_value(w: Writer, node: ast.Name) -> Slot:
    unit, name = w.unit, node.id
    if slot := w.scope.get(name) or unit.variables[TABLE].get(name):
        return w.read(slot)
    if name in STANDING:
        return w.copy(STANDING[name])
    if name in unit.outline.sheets:
        sheet = w.constant(list(unit.outline.sheets).index(name))
        return w.result(ops.SHEET_CARDS, kinds.list_of(kinds.CARD), sheet)
    if name in unit.named or name in FUNCTIONS or name in CHOICES:
        raise Mistake(node, f"{name} is a function. To use it, add brackets: {name}(…).")
    raise _unknown(w, name, node, called=False)


def _lacks(w: Writer, node: ast.Attribute, type: Type, called: bool) -> Mistake:
    unit, name, kind, owner = w.unit, node.attr, type.kind, type.kind.capitalize()
    methods = [*methods_of(type), *(unit.of_column if type == kinds.CARD else ())]
    values = [
        *(word for subject, word in PLAIN if subject == kind),
        *ATTRIBUTES[kind],
        *unit.variables.get(owner, ()),
        *{"card": [*unit.columns, "rotation"], "player": ["out"], "die": ["value"]}.get(kind, ()),
    ]
    if name in methods:
        return Mistake(node, f"{name} does something, so it needs brackets: .{name}(…).")
    if type == kinds.CARD and name in unit.roles:
        message = f"{name} is a trigger's cell, which only its event runs."
        return Mistake(node, f"{message} `if card.{name}:` asks whether it is filled.")
    if name in values:
        return Mistake(node, f"{name} is a value, so it takes no brackets.")
    usual = f"It has: {', '.join(sorted(methods if called else values or methods))}."
    if owner in unit.variables and not called:
        usual = f"Declare it in class {owner}."
    if type.member:
        usual = _MISSING.get(name, usual)
    hint = likely(name, [*values, *methods], usual if methods or values else "")
    return Mistake(node, f'{str(type).capitalize()} has no "{name}".{hint}')


def _of_none(w: Writer, node: ast.Attribute) -> Slot:
    """Even where the subject's type is not known, a word that nothing has is a mistake."""
    unit = w.unit
    known = {"out", "rotation", "value", *unit.columns, *unit.roles}
    known |= {word for words in (*ATTRIBUTES.values(), *METHODS.values()) for word in words}
    known |= {word for _, word in PLAIN}
    known |= {part.name for part in unit.outline.parts if part.owner != TABLE}
    if node.attr not in known:
        raise Mistake(node, f'{NOTHING_HAS} "{node.attr}".{likely(node.attr, known)}')
    return w.fail(f"{written(node.value)} is None here, and so has no {node.attr}.")


def attribute_value(w: Writer, node: ast.Attribute) -> Slot:
    subject, name = w.value(node.value), node.attr
    kind = subject.type.kind
    if kind == "nothing":
        return _of_none(w, node)
    if slot := variable_of(w, subject, name):
        return w.result(ops.GET, w.read(slot).type, subject, slot.address)
    if kind == "card" and (type := w.unit.columns.get(name)):
        if type.kind != "list":
            return w.result(ops.FACT, type, subject, w.unit.fact(name))
        return w.result(
            ops.FROM_ROM, type, w.result(ops.FACT, kinds.NUMBER, subject, w.unit.fact(name))
        )
    if plain := PLAIN.get((kind, name)):
        return w.result(plain[0], plain[2], subject, plain[1])
    if word := ATTRIBUTES[kind].get(name):
        found: Slot = word.reader(w, subject)
        return found
    raise _lacks(w, node, subject.type, called=False)


def _method_call(w: Writer, call: ast.Call, method: ast.Attribute) -> Slot:
    # A list's methods set the variable that holds it, whose owner must be worked out only once.
    holder = settled(w, method.value) if method.attr in METHODS["list"] else method.value
    subject = w.steady(w.value(holder), call.args)
    if subject.type == kinds.NOTHING:
        return _of_none(w, method)
    if subject.type == kinds.CARD and (function := w.unit.of_column.get(method.attr)):
        if len(call.args) > 1 or call.keywords:
            raise Mistake(
                call, f"Write card.{method.attr}(player). That player is `me` in the cell."
            )
        me = w.expect(call.args[0], kinds.PLAYER) if call.args else owner_of(w, subject)
        return call_function(w, function, [me, subject], call)
    if not (word := methods_of(subject.type).get(method.attr)):
        raise _lacks(w, method, subject.type, called=True)
    if method.attr in ("append", "remove", "pop"):
        call = ast.copy_location(
            ast.Call(ast.Attribute(holder, word.name), call.args, call.keywords), call
        )
    result: Slot = word.read(call, w, call, subject)
    return result


def call_value(w: Writer, call: ast.Call) -> Slot:
    if isinstance(call.func, ast.Attribute):
        return _method_call(w, call, call.func)
    if not isinstance(call.func, ast.Name):
        what = "This" if isinstance(call.func, Given) else written(call.func)
        raise Mistake(call, f"{what} is not a function.")
    name = call.func.id
    if function := w.unit.named.get(name):
        return call_function(w, function, arguments_for(w, function, call), call)
    if word := FUNCTIONS.get(name) or CHOICES.get(name):
        result: Slot = word.read(call, w, call)
        return result
    if name in w.scope or w.unit.is_declared(name):
        raise Mistake(call, f'"{name}" is a value and not a function, so it takes no brackets.')
    raise _unknown(w, name, call, called=True)
