"""Collects what reports say of how their bots play, for the terminal and the page alike."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.bots.strategies.naming import shown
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


def remarks(reports: Sequence[Report], result: Mapping[str, Any]) -> list[str]:
    """Lists the lines of strategies that did nothing, and the numbers that they never saw."""
    return [
        f"{each['title']}{f', line {line}' * bool(line)}: {remark['message']}"
        for each in described(reports, result)
        for remark in each.get("remarks", ())
        for line in [remark["line"]]
    ]
