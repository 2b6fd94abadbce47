"""Makes the functions to compile from the rules' own `def`s, and the entries into them."""

import ast
from functools import partial

from rules.workshop.compiler.calls import call_function, parameter_names
from rules.workshop.compiler.choices import CHOICES
from rules.workshop.compiler.code import Function
from rules.workshop.compiler.ranking import is_of_teams, is_ranking
from rules.workshop.compiler.statements import write_return
from rules.workshop.compiler.unit import Unit
from rules.workshop.compiler.writer import EXTRA, NONE, RESULT, Writer
from rules.workshop.language import kinds
from rules.workshop.language.constants import evaluate
from rules.workshop.language.mistakes import Mistake
from rules.workshop.machine import layout, ops

MAX_FORMULA = 60


def _names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def add_variables(unit: Unit, function: Function, body: list[ast.stmt]) -> None:
    """Adds the names that statements set. One that is used only inside its loops is theirs."""
    set_names: dict[str, None] = {}
    loop_names: dict[str, None] = {}
    outside: set[str] = set()
    waiting: list[tuple[ast.AST, set[str]]] = [(each, set()) for each in body]
    for node, bound in waiting:
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.Name):
            outside |= {node.id} - bound
            if isinstance(node.ctx, ast.Store):
                set_names[node.id] = None
        elif isinstance(node, ast.For):
            loop_names |= dict.fromkeys(sorted(own := _names_in(node.target)))
            waiting += [(node.iter, bound), *((each, bound | own) for each in node.body)]
            continue
        elif isinstance(node, ast.ListComp | ast.GeneratorExp):
            bound = bound.union(*(_names_in(each.target) for each in node.generators))
        elif isinstance(node, ast.Lambda):
            bound = bound | {each.arg for each in node.args.args}
        elif isinstance(node, ast.comprehension | ast.AugAssign):
            # `coins += 1` alone makes no variable: it is a slip for somebody's coins.
            if isinstance(node, ast.AugAssign) and getattr(node.target, "id", "") in bound:
                set_names[getattr(node.target, "id", "")] = None
            children.remove(node.target)
        waiting += [(each, bound) for each in children]
    for name in [*set_names, *(name for name in loop_names if name in outside)]:
        if not unit.is_declared(name):
            function.add_variable(name)


def _formula(unit: Unit, node: ast.FunctionDef) -> ast.expr | None:
    """Returns the value of a function that is one short `return`, and calls no other."""
    body = node.body[1:] if ast.get_docstring(node) else node.body
    if len(body) != 1 or not isinstance(body[0], ast.Return) or not body[0].value:
        return None
    nodes = [each for each in ast.walk(body[0].value) if isinstance(each, ast.expr)]
    names = {getattr(each, "id", "") for each in nodes}
    calls = names & {*unit.outline.functions, *CHOICES}
    return None if calls or len(nodes) > MAX_FORMULA or node.name == "play" else body[0].value


def _write(node: ast.FunctionDef, w: Writer) -> None:
    parameter_names(w, node)
    if node.decorator_list:
        raise Mistake(node, "Rules have no @ before a function.")
    for default in node.args.defaults:
        evaluate(default, {})
    if node.name == "play" and node.args.args:
        raise Mistake(node, "play() takes nothing: write `def play():`.")
    w.block(node.body)
    w.line = node.end_lineno or node.lineno
    write_return(w, NONE, node)


def add_functions(unit: Unit) -> None:
    nodes = sorted(unit.outline.functions.values(), key=lambda node: node.name != "play")
    for node in nodes:
        unit.named[node.name] = unit.add(
            Function(node.name, partial(_write, node), line=node.lineno)
        )
    for node in nodes:
        function = unit.named[node.name]
        names = [each.arg for each in node.args.args]
        function.parameters = [function.add_variable(name) for name in names]
        function.defaults = dict(zip(reversed(names), reversed(node.args.defaults), strict=False))
        function.formula = _formula(unit, node)
        add_variables(unit, function, node.body)


def _write_query(function: Function, w: Writer) -> None:
    if len(function.parameters) != 1:
        raise Mistake(
            w.line, f"Write `def {function.name}(player):`, or (team) in a game of teams."
        )
    side = w.result(ops.COPY, kinds.PLAYER, EXTRA, 0)
    if is_of_teams(w, function.name):
        side = w.result(ops.FACT, kinds.TEAM, side, layout.TEAM)
    at = ast.Name(f"{function.name}()", lineno=w.line)
    with w.having(frozen="it is asked at any time, and so may change nothing"):
        result = call_function(w, function, [side], at)
    if is_ranking(result.type):
        rivals = w.unit.outline.teams not in (0, 1)
        if function.name == "score" and rivals and not is_of_teams(w, "score"):
            raise Mistake(at, "To break ties between teams, write `def score(team):`.")
        result = w.result(ops.ITEM, result.type.member or kinds.NOTHING, result, w.constant(0))
    if not result.type.is_number or result.type == kinds.NOTHING:
        raise Mistake(at, f"{function.name}() must return a number, not {result.type}.")
    fine = w.label()
    w.emit(ops.IF_UNEQUAL, result, NONE, fine)
    w.fail(f"{function.name}() returned nothing, and must return a number.")
    w.mark(fine)
    w.set(RESULT, result)
    w.emit(ops.STOP)


def add_query(unit: Unit, name: str) -> Function | None:
    """Adds the code that asks `score` or `estimate` about the player in EXTRA."""
    if name not in unit.outline.functions:
        return None
    asked = unit.named[name]
    query = Function("", partial(_write_query, asked), line=asked.line, result=asked.result)
    return unit.add(query)
