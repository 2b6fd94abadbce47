"""The check that no helper with choices is called without `yield from`, which would do nothing."""

import ast
import inspect
from pathlib import Path
from textwrap import dedent

from rules.checks.bench import Bench
from rules.checks.watchdog import Fault
from rules.tabletop.setup import Kit


def awaited(bench: Bench) -> str:
    kit = bench.ruleset.prepare(bench.ruleset.usual_players())
    if not isinstance(kit, Kit) or not kit.pausing:
        return "Does not apply: no action has choices."
    for name, method in inspect.getmembers(kit.rules, inspect.isfunction):
        try:
            lines, first = inspect.getsourcelines(method)
            tree = ast.parse(dedent("".join(lines)))
        except (OSError, SyntaxError):
            continue
        for node in ast.walk(tree):
            match node:
                case ast.Expr(ast.Call(ast.Attribute(ast.Name("self"), helper))) if (
                    helper in kit.pausing
                ):
                    place = f"{Path(inspect.getfile(method)).name}, line {first + node.lineno - 1}"
                    raise Fault(
                        f"{name}() calls {helper}() without `yield from` ({place}), so nothing "
                        "of it happens."
                    )
    return ""
