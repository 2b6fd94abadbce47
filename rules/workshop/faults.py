"""The error that written rules raise in play, with its line and the values of that moment."""

from dataclasses import dataclass

from rules.problems import Problem
from rules.workshop.inspecting import frames
from rules.workshop.linking import Linked
from rules.workshop.machine import ops
from rules.workshop.machine.memory import Fault, Machine


@dataclass
class RulesFault(Exception):
    problem: Problem

    def __str__(self) -> str:
        return str(self.problem)


def explained(linked: Linked, state: Machine, fault: Fault) -> RulesFault:
    place = frames(linked, state, state.pc - ops.SIZE)[0].place
    line = place.line
    if fault.loop >= 0:
        place = linked.program.instructions[fault.loop // ops.SIZE][0].place
        line = place.loop or place.line
    return RulesFault(place.source.problem(line, fault.message))
