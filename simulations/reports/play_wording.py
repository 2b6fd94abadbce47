"""Collects what reports say of how their bots play, for the terminal and the page alike."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.bots.strategies.naming import PREFIX, shown
from rules.bots.strategies.trying import tried
from rules.bots.table import Briefing
from rules.engine.words import listed
from rules.problems import Refused
from simulations.wording import Report

# Of one strategy. More would bury the report's answer.
MOST_REMARKS = 3


def described(reports: Sequence[Report], result: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Gives each a title. A tournament describes each bot once, and else each report does."""
    if "play" in result:
        return [each | {"title": shown(each["bot"])} for each in result["play"]]
    return [
        each | {"title": shown(each["bot"]) + f" ({report['variant']})" * (len(reports) > 1)}
        for report in reports
        for each in report.get("play", ())
    ]


def _told(title: str, found: Sequence[tuple[int, str]]) -> list[str]:
    """Words the first few of a strategy's remarks, each a line or 0 and a message."""
    few = len(found) if len(found) == MOST_REMARKS + 1 else MOST_REMARKS
    told = [f"{title}{f', line {line}' * bool(line)}: {message}" for line, message in found[:few]]
    if rest := found[few:]:
        lines = list(dict.fromkeys(str(line) for line, _ in rest if line))
        where = f", on line{'s' * (len(lines) > 1)} {listed(lines, 'and', 10)}" if lines else ""
        told.append(f"{title} has {len(rest)} more such remarks{where}.")
    return told


def sampled_remarks(bots: Sequence[str], briefing: Briefing) -> list[str]:
    found = []
    for bot in (each for each in bots if each.startswith(PREFIX)):
        try:
            problems = tried(briefing.strategy(bot), briefing.ruleset, briefing.players).remarks
        except Refused as error:
            problems = error.problems
        title = f"{shown(bot)} in some sample games"
        found += _told(title, [(each.line, each.message) for each in problems])
    return found


def remarks(reports: Sequence[Report], result: Mapping[str, Any]) -> list[str]:
    """Lists the lines of strategies that did nothing, and the numbers that they never saw."""
    found = []
    for each in described(reports, result):
        found += _told(each["title"], [(e["line"], e["message"]) for e in each.get("remarks", ())])
    return [*found, *result.get("remarks", ())]
