"""Collects what reports say of how their bots play, for the terminal and the page alike."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.bots.strategies.naming import PREFIX, shown
from rules.bots.strategies.trying import tried
from rules.bots.table import Briefing
from rules.problems import Refused
from simulations.wording import Report


def described(reports: Sequence[Report], result: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Gives each a title. A tournament describes each bot once, and else each report does."""
    if "play" in result:
        return [each | {"title": shown(each["bot"])} for each in result["play"]]
    return [
        each | {"title": shown(each["bot"]) + f" ({report['variant']})" * (len(reports) > 1)}
        for report in reports
        for each in report.get("play", ())
    ]


def _remark(title: str, line: int, message: str) -> str:
    return f"{title}{f', line {line}' * bool(line)}: {message}"


def sampled_remarks(bots: Sequence[str], briefing: Briefing) -> list[str]:
    found = []
    for bot in (each for each in bots if each.startswith(PREFIX)):
        try:
            problems = tried(briefing.strategy(bot), briefing.ruleset, briefing.players).remarks
        except Refused as error:
            problems = error.problems
        title = f"{shown(bot)} in some sample games"
        found += [_remark(title, each.line, each.message) for each in problems]
    return found


def remarks(reports: Sequence[Report], result: Mapping[str, Any]) -> list[str]:
    """Lists the lines of strategies that did nothing, and the numbers that they never saw."""
    played = [
        _remark(each["title"], remark["line"], remark["message"])
        for each in described(reports, result)
        for remark in each.get("remarks", ())
    ]
    return [*played, *result.get("remarks", ())]
