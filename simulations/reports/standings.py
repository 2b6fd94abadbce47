"""Ranks the entrants of a tournament, and words its answer and its table."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from statistics import fmean
from typing import Any

from rules.bots.strategies.naming import shown
from rules.engine.words import counted, listed
from simulations.wording import Report, figure

Result = Mapping[str, Any]
Meeting = Mapping[str, Any]


def ranked(entrants: Sequence[str], meetings: Sequence[Meeting]) -> list[dict[str, Any]]:
    """Orders them by clear wins less clear losses, and then by their mean result."""
    rows: list[dict[str, Any]] = []
    for bot in entrants:
        own = [each for each in meetings if each["bot"] == bot]
        beats, loses = (
            [e["against"] for e in own if e["verdict"] == v] for v in ("higher", "lower")
        )
        mean = fmean(each["value"] for each in own)
        rows.append({"bot": bot, "mean": mean, "beats": beats, "loses_to": loses})
    return sorted(rows, key=lambda row: (len(row["loses_to"]) - len(row["beats"]), -row["mean"]))


def by_pair(result: Result) -> dict[tuple[str, str], Meeting]:
    return {(each["bot"], each["against"]): each for each in result["meetings"]}


def _circle(result: Result) -> list[str]:
    beats = {each["bot"]: each["beats"] for each in result["standings"]}
    for a, b, c in permutations(beats, 3):
        if b in beats[a] and c in beats[b] and a in beats[c]:
            a, b, c = map(shown, (a, b, c))
            return [f"They go in a circle: {a} beats {b}, which beats {c}, which beats {a}."]
    return []


def headlines(result: Result) -> list[str]:
    (best, *others), pairs, share = result["standings"], by_pair(result), result["share"]
    own = [pairs[best["bot"], each["bot"]] for each in others]
    name, nearest = shown(best["bot"]), own[0] if result["alone"] else min(own, key=_value)
    rival, got = shown(nearest["against"]), figure(nearest, share)
    if result["alone"]:
        theirs = figure(pairs[nearest["against"], best["bot"]], share)
        got = f"{'wins' if share else 'scores'} {got}, against {theirs} for {rival}"
    else:
        got = f"takes {got} of the wins against {rival}"
    if len(best["beats"]) == len(others):
        rest = ", and no less against any other" * (len(others) > 1 and not result["alone"])
        return [f"The strongest is {name}: it {got}{rest}."]
    lines = [f"No one clearly beats all the others. First is {name}, which {got}."]
    if level := [shown(each["against"]) for each in own if each["verdict"] == "unclear"]:
        lines.append(f"These games cannot tell it from {listed(level, 'or')}.")
    return lines + _circle(result)


def _value(meeting: Meeting) -> float:
    return float(meeting["value"])


def method(result: Result, report: Report) -> str:
    games, players = counted(report["games"], "game"), counted(report["players"], "player")
    if result["alone"]:
        played = f"Each played the same {games} of {players}, seed {report['seed']}."
    else:
        played = (
            f"Each pair played {games} of {players}, seed {report['seed']}, and had each seat "
            "equally often. A game that nobody wins counts half, so equals get 50%."
        )
    return f"{played} The 95% intervals are widened for their number."
