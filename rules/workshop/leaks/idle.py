"""Finds the variables that only feed metrics. No play depends on them, so they may hold secrets."""

import ast
import re
from collections.abc import Iterator, Set

from rules.workshop.compiler.choices import CHOICES
from rules.workshop.linking import Linked


def _name(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", "")


def _reads(node: ast.AST) -> set[str]:
    loads = (each for each in ast.walk(node) if isinstance(getattr(each, "ctx", None), ast.Load))
    return set(map(_name, loads)) - {""}


class _Uses:
    """The names that each statement of the rules reads and sets."""

    def __init__(self, linked: Linked) -> None:
        unit = linked.program.unit
        self.acting = {name for name, function in unit.named.items() if function.changes}
        self.acting |= {*CHOICES, "option", "deal", "pop"}
        # What each statement reads, and the variables that it sets. None: it does more than that.
        self.uses: list[tuple[set[str], set[str] | None]] = []
        for function in unit.outline.functions.values():
            for statement in function.body:
                self._note(statement)

    def _note(self, node: ast.stmt) -> set[str] | None:
        sets: set[str] | None = None
        if isinstance(node, ast.If):
            inner = [self._note(each) for each in (*node.body, *node.orelse)]
            reads = _reads(node.test)
            if None not in inner:
                sets = {name for names in inner for name in names or ()}
        elif isinstance(node, ast.For | ast.While | ast.With):
            reads = set()
            for child in ast.iter_child_nodes(node):
                if isinstance(child, ast.stmt):
                    self._note(child)
                else:
                    reads |= _reads(child)
        else:
            reads = _reads(node)
            if isinstance(node, ast.Assign | ast.AugAssign):
                sets = set(
                    map(_name, node.targets if isinstance(node, ast.Assign) else [node.target])
                )
        sets = None if reads & self.acting else sets
        self.uses.append((reads, sets))
        return sets

    def read_for_play(self, idle: Set[str]) -> Iterator[str]:
        for reads, sets in self.uses:
            if sets is None or not sets <= idle:
                yield from reads


def idle_names(linked: Linked) -> set[str]:
    """Returns the names of those variables, and of the metrics."""
    outline, uses = linked.program.unit.outline, _Uses(linked)
    metrics = {part.name for part in outline.metrics}
    idle, count = metrics.copy(), 0
    while len(idle) != count:
        count = len(idle)
        idle.update(*(reads for reads, sets in uses.uses if sets and sets & idle))
    cells = (
        str(design.cells.get(name) or "")
        for design in linked.designs
        for name, column in outline.sheets[design.sheet].columns.items()
        if column.role
    )
    idle -= set(re.findall(r"\w+", " ".join(cells))) - metrics
    idle -= {part.name for part in outline.parts if part.kind not in ("variable", "metric")}
    while busy := idle.intersection(uses.read_for_play(idle)):
        idle -= busy
    return idle
