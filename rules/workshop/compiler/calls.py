"""Calls of the rules' own functions and events, and of lambdas."""

import ast

from rules.workshop.compiler.code import PASS, Function, Slot
from rules.workshop.compiler.loops import check_new_name
from rules.workshop.compiler.writer import RESULT, Writer
from rules.workshop.language.mistakes import Mistake, likely
from rules.workshop.machine import ops


def call_function(w: Writer, function: Function, values: list[Slot], at: ast.AST) -> Slot:
    passed = []
    for parameter, value in zip(function.parameters, values, strict=True):
        value = w.fitted(parameter, value, at, f'"{parameter.name}" of {function.name}() is')
        # A function that calls itself may swap its parameters.
        passed.append(w.copy(value) if value.function is function else value)
    w.read(function.changing)
    if function.changes:
        w.change(at)
    w.findings.callees.add(function)
    call = w.emit(ops.KEEP)
    for parameter, value in zip(function.parameters, passed, strict=True):
        w.emit(PASS, parameter, value)
    call.a = w.emit(ops.CALL, c=function)
    w.emit(ops.RESTORE, call.a)
    return w.result(ops.COPY, w.read(function.result).type, RESULT, 0)


def arguments_for(w: Writer, function: Function, call: ast.Call) -> list[Slot]:
    names = [parameter.name for parameter in function.parameters]
    usage = f"Write {function.name}({', '.join(names)})."
    if len(call.args) > len(names):
        raise Mistake(call, f"{function.name}() is given too many values. {usage}")
    given = dict(zip(names, call.args, strict=False))
    for keyword in call.keywords:
        name = str(keyword.arg)
        if name not in names or name in given:
            hint = likely(name, set(names) - set(given), usage)
            raise Mistake(call, f'{function.name}() cannot take "{name}" here.{hint}')
        given[name] = keyword.value
    given |= {name: node for name, node in function.defaults.items() if name not in given}
    if missing := [name for name in names if name not in given]:
        raise Mistake(call, f'{function.name}() lacks its "{missing[0]}". {usage}')
    values = dict(zip(given, w.values(list(given.values())), strict=True))
    return [values[name] for name in names]


def parameter_names(w: Writer, node: ast.FunctionDef | ast.Lambda) -> list[str]:
    given = node.args
    if given.vararg or given.kwarg or given.kwonlyargs or given.posonlyargs:
        raise Mistake(node, "A function's parameters are plain names, with no * or /.")
    names = [each.arg for each in given.args]
    if len(set(names)) < len(names):
        raise Mistake(node, "Two parameters have the same name.")
    for name in names:
        check_new_name(w, name, node)
    return names


def stand_in(w: Writer, call: ast.expr) -> tuple[ast.expr, dict[str, object]] | None:
    """Returns the formula of a lambda or a short function, and the writer's state for it."""
    if not isinstance(call, ast.Call):
        return None
    if isinstance(call.func, ast.Lambda):
        names = parameter_names(w, call.func)
        if len(names) != len(call.args) or call.keywords:
            count = len(call.args)
            raise Mistake(call, f"This lambda must take {count} value{'s' * (count != 1)}.")
        formula, values, scope = call.func.body, w.values(call.args), w.scope
        elsewhere: dict[str, object] = {}
    else:
        function = w.unit.named.get(getattr(call.func, "id", ""))
        if not (function and function.formula):
            return None
        names = [parameter.name for parameter in function.parameters]
        formula, values = function.formula, arguments_for(w, function, call)
        scope, within = {}, ((function.name, w.place), *w.within)
        elsewhere = {"source": function.source, "within": within}
    bound = {}
    for name, value in zip(names, values, strict=True):
        bound[name] = slot = w.steady(value, [formula])
        if slot.function and not slot.name:
            slot.name = name
    return formula, {"scope": scope | bound, **elsewhere}
