"""The search that the bots' pool runs. It loads no Django, so a process is quick and small."""

from typing import Any

from rules.timed_bots import timed_move
from tables.log.lines import Line, built
from tables.log.setups import prepared


def search(
    rules: dict[str, Any], players: int, line: Line, seat: int, name: str, seconds: float
) -> int:
    return timed_move(built(prepared(rules, players)[1], line, checked=False), seat, name, seconds)
